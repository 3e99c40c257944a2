// As much of UnityEngine as the terrain script uses.

using System;

namespace UnityEngine
{
    public struct Vector3 { public float x, y, z; }
    public class Transform { public Vector3 position; }
    public class Terrain { public TerrainData terrainData = new TerrainData(); }
    public class RequireComponent : Attribute { public RequireComponent(Type type) { } }
    public class ContextMenu : Attribute { public ContextMenu(string name) { } }
    public static class Mathf { public static int RoundToInt(float value) => (int)Math.Round(value); }

    public class TerrainData
    {
        public int heightmapResolution = 65;
        public Vector3 size = new Vector3 { x = 500, y = 100, z = 500 };
        public float[,] Heights;

        public void SetHeights(int x, int y, float[,] heights) => Heights = heights;
    }

    public class MonoBehaviour
    {
        public Transform transform = new Transform();
        readonly object terrain = new Terrain();

        public T GetComponent<T>() => (T)terrain;
    }
}
