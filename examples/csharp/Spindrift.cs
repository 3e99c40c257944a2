// libspindrift for C#. Copy this file into a project; it needs no unsafe code.
//
// spindrift.h says what each call does. A failed one throws SpindriftException.

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Spindrift
{
    public enum Status { Ok, BadInput, Unavailable, Failed }

    [Flags]
    public enum BackendFlags : uint { None = 0, UseGl = 1, ForceCopy = 2 }

    public sealed class SpindriftException : Exception
    {
        public Status Status { get; }

        internal SpindriftException(Status status, string message) : base(message)
        {
            Status = status;
        }
    }

    /// <summary>The index of a sample.</summary>
    public struct Origin
    {
        public long X, Y, Z, W;

        public Origin(long x, long y, long z = 0, long w = 0) { X = x; Y = y; Z = z; W = w; }
    }

    public struct Grid
    {
        public uint Width, Height, Depth;
        public Origin Origin;
        public double Time;

        public Grid(uint width, uint height, uint depth = 1) : this()
        {
            Width = width; Height = height; Depth = depth;
        }
    }

    /// <summary>A place in samples, or a gradient.</summary>
    public struct Float4
    {
        public float X, Y, Z, W;

        public Float4(float x, float y, float z = 0, float w = 0) { X = x; Y = y; Z = z; W = w; }
    }

    public struct Particle
    {
        public float X, Y, Z;
        public byte Red, Green, Blue, Alpha;
    }

    /// <summary>
    /// With UseGl, dispose while the context is current: the finalizer's thread has none.
    /// </summary>
    public abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    public sealed class Backend : Handle
    {
        Backend() { }

        public static Backend Open(string name = "auto", int threads = 0, BackendFlags flags = 0)
        {
            Backend backend;
            Native.Check(Native.spindrift_backend_open(Native.Utf8(name), threads, flags, out backend));
            return backend;
        }

        public string Name => Native.Text(Info.Name);
        public string Device => Native.Text(Info.Device);
        public string Transfer => Native.Text(Info.Transfer);

        public Scene Load(string presetOrPath)
        {
            Scene scene;
            Native.Check(Native.spindrift_scene_load(this, Native.Utf8(presetOrPath), out scene));
            return scene;
        }

        public Scene Parse(string toml)
        {
            Scene scene;
            Native.Check(Native.spindrift_scene_parse(this, Native.Utf8(toml), out scene));
            return scene;
        }

        /// <summary>From the text of a kernel that defines `float apply(float a, ...)`.</summary>
        public Kernel Compile(string text)
        {
            Kernel kernel;
            Native.Check(Native.spindrift_kernel_parse(this, Native.Utf8(text), out kernel));
            return kernel;
        }

        public GlBuffer Register(uint glName)
        {
            GlBuffer buffer;
            Native.Check(Native.spindrift_gl_buffer_register(this, glName, out buffer));
            return buffer;
        }

        Native.BackendInfo Info
        {
            get
            {
                Native.BackendInfo info;
                Native.Check(Native.spindrift_backend_describe(this, out info));
                return info;
            }
        }

        protected override bool ReleaseHandle() => Native.spindrift_backend_close(handle) == Status.Ok;
    }

    public sealed class GlBuffer : Handle
    {
        GlBuffer() { }

        protected override bool ReleaseHandle() => Native.spindrift_gl_buffer_close(handle) == Status.Ok;
    }

    public sealed class Kernel : Handle
    {
        Kernel() { }

        public void Set(string name, double value) =>
            Native.Check(Native.spindrift_kernel_set(this, Native.Utf8(name), value));

        public void Apply(float[] results, params float[][] arrays)
        {
            if (Array.Exists(arrays, array => array.Length != results.Length))
                throw new ArgumentException("each array must be as long as the results");
            Lease[] inputs = Array.ConvertAll(arrays, Lease.Of);
            try
            {
                using (Lease forResults = Lease.Of(results))
                {
                    Native.Output output = forResults.Output;
                    IntPtr[] addresses = Array.ConvertAll(inputs, input => input.Output.Memory);
                    Native.Check(Native.spindrift_apply(this, addresses, (UIntPtr)arrays.Length,
                                                        (UIntPtr)results.Length, ref output));
                }
            }
            finally
            {
                foreach (Lease input in inputs) input.Dispose();
            }
        }

        protected override bool ReleaseHandle() => Native.spindrift_kernel_close(handle) == Status.Ok;
    }

    /// <summary>One point at a time, from any number of threads.</summary>
    public sealed class Sampler : Handle
    {
        Sampler() { }

        public float At(float x, float y, float z = 0, float w = 0) =>
            Native.spindrift_sampler_value(this, x, y, z, w);

        public float At(Float4 place, out Float4 gradient) =>
            Native.spindrift_sampler_gradient(this, place.X, place.Y, place.Z, place.W, out gradient);

        protected override bool ReleaseHandle() => Native.spindrift_sampler_close(handle) == Status.Ok;
    }

    public sealed class Scene : Handle
    {
        Scene() { }

        /// <summary>A parameter, as it is typed after --set.</summary>
        public string this[string key]
        {
            get
            {
                var text = new byte[1024];
                Native.Check(Native.spindrift_get(this, Native.Utf8(key), text, (UIntPtr)text.Length));
                return Encoding.UTF8.GetString(text, 0, Array.IndexOf(text, (byte)0));
            }
            set { Native.Check(Native.spindrift_set(this, Native.Utf8(key), Native.Utf8(value))); }
        }

        public void Set(string key, params double[] numbers) => Native.Check(
            Native.spindrift_set_numbers(this, Native.Utf8(key), numbers, (UIntPtr)numbers.Length));

        /// <summary>As --kernel; null takes it away.</summary>
        public void UseKernel(string path) =>
            Native.Check(Native.spindrift_scene_use_kernel(this, Native.Utf8(path)));

        public Grid GridAt(double time)
        {
            Grid grid;
            Native.Check(Native.spindrift_scene_grid(this, time, out grid));
            return grid;
        }

        public void Fill(Grid grid, float[] values) => Fill(grid, Lease.Of(values));
        public void Fill(Grid grid, GlBuffer values, long offset = 0) => Fill(grid, Lease.Of(values, offset));

        public void Sample(Float4[] points, float[] values, Float4[] gradients = null,
                           Origin origin = default(Origin), double time = 0)
        {
            using (Lease places = Lease.Of(points), forValues = Lease.Of(values),
                   forGradients = Lease.Of(gradients))
            {
                IntPtr x = places.Output.Memory;
                var scattered = new Native.Points {
                    Count = (UIntPtr)points.Length, X = x, Y = x + 4, Z = x + 8, W = x + 12,
                    Stride = (UIntPtr)16, Origin = origin, Time = time
                };
                Native.Output first = forValues.Output, second = forGradients.Output;
                Native.Check(gradients == null
                    ? Native.spindrift_sample(this, ref scattered, ref first, IntPtr.Zero)
                    : Native.spindrift_sample(this, ref scattered, ref first, ref second));
            }
        }

        public Sampler OpenSampler(Origin origin = default(Origin), double time = 0)
        {
            Sampler sampler;
            Native.Check(Native.spindrift_sampler_open(this, ref origin, time, out sampler));
            return sampler;
        }

        public long ParticleCount
        {
            get
            {
                Native.SceneInfo info;
                Native.Check(Native.spindrift_scene_describe(this, out info));
                return (long)info.ParticleCount;
            }
        }

        public void Step(double seconds) => Native.Check(Native.spindrift_particles_step(this, seconds));
        public void Restart() => Native.Check(Native.spindrift_particles_restart(this));
        public void Read(Particle[] particles) => Read(Lease.Of(particles));
        public void Read(GlBuffer particles, long offset = 0) => Read(Lease.Of(particles, offset));

        void Fill(Grid grid, Lease values)
        {
            Native.Output output = values.Output;
            using (values) Native.Check(Native.spindrift_fill(this, ref grid, ref output));
        }

        void Read(Lease particles)
        {
            Native.Output output = particles.Output;
            using (particles) Native.Check(Native.spindrift_particles_read(this, ref output));
        }

        protected override bool ReleaseHandle() => Native.spindrift_scene_close(handle) == Status.Ok;
    }

    // Keeps an array in place, or a GL buffer open, for the length of a call.
    struct Lease : IDisposable
    {
        public Native.Output Output;
        GCHandle array;
        GlBuffer buffer;

        public static Lease Of<T>(T[] items) where T : struct
        {
            var lease = new Lease();
            if (items == null) return lease;
            lease.array = GCHandle.Alloc(items, GCHandleType.Pinned);
            lease.Output.Memory = lease.array.AddrOfPinnedObject();
            lease.Output.Bytes = (UIntPtr)(items.LongLength * Marshal.SizeOf(typeof(T)));
            return lease;
        }

        public static Lease Of(GlBuffer buffer, long offset)
        {
            bool held = false;
            buffer.DangerousAddRef(ref held);
            var lease = new Lease { buffer = buffer };
            lease.Output.GlBuffer = buffer.DangerousGetHandle();
            lease.Output.Offset = (UIntPtr)offset;
            return lease;
        }

        public void Dispose()
        {
            if (array.IsAllocated) array.Free();
            buffer?.DangerousRelease();
        }
    }

    // The calls of spindrift.h that the classes above make.
    [System.Security.SuppressUnmanagedCodeSecurity]
    static class Native
    {
        const string Library = "spindrift";

#pragma warning disable 649  // The library fills these in.
        public struct BackendInfo { public IntPtr Name, Device, Transfer; }
        public struct SceneInfo { public IntPtr Kind; public UIntPtr ParameterCount, ParticleCount; }
#pragma warning restore 649
        public struct Output { public IntPtr Memory; public UIntPtr Bytes; public IntPtr GlBuffer; public UIntPtr Offset; }
        public struct Points { public UIntPtr Count; public IntPtr X, Y, Z, W; public UIntPtr Stride; public Origin Origin; public double Time; }

        [DllImport(Library)] static extern IntPtr spindrift_last_error();
        [DllImport(Library)] public static extern Status spindrift_backend_open(byte[] name, int threads, BackendFlags flags, out Backend backend);
        [DllImport(Library)] public static extern Status spindrift_backend_describe(Backend backend, out BackendInfo info);
        [DllImport(Library)] public static extern Status spindrift_backend_close(IntPtr backend);
        [DllImport(Library)] public static extern Status spindrift_gl_buffer_register(Backend backend, uint name, out GlBuffer buffer);
        [DllImport(Library)] public static extern Status spindrift_gl_buffer_close(IntPtr buffer);
        [DllImport(Library)] public static extern Status spindrift_scene_load(Backend backend, byte[] name, out Scene scene);
        [DllImport(Library)] public static extern Status spindrift_scene_parse(Backend backend, byte[] text, out Scene scene);
        [DllImport(Library)] public static extern Status spindrift_scene_describe(Scene scene, out SceneInfo info);
        [DllImport(Library)] public static extern Status spindrift_scene_close(IntPtr scene);
        [DllImport(Library)] public static extern Status spindrift_set(Scene scene, byte[] key, byte[] text);
        [DllImport(Library)] public static extern Status spindrift_get(Scene scene, byte[] key, [Out] byte[] text, UIntPtr bytes);
        [DllImport(Library)] public static extern Status spindrift_set_numbers(Scene scene, byte[] key, double[] numbers, UIntPtr count);
        [DllImport(Library)] public static extern Status spindrift_scene_grid(Scene scene, double time, out Grid grid);
        [DllImport(Library)] public static extern Status spindrift_fill(Scene scene, ref Grid grid, ref Output values);
        [DllImport(Library)] public static extern Status spindrift_sample(Scene scene, ref Points points, ref Output values, ref Output gradients);
        [DllImport(Library)] public static extern Status spindrift_sample(Scene scene, ref Points points, ref Output values, IntPtr noGradients);
        [DllImport(Library)] public static extern Status spindrift_sampler_open(Scene scene, ref Origin origin, double time, out Sampler sampler);
        [DllImport(Library)] public static extern float spindrift_sampler_value(Sampler sampler, float x, float y, float z, float w);
        [DllImport(Library)] public static extern float spindrift_sampler_gradient(Sampler sampler, float x, float y, float z, float w, out Float4 gradient);
        [DllImport(Library)] public static extern Status spindrift_sampler_close(IntPtr sampler);
        [DllImport(Library)] public static extern Status spindrift_particles_step(Scene scene, double seconds);
        [DllImport(Library)] public static extern Status spindrift_particles_read(Scene scene, ref Output particles);
        [DllImport(Library)] public static extern Status spindrift_particles_restart(Scene scene);
        [DllImport(Library)] public static extern Status spindrift_scene_use_kernel(Scene scene, byte[] path);
        [DllImport(Library)] public static extern Status spindrift_kernel_parse(Backend backend, byte[] text, out Kernel kernel);
        [DllImport(Library)] public static extern Status spindrift_kernel_set(Kernel kernel, byte[] name, double value);
        [DllImport(Library)] public static extern Status spindrift_apply(Kernel kernel, IntPtr[] arrays, UIntPtr arrayCount, UIntPtr count, ref Output results);
        [DllImport(Library)] public static extern Status spindrift_kernel_close(IntPtr kernel);

        public static void Check(Status status)
        {
            if (status != Status.Ok) throw new SpindriftException(status, Text(spindrift_last_error()));
        }

        public static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");
        public static string Text(IntPtr utf8) => Marshal.PtrToStringUTF8(utf8);
    }
}
