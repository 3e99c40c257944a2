// The parts of the binding that the example leaves out, and the Unity script.

using System;
using System.IO;
using System.Linq;
using System.Threading;
using Spindrift;

static class BindingTest
{
    static void Expect(bool holds, string what)
    {
        if (!holds) throw new Exception(what);
    }

    static Status StatusOf(Action action)
    {
        try { action(); } catch (SpindriftException error) { return error.Status; }
        return Status.Ok;
    }

    static void Main()
    {
        Expect(Library.Version.StartsWith("0."), "the version");
        Expect(Library.Presets().Single(each => each.Name == "alps").Kind == "terrain", "presets");
        using (Backend cpu = Backend.Open("cpu"))
        {
            using (Scene field = cpu.Load("field")) Parameters(cpu, field);
            using (Scene flow = cpu.Load("flow")) Particles(cpu, flow);
            Kernels(cpu);
            Expect(StatusOf(() => cpu.Allocate(4)) == Status.BadInput, "CUDA memory on the CPU");
            Expect(StatusOf(() => cpu.SetStream(IntPtr.Zero)) == Status.BadInput, "a stream on the CPU");
        }
        TerrainsMeet();
    }

    static void Parameters(Backend cpu, Scene field)
    {
        Parameter octaves = field.Describe("noise.octaves");
        Expect(octaves.Type == ParameterType.Whole && octaves.Min == 1 && octaves.Max == 16, "a description");
        Expect(field.Keys().Contains("noise.seed") && field.Kind == "field", "keys");
        field.Set("noise.remap_to", -0.5, 0.25);
        field["noise.name"] = "Höhe 山";
        using (Scene again = cpu.Parse(field.ToText()))
        {
            Expect(again.GetNumbers("noise.remap_to").SequenceEqual(new[] { -0.5, 0.25 }), "numbers");
            Expect(again["noise.name"] == "Höhe 山", "text");
        }
        Expect(field.Render(32, 16).Distinct().Count() > 4, "a picture");
    }

    static void Particles(Backend cpu, Scene flow)
    {
        flow["particles.count"] = "1000";
        Expect(flow.Attributes().Single(each => each.Name == "position").Components == 3, "attributes");
        float[] written = Enumerable.Range(0, 3000).Select(i => i / 3000f).ToArray(), read = new float[3000];
        flow.Write("position", written);
        flow.Read("position", read);
        Expect(read.SequenceEqual(written), "positions");

        flow["particles.count"] = "1M";
        using (cpu.CancelWith(new CancellationToken(true)))
            Expect(StatusOf(() => flow.Step(3600)) == Status.Interrupted, "cancelling");
        flow.Step(0.1);
    }

    static void Kernels(Backend cpu)
    {
        File.WriteAllText("twice.h", "float apply(float a) { return 2.0 * a; }");
        File.WriteAllText("ramp.h", "float field(float x, float y, float t) { return x; }");
        var results = new float[2];
        using (Kernel twice = cpu.LoadKernel("twice.h")) twice.Apply(results, new[] { 1f, 4f });
        Expect(results[0] == 2 && results[1] == 8, "a kernel from a file");
        using (Scene ramp = cpu.SceneForKernel("ramp.h")) Expect(ramp.Kind == "field", "a kernel's scene");
    }

    static float[,] HeightsAt(float x, float z)
    {
        var script = new SpindriftTerrain { seed = 3 };
        script.transform.position = new UnityEngine.Vector3 { x = x, z = z };
        script.Start();
        return script.GetComponent<UnityEngine.Terrain>().terrainData.Heights;
    }

    static void TerrainsMeet()
    {
        float[,] here = HeightsAt(0, 0), east = HeightsAt(500, 0), north = HeightsAt(0, 500);
        Expect(Enumerable.Range(0, 65).All(i => here[i, 64] == east[i, 0] && here[64, i] == north[0, i]), "edges");
        Expect(here.Cast<float>().All(each => each >= 0 && each <= 1) && here[0, 0] != here[64, 64], "heights");
    }
}
