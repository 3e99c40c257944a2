// Saves a chunk of a landscape as raw floats, finds the ground's slope, pours some grains, and
// adds two arrays with a kernel of its own.
//
//   mcs Example.cs Spindrift.cs && mono Example.exe heights.raw

using System;
using System.IO;
using System.Linq;
using Spindrift;

static class Example
{
    static void Main(string[] arguments)
    {
        using (Backend backend = Backend.Open("cpu"))
        {
            Console.WriteLine($"{backend.Name} on {backend.Device}");
            using (Scene alps = backend.Load("alps")) Survey(alps, arguments.Length > 0 ? arguments[0] : "heights.raw");
            using (Scene grains = backend.Parse("scene = 'grains'")) Pour(grains);
            using (Kernel add = backend.Compile("float apply(float a, float b) { return a + b; }")) Add(add);
        }
    }

    static void Survey(Scene land, string path)
    {
        land.Set("noise.seed", 7);
        try
        {
            land["noise.octaves"] = "99";
        }
        catch (SpindriftException error)
        {
            Console.WriteLine($"{error.Status}: {error.Message}; it stays {land["noise.octaves"]}");
        }

        var chunk = new Grid(129, 65) { Origin = new Origin(-128, 4096), Time = 0.5 };
        var heights = new float[chunk.Width * chunk.Height];
        land.Fill(chunk, heights);
        using (var file = new BinaryWriter(File.Create(path)))
        {
            foreach (float each in heights) file.Write(each);
        }

        var height = new float[1];
        var slope = new Float4[1];
        land.Sample(new[] { new Float4(10, 20) }, height, slope, chunk.Origin, chunk.Time);
        Console.WriteLine($"grid {heights[20 * chunk.Width + 10]:F4}, point {height[0]:F4}");
        Console.WriteLine($"slope {slope[0].X:F5} {slope[0].Y:F5}");

        using (Sampler ground = land.OpenSampler(chunk.Origin, chunk.Time))
        {
            Float4 gradient;
            ground.At(new Float4(10, 20), out gradient);
            Console.WriteLine($"sampler {ground.At(10, 20):F4}, slope {gradient.X:F5} {gradient.Y:F5}");
        }
    }

    static void Add(Kernel add)
    {
        var sums = new float[100000];
        add.Apply(sums, Enumerable.Repeat(123f, sums.Length).ToArray(), Enumerable.Repeat(456f, sums.Length).ToArray());
        Console.WriteLine($"sums from {sums.Min()} to {sums.Max()}");
    }

    static void Pour(Scene grains)
    {
        grains["particles.count"] = "4K";
        var particles = new Particle[grains.ParticleCount];
        grains.Step(1);
        grains.Read(particles);
        Console.WriteLine($"{particles.Length} grains, the last at height {particles[particles.Length - 1].Y:F4}");
    }
}
