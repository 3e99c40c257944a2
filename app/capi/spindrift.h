/* Spindrift's noise and particles, with the values that the program shows and exports.
 *
 * Errors. A call that fails returns a status other than SPINDRIFT_OK, and spindrift_last_error says
 * why. Bad input is refused before anything is changed or written.
 *
 * Threads. Any function may be called from any thread. Calls that share a backend take turns, and
 * those on different backends run side by side. A handle must not be closed while it is in use.
 *
 * Handles. They may be closed in any order: a backend lasts until all that was made on it is
 * closed. Closing a null handle does nothing. The texts in an `info` last as long as the process.
 *
 * Every text is UTF-8, and so is every path on Windows.
 */
#ifndef SPINDRIFT_H
#define SPINDRIFT_H

/* NOLINTBEGIN(modernize-*): this is C. */
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(SPINDRIFT_BUILDING)
#define SPINDRIFT_API __declspec(dllexport)
#elif defined(_WIN32)
#define SPINDRIFT_API __declspec(dllimport)
#elif defined(__GNUC__)
#define SPINDRIFT_API __attribute__((visibility("default")))
#else
#define SPINDRIFT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum spindrift_status {
  SPINDRIFT_OK = 0,
  SPINDRIFT_BAD_INPUT = 1,   /* The call cannot be right as it was made. */
  SPINDRIFT_UNAVAILABLE = 2, /* This machine cannot run the backend. */
  SPINDRIFT_FAILED = 3,      /* A driver failed, or memory ran out. Outputs may be half written. */
  SPINDRIFT_INTERRUPTED = 4  /* See spindrift_backend_set_interrupt. */
} spindrift_status;

/* Such as "0.2.0". */
SPINDRIFT_API const char* spindrift_version(void);
/* Why this thread's last failed call failed, in UTF-8. The next failure overwrites it. */
SPINDRIFT_API const char* spindrift_last_error(void);

/* ---- Backends ---- */

typedef struct spindrift_backend spindrift_backend;

typedef enum spindrift_flags {
  /* Work with the OpenGL 4.3 context that is current now. It must be current again for each call
   * that names a GL buffer or closes a handle, and on the "gl" backend for every call. */
  SPINDRIFT_USE_GL = 1,
  /* Reach GL buffers through host memory, even where the driver could share them. */
  SPINDRIFT_FORCE_COPY = 2
} spindrift_flags;

typedef struct spindrift_backend_info {
  const char* name; /* "cuda", "opencl", "gl" or "cpu" */
  const char* device;
  const char* transfer; /* How results reach a GL buffer: "shared", "native" or "copy". */
} spindrift_backend_info;

/* `name` is "auto", "cuda", "opencl", "gl" or "cpu", and may pick a device, as in "cuda:1".
 * `threads` is for "cpu": 0 is all cores, and 1 is the calling thread alone. */
SPINDRIFT_API spindrift_status spindrift_backend_open(const char* name, int threads, unsigned flags,
                                                      spindrift_backend** backend);
SPINDRIFT_API spindrift_status spindrift_backend_describe(spindrift_backend* backend,
                                                          spindrift_backend_info* info);
/* For "cuda": the cudaStream_t that calls on device memory are ordered in. It starts as NULL, the
 * default stream, and must last until the backend has another. */
SPINDRIFT_API spindrift_status spindrift_backend_set_stream(spindrift_backend* backend,
                                                            void* stream);
/* During a long call, `should_stop(user)` is asked about every 50 ms, on the calling thread. If it
 * returns nonzero the call ends early: outputs are half written, and particles stand at a whole
 * step. It cannot use this backend. Null takes it away. */
SPINDRIFT_API spindrift_status spindrift_backend_set_interrupt(spindrift_backend* backend,
                                                               int (*should_stop)(void* user),
                                                               void* user);
SPINDRIFT_API spindrift_status spindrift_backend_close(spindrift_backend* backend);

/* ---- Where results go ---- */

typedef struct spindrift_gl_buffer spindrift_gl_buffer;

/* Registers an OpenGL buffer object, which stays the caller's. Close the registration before the
 * buffer is deleted or given new storage. */
SPINDRIFT_API spindrift_status spindrift_gl_buffer_register(spindrift_backend* backend,
                                                            unsigned name,
                                                            spindrift_gl_buffer** buffer);
SPINDRIFT_API spindrift_status spindrift_gl_buffer_close(spindrift_gl_buffer* buffer);

/* Memory on the device of a "cuda" backend, for a caller who has no CUDA of their own. */
typedef struct spindrift_cuda_memory spindrift_cuda_memory;

typedef struct spindrift_cuda_memory_info {
  void* address;
  int device;
} spindrift_cuda_memory_info;

SPINDRIFT_API spindrift_status spindrift_cuda_memory_open(spindrift_backend* backend, size_t bytes,
                                                          spindrift_cuda_memory** memory);
SPINDRIFT_API spindrift_status spindrift_cuda_memory_describe(spindrift_cuda_memory* memory,
                                                              spindrift_cuda_memory_info* info);
/* Makes later work in that cudaStream_t wait for the calls that have written the memory. */
SPINDRIFT_API spindrift_status spindrift_cuda_memory_hand_over(spindrift_cuda_memory* memory,
                                                               void* stream);
SPINDRIFT_API spindrift_status spindrift_cuda_memory_close(spindrift_cuda_memory* memory);

/* Either `memory` or `gl_buffer`, with the other null. Bytes beyond the results are left alone.
 *
 * On "cuda", `memory` and any array of floats that a call reads may be a pointer into the device's
 * own memory. The call is then like a kernel in the backend's stream: it comes after the work that
 * is there, later work comes after it, and it may return before it has run. */
typedef struct spindrift_output {
  void* memory;
  size_t bytes; /* The size of `memory`. */
  spindrift_gl_buffer* gl_buffer;
  size_t offset; /* In bytes, from the start of either; a multiple of 4. */
} spindrift_output;

/* ---- Scenes and their parameters ---- */

typedef struct spindrift_scene spindrift_scene;

typedef struct spindrift_scene_info {
  const char* kind;       /* Such as "terrain" or "flow". */
  size_t parameter_count; /* With those of its kernel. */
  size_t particle_count;  /* Zero for noise. */
} spindrift_scene_info;

typedef struct spindrift_parameter_info {
  const char* key;
  const char* help;
  const char* allowed; /* Such as "a whole number from 1 to 16". */
  size_t components;
  double min, max;
} spindrift_parameter_info;

typedef enum spindrift_parameter_type {
  SPINDRIFT_WHOLE = 0,
  SPINDRIFT_REAL = 1,
  SPINDRIFT_TEXT = 2 /* A choice, a name or a path. */
} spindrift_parameter_type;

typedef struct spindrift_preset_info {
  const char* name;
  const char* kind;
  const char* description;
} spindrift_preset_info;

/* The presets, in alphabetical order. These need no backend. */
SPINDRIFT_API spindrift_status spindrift_preset_count(size_t* count);
SPINDRIFT_API spindrift_status spindrift_preset_describe(size_t index, spindrift_preset_info* info);

/* From a preset's name or a scene file's path. */
SPINDRIFT_API spindrift_status spindrift_scene_load(spindrift_backend* backend, const char* name,
                                                    spindrift_scene** scene);
/* From the text of a scene file. */
SPINDRIFT_API spindrift_status spindrift_scene_parse(spindrift_backend* backend, const char* text,
                                                     spindrift_scene** scene);
/* Writes such a text and its final zero, unless `text` is null. `needed` gets their size. */
SPINDRIFT_API spindrift_status spindrift_scene_text(spindrift_scene* scene, char* text,
                                                    size_t bytes, size_t* needed);
SPINDRIFT_API spindrift_status spindrift_scene_describe(spindrift_scene* scene,
                                                        spindrift_scene_info* info);
SPINDRIFT_API spindrift_status spindrift_scene_close(spindrift_scene* scene);

SPINDRIFT_API spindrift_status spindrift_parameter_describe(spindrift_scene* scene, size_t index,
                                                            spindrift_parameter_info* info);
SPINDRIFT_API spindrift_status spindrift_parameter_find(spindrift_scene* scene, const char* key,
                                                        spindrift_parameter_info* info,
                                                        spindrift_parameter_type* type);
/* As `--set key=text`. */
SPINDRIFT_API spindrift_status spindrift_set(spindrift_scene* scene, const char* key,
                                             const char* text);
/* Writes text that spindrift_set takes, and its final zero. 128 bytes are enough for numbers and
 * choices, and 1024 for anything. */
SPINDRIFT_API spindrift_status spindrift_get(spindrift_scene* scene, const char* key, char* text,
                                             size_t bytes);
/* For parameters that are numbers. One number sets every component. */
SPINDRIFT_API spindrift_status spindrift_set_numbers(spindrift_scene* scene, const char* key,
                                                     const double* numbers, size_t count);
/* Writes each component. Four are always enough. */
SPINDRIFT_API spindrift_status spindrift_get_numbers(spindrift_scene* scene, const char* key,
                                                     double* numbers, size_t count);

/* ---- Noise ---- */

/* The box of `spindrift export --size --origin --frames`, whose time is frames / 60.0. */
typedef struct spindrift_grid {
  uint32_t size[3];  /* Samples along x, y and z, each from 1 to 131072. */
  int64_t origin[4]; /* The index of the first sample, within 10^15 of zero. */
  double time;       /* Seconds of animation, within 10^9 of zero. */
} spindrift_grid;

/* Places between a grid's samples, counted in samples from `origin`. Floats are finest near it. */
typedef struct spindrift_points {
  size_t count;
  const float* axes[4]; /* The first x, y, z and w. From y on, the last ones may be null for 0. */
  size_t stride;        /* Bytes from one point's coordinate to the next one's; 0 means 4. */
  int64_t origin[4];
  double time;
} spindrift_points;

/* The grid that the scene itself shows after `time`. */
SPINDRIFT_API spindrift_status spindrift_scene_grid(spindrift_scene* scene, double time,
                                                    spindrift_grid* grid);
/* Writes a float for each sample: x fastest, then y, then z. */
SPINDRIFT_API spindrift_status spindrift_fill(spindrift_scene* scene, const spindrift_grid* grid,
                                              const spindrift_output* values);
/* Writes a float for each point. `gradients`, unless null, gets four: the value's change for each
 * sample along x, y, z and w. Outputs must not overlap each other or the points. */
SPINDRIFT_API spindrift_status spindrift_sample(spindrift_scene* scene,
                                                const spindrift_points* points,
                                                const spindrift_output* values,
                                                const spindrift_output* gradients);

/* For one point at a time. A sampler holds the scene's noise as it is when it is opened, and needs
 * neither the scene nor its backend after that. It runs on the calling thread and takes no lock, so
 * any number of threads may use one at once. Its values are those of spindrift_sample on "cpu". */
typedef struct spindrift_sampler spindrift_sampler;

/* `origin` is four indices, as in spindrift_points, or null for zeros. */
SPINDRIFT_API spindrift_status spindrift_sampler_open(spindrift_scene* scene, const int64_t* origin,
                                                      double time, spindrift_sampler** sampler);
/* Both return the value. On bad input they return NaN, and spindrift_last_error says why. */
SPINDRIFT_API float spindrift_sampler_value(const spindrift_sampler* sampler, float x, float y,
                                            float z, float w);
/* Also writes four floats, as spindrift_sample does. */
SPINDRIFT_API float spindrift_sampler_gradient(const spindrift_sampler* sampler, float x, float y,
                                               float z, float w, float* gradient);
SPINDRIFT_API spindrift_status spindrift_sampler_close(spindrift_sampler* sampler);

/* ---- Particles ---- */

typedef struct spindrift_particle {
  float position[3]; /* Right-handed, y up. */
  uint8_t colour[4]; /* Red, green, blue and alpha. */
} spindrift_particle;

/* Moves on by up to an hour. However the time is cut up, the particles take the same paths. */
SPINDRIFT_API spindrift_status spindrift_particles_step(spindrift_scene* scene, double seconds);
/* Writes a spindrift_particle for each, in the order of their numbers. */
SPINDRIFT_API spindrift_status spindrift_particles_read(spindrift_scene* scene,
                                                        const spindrift_output* particles);

/* Such as "position" or "velocity": some floats for each particle, in the order of their numbers.
 * They are as the last whole step left them, which is up to 1/60 s ahead of the time. */
typedef struct spindrift_attribute_info {
  const char* name;
  size_t components;
  double min, max; /* What may be written. */
} spindrift_attribute_info;

/* A scene of noise has none. */
SPINDRIFT_API spindrift_status spindrift_attribute_count(spindrift_scene* scene, size_t* count);
SPINDRIFT_API spindrift_status spindrift_attribute_describe(spindrift_scene* scene, size_t index,
                                                            spindrift_attribute_info* info);
SPINDRIFT_API spindrift_status spindrift_attribute_read(spindrift_scene* scene, const char* name,
                                                        const spindrift_output* values);
/* `count` must be the particle count times the components. Values on the device are not checked. */
SPINDRIFT_API spindrift_status spindrift_attribute_write(spindrift_scene* scene, const char* name,
                                                         const float* values, size_t count);

/* Goes back to the start, with the parameters as they are now. */
SPINDRIFT_API spindrift_status spindrift_particles_restart(spindrift_scene* scene);

/* ---- Pictures ---- */

/* Draws the scene as the program does, but without trails: three bytes of sRGB a pixel, top row
 * first, into host memory. Particles are drawn as they stand, and `time` must then be 0; for any
 * other scene it is up to an hour. It needs OpenGL 4.3, and a backend without SPINDRIFT_USE_GL. */
SPINDRIFT_API spindrift_status spindrift_render(spindrift_scene* scene, uint32_t width,
                                                uint32_t height, double time, uint8_t* pixels,
                                                size_t bytes);

/* ---- Your own kernels ---- */

/* These compile and run the code that they are given, on "cpu" with the system's C++ compiler. A
 * mistake in it is SPINDRIFT_BAD_INPUT, with its file and line. */

/* As `--kernel path`, whose PARAMs are then keys such as "kernel.speed". Null takes it away.
 * A scene that was saved with a kernel computes nothing until this has been called. */
SPINDRIFT_API spindrift_status spindrift_scene_use_kernel(spindrift_scene* scene, const char* path);

/* The scene that suits the kernel, as when the program is given only its file. */
SPINDRIFT_API spindrift_status spindrift_scene_for_kernel(spindrift_backend* backend,
                                                          const char* path,
                                                          spindrift_scene** scene);

/* One that defines `float apply(float a, ...)`, with one to four floats. */
typedef struct spindrift_kernel spindrift_kernel;

SPINDRIFT_API spindrift_status spindrift_kernel_load(spindrift_backend* backend, const char* path,
                                                     spindrift_kernel** kernel);
SPINDRIFT_API spindrift_status spindrift_kernel_parse(spindrift_backend* backend, const char* text,
                                                      spindrift_kernel** kernel);
/* Sets a PARAM, by its name alone. */
SPINDRIFT_API spindrift_status spindrift_kernel_set(spindrift_kernel* kernel, const char* name,
                                                    double value);
/* Writes a float for each of the `count` elements of the arrays. The results may take the place of
 * an array exactly, but must not overlap one otherwise. */
SPINDRIFT_API spindrift_status spindrift_apply(spindrift_kernel* kernel, const float* const* arrays,
                                               size_t array_count, size_t count,
                                               const spindrift_output* results);
SPINDRIFT_API spindrift_status spindrift_kernel_close(spindrift_kernel* kernel);

/* NOLINTEND(modernize-*) */

#ifdef __cplusplus
}
#endif

#endif
