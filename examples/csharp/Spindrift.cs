// The whole of libspindrift for C#. Copy this file into a project; it needs no unsafe code.
//
// spindrift.h says what each call does. A failed one throws SpindriftException.

using System;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Spindrift
{
    public enum Status { Ok, BadInput, Unavailable, Failed, Interrupted }

    public enum ParameterType { Whole, Real, Text }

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

    public sealed class Preset
    {
        public string Name, Kind, Description;
    }

    public sealed class Parameter
    {
        public string Key, Help, Allowed;
        public ParameterType Type;
        public int Components;
        public double Min, Max;
    }

    public sealed class ParticleAttribute
    {
        public string Name;
        public int Components;
        public double Min, Max;
    }

    /// <summary>Memory that is not an array: a NativeArray's, or on "cuda" the device's.</summary>
    public struct Block
    {
        public IntPtr Address;
        public long Bytes;

        public Block(IntPtr address, long bytes) { Address = address; Bytes = bytes; }
    }

    public static class Library
    {
        public static string Version => Native.Text(Native.spindrift_version());

        public static Preset[] Presets()
        {
            UIntPtr count;
            Native.Check(Native.spindrift_preset_count(out count));
            return Native.Each(count, index =>
            {
                Native.PresetInfo info;
                Native.Check(Native.spindrift_preset_describe(index, out info));
                return new Preset {
                    Name = Native.Text(info.Name), Kind = Native.Text(info.Kind),
                    Description = Native.Text(info.Description)
                };
            });
        }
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

        public Kernel LoadKernel(string path)
        {
            Kernel kernel;
            Native.Check(Native.spindrift_kernel_load(this, Native.Utf8(path), out kernel));
            return kernel;
        }

        /// <summary>The scene that suits a shader, swarm, field or force of your own.</summary>
        public Scene SceneForKernel(string path)
        {
            Scene scene;
            Native.Check(Native.spindrift_scene_for_kernel(this, Native.Utf8(path), out scene));
            return scene;
        }

        /// <summary>For "cuda": the cudaStream_t that calls on device memory are ordered in.</summary>
        public void SetStream(IntPtr stream) => Native.Check(Native.spindrift_backend_set_stream(this, stream));

        public CudaMemory Allocate(long bytes)
        {
            CudaMemory memory;
            Native.Check(Native.spindrift_cuda_memory_open(this, (UIntPtr)bytes, out memory));
            memory.Bytes = bytes;
            return memory;
        }

        /// <summary>Until the result is disposed, long calls end once the token is cancelled.</summary>
        public IDisposable CancelWith(CancellationToken token) => new Cancellation(this, token);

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

    // The callback is static and marked, as Unity's IL2CPP needs.
    sealed class Cancellation : IDisposable
    {
        sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) { }
        }

        static readonly Native.ShouldStop Callback = IsCancelled;
        readonly Backend backend;
        GCHandle token;

        public Cancellation(Backend backend, CancellationToken token)
        {
            this.backend = backend;
            this.token = GCHandle.Alloc(token);
            Native.Check(Native.spindrift_backend_set_interrupt(backend, Callback, (IntPtr)this.token));
        }

        [MonoPInvokeCallback(typeof(Native.ShouldStop))]
        static int IsCancelled(IntPtr user) =>
            ((CancellationToken)((GCHandle)user).Target).IsCancellationRequested ? 1 : 0;

        public void Dispose()
        {
            if (!token.IsAllocated) return;
            Native.Check(Native.spindrift_backend_set_interrupt(backend, null, IntPtr.Zero));
            token.Free();
        }
    }

    public sealed class CudaMemory : Handle
    {
        CudaMemory() { }

        public long Bytes { get; internal set; }

        public Block Block
        {
            get
            {
                Native.CudaMemoryInfo info;
                Native.Check(Native.spindrift_cuda_memory_describe(this, out info));
                return new Block(info.Address, Bytes);
            }
        }

        /// <summary>Makes later work in that stream wait for the calls that have written it.</summary>
        public void HandOver(IntPtr stream) => Native.Check(Native.spindrift_cuda_memory_hand_over(this, stream));

        protected override bool ReleaseHandle() => Native.spindrift_cuda_memory_close(handle) == Status.Ok;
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
            Lease[] inputs = Array.ConvertAll(arrays, Lease.Of);
            try
            {
                using (Lease forResults = Lease.Of(results))
                    Apply(forResults.Block, Array.ConvertAll(inputs, input => input.Block));
            }
            finally
            {
                foreach (Lease input in inputs) input.Dispose();
            }
        }

        public void Apply(Block results, params Block[] arrays)
        {
            if (Array.Exists(arrays, array => array.Bytes != results.Bytes))
                throw new ArgumentException("each array must be as long as the results");
            Native.Output output = Lease.Of(results).Output;
            Native.Check(Native.spindrift_apply(this, Array.ConvertAll(arrays, array => array.Address),
                                                (UIntPtr)arrays.Length, (UIntPtr)(results.Bytes / 4), ref output));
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

        public double[] GetNumbers(string key)
        {
            var numbers = new double[Describe(key).Components];
            Native.Check(Native.spindrift_get_numbers(this, Native.Utf8(key), numbers, (UIntPtr)numbers.Length));
            return numbers;
        }

        public Parameter Describe(string key)
        {
            Native.ParameterInfo info;
            ParameterType type;
            Native.Check(Native.spindrift_parameter_find(this, Native.Utf8(key), out info, out type));
            return new Parameter {
                Key = Native.Text(info.Key), Help = Native.Text(info.Help), Allowed = Native.Text(info.Allowed),
                Type = type, Components = (int)info.Components, Min = info.Min, Max = info.Max
            };
        }

        public string[] Keys() => Native.Each(Info.ParameterCount, index =>
        {
            Native.ParameterInfo info;
            Native.Check(Native.spindrift_parameter_describe(this, index, out info));
            return Native.Text(info.Key);
        });

        /// <summary>Such as "terrain" or "flow".</summary>
        public string Kind => Native.Text(Info.Kind);

        /// <summary>The scene as a file that the program opens.</summary>
        public string ToText()
        {
            UIntPtr bytes;
            Native.Check(Native.spindrift_scene_text(this, null, UIntPtr.Zero, out bytes));
            var text = new byte[(long)bytes];
            Native.Check(Native.spindrift_scene_text(this, text, bytes, out bytes));
            return Encoding.UTF8.GetString(text, 0, (int)bytes - 1);
        }

        /// <summary>Three bytes of sRGB a pixel, top row first.</summary>
        public byte[] Render(int width, int height, double time = 0)
        {
            var pixels = new byte[3L * width * height];
            Native.Check(Native.spindrift_render(this, (uint)width, (uint)height, time, pixels, (UIntPtr)pixels.LongLength));
            return pixels;
        }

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
        public void Fill(Grid grid, Block values) => Fill(grid, Lease.Of(values));
        public void Fill(Grid grid, GlBuffer values, long offset = 0) => Fill(grid, Lease.Of(values, offset));

        /// <summary>Indexed [y, x], as Unity's TerrainData.SetHeights wants it.</summary>
        public void Fill(float[,] values, Origin origin = default(Origin), double time = 0)
        {
            var grid = new Grid((uint)values.GetLength(1), (uint)values.GetLength(0)) { Origin = origin, Time = time };
            Fill(grid, Lease.Pin(values, sizeof(float)));
        }

        public void Sample(Float4[] points, float[] values, Float4[] gradients = null,
                           Origin origin = default(Origin), double time = 0)
        {
            using (Lease places = Lease.Of(points), forValues = Lease.Of(values),
                   forGradients = Lease.Of(gradients))
                Sample(places.Block, forValues.Block, gradients == null ? (Block?)null : forGradients.Block, origin, time);
        }

        /// <summary>The points and the gradients are Float4s.</summary>
        public void Sample(Block points, Block values, Block? gradients = null,
                           Origin origin = default(Origin), double time = 0)
        {
            IntPtr x = points.Address;
            var scattered = new Native.Points {
                Count = (UIntPtr)(points.Bytes / 16), X = x, Y = x + 4, Z = x + 8, W = x + 12,
                Stride = (UIntPtr)16, Origin = origin, Time = time
            };
            Native.Output first = Lease.Of(values).Output, second = Lease.Of(gradients.GetValueOrDefault()).Output;
            Native.Check(gradients == null
                ? Native.spindrift_sample(this, ref scattered, ref first, IntPtr.Zero)
                : Native.spindrift_sample(this, ref scattered, ref first, ref second));
        }

        public Sampler OpenSampler(Origin origin = default(Origin), double time = 0)
        {
            Sampler sampler;
            Native.Check(Native.spindrift_sampler_open(this, ref origin, time, out sampler));
            return sampler;
        }

        public long ParticleCount => (long)Info.ParticleCount;

        public void Step(double seconds) => Native.Check(Native.spindrift_particles_step(this, seconds));
        public void Restart() => Native.Check(Native.spindrift_particles_restart(this));
        public void Read(Particle[] particles) => Read(Lease.Of(particles));
        public void Read(Block particles) => Read(Lease.Of(particles));
        public void Read(GlBuffer particles, long offset = 0) => Read(Lease.Of(particles, offset));

        public ParticleAttribute[] Attributes()
        {
            UIntPtr count;
            Native.Check(Native.spindrift_attribute_count(this, out count));
            return Native.Each(count, index =>
            {
                Native.AttributeInfo info;
                Native.Check(Native.spindrift_attribute_describe(this, index, out info));
                return new ParticleAttribute {
                    Name = Native.Text(info.Name), Components = (int)info.Components, Min = info.Min, Max = info.Max
                };
            });
        }

        public void Read(string attribute, float[] values) => Read(attribute, Lease.Of(values));
        public void Read(string attribute, Block values) => Read(attribute, Lease.Of(values));
        public void Read(string attribute, GlBuffer values, long offset = 0) => Read(attribute, Lease.Of(values, offset));

        public void Write(string attribute, float[] values)
        {
            using (Lease lease = Lease.Of(values)) Write(attribute, lease.Block);
        }

        public void Write(string attribute, Block values) => Native.Check(
            Native.spindrift_attribute_write(this, Native.Utf8(attribute), values.Address, (UIntPtr)(values.Bytes / 4)));

        Native.SceneInfo Info
        {
            get
            {
                Native.SceneInfo info;
                Native.Check(Native.spindrift_scene_describe(this, out info));
                return info;
            }
        }

        void Read(string attribute, Lease values)
        {
            Native.Output output = values.Output;
            using (values) Native.Check(Native.spindrift_attribute_read(this, Native.Utf8(attribute), ref output));
        }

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

        public Block Block => new Block(Output.Memory, (long)Output.Bytes);

        public static Lease Of(Block block) =>
            new Lease { Output = new Native.Output { Memory = block.Address, Bytes = (UIntPtr)block.Bytes } };

        public static Lease Of<T>(T[] items) where T : struct => Pin(items, Marshal.SizeOf(typeof(T)));

        public static Lease Pin(Array items, int itemBytes)
        {
            if (items == null) return new Lease();
            GCHandle pinned = GCHandle.Alloc(items, GCHandleType.Pinned);
            Lease lease = Of(new Block(pinned.AddrOfPinnedObject(), items.LongLength * itemBytes));
            lease.array = pinned;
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

    // The calls of spindrift.h.
    [System.Security.SuppressUnmanagedCodeSecurity]
    static class Native
    {
        const string Library = "spindrift";

#pragma warning disable 649  // The library fills these in.
        public struct BackendInfo { public IntPtr Name, Device, Transfer; }
        public struct SceneInfo { public IntPtr Kind; public UIntPtr ParameterCount, ParticleCount; }
        public struct PresetInfo { public IntPtr Name, Kind, Description; }
        public struct ParameterInfo { public IntPtr Key, Help, Allowed; public UIntPtr Components; public double Min, Max; }
        public struct AttributeInfo { public IntPtr Name; public UIntPtr Components; public double Min, Max; }
        public struct CudaMemoryInfo { public IntPtr Address; public int Device; }
#pragma warning restore 649
        public struct Output { public IntPtr Memory; public UIntPtr Bytes; public IntPtr GlBuffer; public UIntPtr Offset; }
        public struct Points { public UIntPtr Count; public IntPtr X, Y, Z, W; public UIntPtr Stride; public Origin Origin; public double Time; }

        public delegate int ShouldStop(IntPtr user);

        [DllImport(Library)] public static extern IntPtr spindrift_version();
        [DllImport(Library)] static extern IntPtr spindrift_last_error();
        [DllImport(Library)] public static extern Status spindrift_backend_open(byte[] name, int threads, BackendFlags flags, out Backend backend);
        [DllImport(Library)] public static extern Status spindrift_backend_describe(Backend backend, out BackendInfo info);
        [DllImport(Library)] public static extern Status spindrift_backend_set_stream(Backend backend, IntPtr stream);
        [DllImport(Library)] public static extern Status spindrift_backend_set_interrupt(Backend backend, ShouldStop shouldStop, IntPtr user);
        [DllImport(Library)] public static extern Status spindrift_backend_close(IntPtr backend);
        [DllImport(Library)] public static extern Status spindrift_gl_buffer_register(Backend backend, uint name, out GlBuffer buffer);
        [DllImport(Library)] public static extern Status spindrift_gl_buffer_close(IntPtr buffer);
        [DllImport(Library)] public static extern Status spindrift_cuda_memory_open(Backend backend, UIntPtr bytes, out CudaMemory memory);
        [DllImport(Library)] public static extern Status spindrift_cuda_memory_describe(CudaMemory memory, out CudaMemoryInfo info);
        [DllImport(Library)] public static extern Status spindrift_cuda_memory_hand_over(CudaMemory memory, IntPtr stream);
        [DllImport(Library)] public static extern Status spindrift_cuda_memory_close(IntPtr memory);
        [DllImport(Library)] public static extern Status spindrift_preset_count(out UIntPtr count);
        [DllImport(Library)] public static extern Status spindrift_preset_describe(UIntPtr index, out PresetInfo info);
        [DllImport(Library)] public static extern Status spindrift_scene_load(Backend backend, byte[] name, out Scene scene);
        [DllImport(Library)] public static extern Status spindrift_scene_parse(Backend backend, byte[] text, out Scene scene);
        [DllImport(Library)] public static extern Status spindrift_scene_text(Scene scene, [Out] byte[] text, UIntPtr bytes, out UIntPtr needed);
        [DllImport(Library)] public static extern Status spindrift_scene_describe(Scene scene, out SceneInfo info);
        [DllImport(Library)] public static extern Status spindrift_scene_close(IntPtr scene);
        [DllImport(Library)] public static extern Status spindrift_parameter_describe(Scene scene, UIntPtr index, out ParameterInfo info);
        [DllImport(Library)] public static extern Status spindrift_parameter_find(Scene scene, byte[] key, out ParameterInfo info, out ParameterType type);
        [DllImport(Library)] public static extern Status spindrift_set(Scene scene, byte[] key, byte[] text);
        [DllImport(Library)] public static extern Status spindrift_get(Scene scene, byte[] key, [Out] byte[] text, UIntPtr bytes);
        [DllImport(Library)] public static extern Status spindrift_set_numbers(Scene scene, byte[] key, double[] numbers, UIntPtr count);
        [DllImport(Library)] public static extern Status spindrift_get_numbers(Scene scene, byte[] key, [Out] double[] numbers, UIntPtr count);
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
        [DllImport(Library)] public static extern Status spindrift_attribute_count(Scene scene, out UIntPtr count);
        [DllImport(Library)] public static extern Status spindrift_attribute_describe(Scene scene, UIntPtr index, out AttributeInfo info);
        [DllImport(Library)] public static extern Status spindrift_attribute_read(Scene scene, byte[] name, ref Output values);
        [DllImport(Library)] public static extern Status spindrift_attribute_write(Scene scene, byte[] name, IntPtr values, UIntPtr count);
        [DllImport(Library)] public static extern Status spindrift_particles_restart(Scene scene);
        [DllImport(Library)] public static extern Status spindrift_render(Scene scene, uint width, uint height, double time, [Out] byte[] pixels, UIntPtr bytes);
        [DllImport(Library)] public static extern Status spindrift_scene_use_kernel(Scene scene, byte[] path);
        [DllImport(Library)] public static extern Status spindrift_scene_for_kernel(Backend backend, byte[] path, out Scene scene);
        [DllImport(Library)] public static extern Status spindrift_kernel_load(Backend backend, byte[] path, out Kernel kernel);
        [DllImport(Library)] public static extern Status spindrift_kernel_parse(Backend backend, byte[] text, out Kernel kernel);
        [DllImport(Library)] public static extern Status spindrift_kernel_set(Kernel kernel, byte[] name, double value);
        [DllImport(Library)] public static extern Status spindrift_apply(Kernel kernel, IntPtr[] arrays, UIntPtr arrayCount, UIntPtr count, ref Output results);
        [DllImport(Library)] public static extern Status spindrift_kernel_close(IntPtr kernel);

        public static void Check(Status status)
        {
            if (status != Status.Ok) throw new SpindriftException(status, Text(spindrift_last_error()));
        }

        public static T[] Each<T>(UIntPtr count, Func<UIntPtr, T> describe)
        {
            var all = new T[(long)count];
            for (int index = 0; index < all.Length; ++index) all[index] = describe((UIntPtr)index);
            return all;
        }

        public static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");
        public static string Text(IntPtr utf8) => Marshal.PtrToStringUTF8(utf8);
    }
}
