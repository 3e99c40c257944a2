// Fills a Unity terrain from a preset or a scene file. Terrains that lie side by side meet.
//
// Put this file and Spindrift.cs in Assets, and spindrift.dll in Assets/Plugins. Then add this
// component to a Terrain.

using UnityEngine;

[RequireComponent(typeof(Terrain))]
public class SpindriftTerrain : MonoBehaviour
{
    public string scene = "alps";
    public int seed;

    [ContextMenu("Fill")]
    public void Start()
    {
        TerrainData data = GetComponent<Terrain>().terrainData;
        int side = data.heightmapResolution;
        var heights = new float[side, side];
        var origin = new Spindrift.Origin(Mathf.RoundToInt(transform.position.x / data.size.x * (side - 1)),
                                          Mathf.RoundToInt(transform.position.z / data.size.z * (side - 1)));

        using (var backend = Spindrift.Backend.Open("cpu"))
        using (var land = backend.Load(scene))
        {
            land.Set("noise.seed", seed);
            land.Fill(heights, origin);
        }

        // Spindrift's values are from -1 to 1, and Unity's from 0 to 1.
        for (int y = 0; y < side; ++y)
            for (int x = 0; x < side; ++x)
                heights[y, x] = heights[y, x] / 2 + 0.5f;
        data.SetHeights(0, 0, heights);
    }
}
