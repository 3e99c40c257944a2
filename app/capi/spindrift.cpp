// The C functions. Each checks its arguments, takes its turn on the device, and throws nothing.

#include "capi/spindrift.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "capi/arguments.h"
#include "capi/array_kernel.h"
#include "capi/device.h"
#include "core/format.h"
#include "core/text.h"
#include "language/read_kernel.h"
#include "simulations/catalog.h"

using namespace spindrift;
using namespace spindrift::capi;

// Each handle keeps its device open.
struct spindrift_backend {
  std::shared_ptr<Device> device;
};

struct spindrift_gl_buffer : spindrift_backend {
  std::unique_ptr<GlTarget> contents;
};

struct spindrift_scene : spindrift_backend {
  std::unique_ptr<LoadedScene> contents;
};

struct spindrift_kernel : spindrift_backend {
  std::unique_ptr<ArrayKernel> contents;
};

struct spindrift_sampler {
  Sampler contents;
};

namespace {

static_assert(sizeof(spindrift_particle) == sizeof(ParticleVertex));

// An array, so that there is room for the message when memory has run out.
std::span<char> last_error() {
  thread_local std::array<char, 2048> message{};
  return message;
}

spindrift_status failure(spindrift_status status, std::string_view why) noexcept {
  const std::span<char> message = last_error();
  message[why.copy(message.data(), message.size() - 1)] = '\0';
  return status;
}

// For a call that returns a value.
[[gnu::cold]] float not_a_number(std::string_view why) noexcept {
  failure(SPINDRIFT_BAD_INPUT, why);
  return std::numeric_limits<float>::quiet_NaN();
}

template <class Work>
spindrift_status guarded(const Work& work) noexcept try {
  work();
  return SPINDRIFT_OK;
} catch (const InputError& error) {
  return failure(SPINDRIFT_BAD_INPUT, error.what());
} catch (const Unavailable& error) {
  return failure(SPINDRIFT_UNAVAILABLE, error.what());
} catch (const std::bad_alloc&) {
  return failure(SPINDRIFT_FAILED, "memory has run out");
} catch (const std::exception& error) {
  return failure(SPINDRIFT_FAILED, error.what());
} catch (...) {
  return failure(SPINDRIFT_FAILED, "a driver failed without a reason");
}

// `make(backend)` returns the handle's contents. On failure the handle is null.
template <class Handle, class Make>
spindrift_status make_handle(spindrift_backend* backend, TouchesGl touches_gl, Handle** result,
                             const Make& make) {
  return guarded([&] {
    *given(result, "the place for the handle") = nullptr;
    auto handle = std::make_unique<Handle>();
    Device& device = *(handle->device = given(backend, "backend")->device);
    device.run(touches_gl, [&] { handle->contents = make(device.backend()); });
    *result = handle.release();
  });
}

// If the device refuses, the handle stays open.
template <class Handle>
spindrift_status close_handle(Handle* handle) {
  return guarded([&] {
    if (handle == nullptr) return;
    handle->device->run(TouchesGl::yes, [&] {
      if constexpr (requires { handle->contents; }) handle->contents.reset();
    });
    delete handle;
  });
}

// `outputs` are those that the work writes; any may be null.
template <class Handle, class Work>
spindrift_status with(Handle* handle, std::initializer_list<const spindrift_output*> outputs,
                      const Work& work) {
  return guarded([&] {
    const auto& device =
        given(handle, std::is_same_v<Handle, spindrift_scene> ? "scene" : "kernel")->device;
    TouchesGl touches_gl = TouchesGl::no;
    for (const spindrift_output* output : outputs) {
      if (output == nullptr || output->gl_buffer == nullptr) continue;
      if (output->gl_buffer->device != device) {
        throw InputError("the GL buffer was registered with another backend");
      }
      touches_gl = TouchesGl::yes;
    }
    device->run(touches_gl, [&] { work(*handle->contents); });
  });
}

Destination room_in(const spindrift_output* output, std::size_t count, std::size_t each,
                    std::string_view name) {
  const spindrift_gl_buffer* buffer = given(output, name)->gl_buffer;
  return destination_of(*output, buffer != nullptr ? buffer->contents.get() : nullptr, count, each,
                        name);
}

// The same text with a final zero, kept for good. There are only so many names and descriptions.
const char* lasting(std::string_view text) {
  static std::mutex mutex;
  static std::set<std::string, std::less<>> texts;
  const std::scoped_lock lock(mutex);
  const auto known = texts.find(text);
  return (known != texts.end() ? known : texts.emplace(text).first)->c_str();
}

// Those in sections. The rest only say whether a section is there, and no key reaches them.
std::size_t parameter_count(const Schema& schema) {
  std::size_t count = 0;
  for (const Section& section : schema.sections) count += section.end - section.first;
  return count;
}

const Parameter& parameter_at(const Schema& schema, std::size_t index) {
  checked_index(index, parameter_count(schema), "parameters");
  auto section = schema.sections.begin();
  for (; index >= section->end - section->first; ++section) index -= section->end - section->first;
  return schema.parameters[section->first + index];
}

std::pair<const Parameter&, Value> look_up(const LoadedScene& scene, const char* key) {
  if (const UserKernel& kernel = scene.settings().kernel(); UserKernel::owns(given(key, "key"))) {
    return {kernel.parameter(key), kernel.value_of(kernel.parameter(key))};
  }
  const Schema& schema = scene.settings().schema();
  const std::size_t index = schema.index_of(key);
  return {schema.parameters[index], scene.settings()[index]};
}

}  // namespace

const char* spindrift_version() { return SPINDRIFT_VERSION; }

const char* spindrift_last_error() { return last_error().data(); }

spindrift_status spindrift_backend_open(const char* name, int threads, unsigned flags,
                                        spindrift_backend** backend) {
  return guarded([&] {
    *given(backend, "the place for the handle") = nullptr;
    if (threads < 0) throw InputError("threads cannot be {}; 0 is all cores", threads);
    if (flags > (SPINDRIFT_USE_GL | SPINDRIFT_FORCE_COPY)) {
      throw InputError("flags cannot be {:#x}; this version has only 1 and 2", flags);
    }
    const BackendOptions options{.threads = threads,
                                 .force_copy = (flags & SPINDRIFT_FORCE_COPY) != 0};
    *backend = new spindrift_backend{
        std::make_shared<Device>(given(name, "name"), options, (flags & SPINDRIFT_USE_GL) != 0)};
  });
}

spindrift_status spindrift_backend_describe(spindrift_backend* backend,
                                            spindrift_backend_info* info) {
  return guarded([&] {
    Device& device = *given(backend, "backend")->device;
    device.run(TouchesGl::no, [&] {
      const BackendInfo& known = device.backend().info();
      *given(info, "info") = {lasting(name_of(known.kind)), lasting(known.device),
                              lasting(name_of(known.transfer))};
    });
  });
}

spindrift_status spindrift_backend_set_stream(spindrift_backend* backend, void* stream) {
  return guarded([&] {
    Device& device = *given(backend, "backend")->device;
    device.run(TouchesGl::no, [&] {
      DeviceAccess* access = device.backend().device_access();
      if (access == nullptr)
        throw InputError("only cuda has a stream, and this is {}",
                         name_of(device.backend().info().kind));
      access->set_stream(stream);
    });
  });
}

spindrift_status spindrift_backend_close(spindrift_backend* backend) {
  return close_handle(backend);
}

spindrift_status spindrift_gl_buffer_register(spindrift_backend* backend, unsigned name,
                                              spindrift_gl_buffer** buffer) {
  return make_handle(backend, TouchesGl::yes, buffer, [&](Backend& opened) {
    if (!backend->device->uses_callers_gl()) {
      throw InputError("a GL buffer needs a backend that was opened with SPINDRIFT_USE_GL");
    }
    return std::make_unique<GlTarget>(opened, name);
  });
}

spindrift_status spindrift_gl_buffer_close(spindrift_gl_buffer* buffer) {
  return close_handle(buffer);
}

spindrift_status spindrift_preset_count(size_t* count) {
  return guarded([&] { *given(count, "count") = presets().size(); });
}

spindrift_status spindrift_preset_describe(size_t index, spindrift_preset_info* info) {
  return guarded([&] {
    const Preset& preset = presets()[checked_index(index, presets().size(), "presets")];
    *given(info, "info") = {lasting(preset.name), lasting(preset.settings.schema().scene),
                            lasting(preset.description)};
  });
}

spindrift_status spindrift_scene_load(spindrift_backend* backend, const char* name,
                                      spindrift_scene** scene) {
  return make_handle(backend, TouchesGl::no, scene, [&](Backend& opened) {
    return std::make_unique<LoadedScene>(opened, load_scene(given(name, "name")));
  });
}

spindrift_status spindrift_scene_parse(spindrift_backend* backend, const char* text,
                                       spindrift_scene** scene) {
  return make_handle(backend, TouchesGl::no, scene, [&](Backend& opened) {
    return std::make_unique<LoadedScene>(opened, parse_any_scene(given(text, "text"), "the text"));
  });
}

spindrift_status spindrift_scene_describe(spindrift_scene* scene, spindrift_scene_info* info) {
  return with(scene, {}, [&](LoadedScene& loaded) {
    const Schema& schema = loaded.settings().schema();
    *given(info, "info") = {lasting(schema.scene), parameter_count(schema),
                            loaded.particle_count()};
  });
}

spindrift_status spindrift_scene_close(spindrift_scene* scene) { return close_handle(scene); }

spindrift_status spindrift_parameter_describe(spindrift_scene* scene, size_t index,
                                              spindrift_parameter_info* info) {
  return with(scene, {}, [&](const LoadedScene& loaded) {
    const Parameter& parameter = parameter_at(loaded.settings().schema(), index);
    *given(info, "info") = {parameter.key.c_str(),        lasting(parameter.help),
                            lasting(parameter.allowed()), static_cast<size_t>(parameter.components),
                            parameter.range.min,          parameter.range.max};
  });
}

spindrift_status spindrift_set(spindrift_scene* scene, const char* key, const char* text) {
  return with(scene, {},
              [&](LoadedScene& loaded) { loaded.set(given(key, "key"), given(text, "text")); });
}

spindrift_status spindrift_get(spindrift_scene* scene, const char* key, char* text, size_t bytes) {
  return with(scene, {}, [&](const LoadedScene& loaded) {
    const auto [parameter, value] = look_up(loaded, key);
    const std::string written = parameter.format(value);
    if (bytes <= written.size()) {
      throw InputError("text has room for {} bytes, and needs {}", bytes, written.size() + 1);
    }
    std::copy_n(written.c_str(), written.size() + 1, given(text, "text"));
  });
}

// By way of text, which is exact, so that numbers are allowed and refused just as typed ones are.
spindrift_status spindrift_set_numbers(spindrift_scene* scene, const char* key,
                                       const double* numbers, size_t count) {
  return with(scene, {}, [&](LoadedScene& loaded) {
    if (count < 1 || count > Value().size()) {
      throw InputError("count cannot be {}; it takes 1 to 4", count);
    }
    const std::span list(given(numbers, "numbers"), count);
    loaded.set(given(key, "key"), join(list | std::views::transform(decimal), ", "));
  });
}

spindrift_status spindrift_get_numbers(spindrift_scene* scene, const char* key, double* numbers,
                                       size_t count) {
  return with(scene, {}, [&](const LoadedScene& loaded) {
    const auto [parameter, value] = look_up(loaded, key);
    if (!parameter.is_numeric()) {
      throw InputError("{} is not a number; read it with spindrift_get", parameter.key);
    }
    if (std::cmp_less(count, parameter.components)) {
      throw InputError("numbers has room for {}, and needs {}", count, parameter.components);
    }
    std::copy_n(value.begin(), parameter.components, given(numbers, "numbers"));
  });
}

spindrift_status spindrift_scene_grid(spindrift_scene* scene, double time, spindrift_grid* grid) {
  return with(scene, {}, [&](const LoadedScene& loaded) {
    const auto [origin, size] = loaded.region_at(sim_time(checked_time(time)));
    *given(grid, "grid") = {
        {size.x, size.y, size.z}, {origin.x, origin.y, origin.z, origin.w}, time};
  });
}

spindrift_status spindrift_fill(spindrift_scene* scene, const spindrift_grid* grid,
                                const spindrift_output* values) {
  return with(scene, {values}, [&](LoadedScene& loaded) {
    const Region region = region_of(*given(grid, "grid"));
    loaded.fill(region, checked_time(grid->time),
                room_in(values, region.size.volume(), sizeof(float), "values"));
  });
}

spindrift_status spindrift_sample(spindrift_scene* scene, const spindrift_points* points,
                                  const spindrift_output* values,
                                  const spindrift_output* gradients) {
  return with(scene, {values, gradients}, [&](LoadedScene& loaded) {
    const PointSources sources = sources_of(*given(points, "points"));
    const Destination for_values = room_in(values, points->count, sizeof(float), "values");
    Destination for_gradients;
    if (gradients != nullptr) {
      for_gradients = room_in(gradients, points->count, sizeof(glm::vec4), "gradients");
    }
    require_apart(for_values, for_gradients);
    for (const Source source : sources.axes) {
      require_apart(for_values, source);
      require_apart(for_gradients, source);
    }
    loaded.sample(sources, checked_time(points->time), for_values, for_gradients);
  });
}

spindrift_status spindrift_sampler_open(spindrift_scene* scene, const int64_t* origin, double time,
                                        spindrift_sampler** sampler) {
  if (sampler != nullptr) *sampler = nullptr;
  return with(scene, {}, [&](LoadedScene& loaded) {
    given(sampler, "the place for the handle");
    const glm::i64vec4 first =
        origin != nullptr ? origin_of(std::span<const int64_t, 4>(origin, 4)) : glm::i64vec4(0);
    *sampler = new spindrift_sampler{loaded.sampler(first, checked_time(time))};
  });
}

float spindrift_sampler_value(const spindrift_sampler* sampler, float x, float y, float z,
                              float w) {
  if (sampler == nullptr) return not_a_number("sampler is null");
  return sampler->contents.value({x, y, z, w});
}

float spindrift_sampler_gradient(const spindrift_sampler* sampler, float x, float y, float z,
                                 float w, float* gradient) {
  if (sampler == nullptr) return not_a_number("sampler is null");
  if (gradient == nullptr) return not_a_number("gradient is null");
  if (!sampler->contents.has_gradients()) return not_a_number("a kernel's field has no gradients");
  return sampler->contents.value({x, y, z, w}, std::span<float, 4>(gradient, 4));
}

spindrift_status spindrift_sampler_close(spindrift_sampler* sampler) {
  delete sampler;
  return SPINDRIFT_OK;
}

spindrift_status spindrift_particles_step(spindrift_scene* scene, double seconds) {
  return with(scene, {}, [&](LoadedScene& loaded) { loaded.step(checked_step(seconds)); });
}

spindrift_status spindrift_particles_read(spindrift_scene* scene,
                                          const spindrift_output* particles) {
  return with(scene, {particles}, [&](LoadedScene& loaded) {
    loaded.read_particles(
        room_in(particles, loaded.particle_count(), sizeof(spindrift_particle), "particles"));
  });
}

spindrift_status spindrift_attribute_count(spindrift_scene* scene, size_t* count) {
  return with(scene, {}, [&](const LoadedScene& loaded) {
    *given(count, "count") = loaded.type().attributes().size();
  });
}

spindrift_status spindrift_attribute_describe(spindrift_scene* scene, size_t index,
                                              spindrift_attribute_info* info) {
  return with(scene, {}, [&](const LoadedScene& loaded) {
    const std::vector<Output> all = loaded.type().attributes();
    const Output& attribute = all[checked_index(index, all.size(), "attributes")];
    *given(info, "info") = {lasting(attribute.name), static_cast<size_t>(attribute.components),
                            attribute.range.min, attribute.range.max};
  });
}

spindrift_status spindrift_attribute_read(spindrift_scene* scene, const char* name,
                                          const spindrift_output* values) {
  return with(scene, {values}, [&](LoadedScene& loaded) {
    const Output attribute = loaded.type().attribute(given(name, "name"));
    loaded.read_attribute(attribute, room_in(values, loaded.particle_count(),
                                             attribute.components * sizeof(float), "values"));
  });
}

spindrift_status spindrift_attribute_write(spindrift_scene* scene, const char* name,
                                           const float* values, size_t count) {
  return with(scene, {}, [&](LoadedScene& loaded) {
    const Output attribute = loaded.type().attribute(given(name, "name"));
    if (count != loaded.particle_count() * attribute.components) {
      throw InputError("count cannot be {}; {} particles have {} floats of {} each", count,
                       loaded.particle_count(), attribute.components, attribute.name);
    }
    loaded.write_attribute(
        attribute,
        {.memory = reinterpret_cast<const std::byte*>(given(values, "values")), .count = count});
  });
}

spindrift_status spindrift_particles_restart(spindrift_scene* scene) {
  return with(scene, {}, [](LoadedScene& loaded) { loaded.restart(); });
}

spindrift_status spindrift_scene_use_kernel(spindrift_scene* scene, const char* path) {
  return with(scene, {}, [&](LoadedScene& loaded) {
    loaded.attach(path != nullptr ? read_kernel(path) : nullptr);
  });
}

spindrift_status spindrift_kernel_load(spindrift_backend* backend, const char* path,
                                       spindrift_kernel** kernel) {
  return make_handle(backend, TouchesGl::no, kernel, [&](Backend& opened) {
    return std::make_unique<ArrayKernel>(opened, read_kernel(given(path, "path")));
  });
}

spindrift_status spindrift_kernel_parse(spindrift_backend* backend, const char* text,
                                        spindrift_kernel** kernel) {
  return make_handle(backend, TouchesGl::no, kernel, [&](Backend& opened) {
    return std::make_unique<ArrayKernel>(opened, parse_kernel(given(text, "text"), "text"));
  });
}

spindrift_status spindrift_kernel_set(spindrift_kernel* kernel, const char* name, double value) {
  return with(kernel, {}, [&](ArrayKernel& loaded) {
    loaded.set(formatted("{}{}", UserKernel::prefix, given(name, "name")), decimal(value));
  });
}

spindrift_status spindrift_apply(spindrift_kernel* kernel, const float* const* arrays,
                                 size_t array_count, size_t count,
                                 const spindrift_output* results) {
  return with(kernel, {results}, [&](ArrayKernel& loaded) {
    loaded.require_arrays(array_count);
    const Destination destination = room_in(results, count, sizeof(float), "results");
    if (count == 0) return;
    std::array<Source, KernelFile::most_arrays> sources{};
    for (std::size_t i = 0; i < array_count; ++i) {
      const float* array = given(given(arrays, "arrays")[i], "an array");
      sources.at(i) = {.memory = reinterpret_cast<const std::byte*>(array), .count = count};
      const bool in_place = destination.memory != nullptr &&
                            destination.memory + destination.offset == sources.at(i).memory;
      if (!in_place) require_apart(destination, sources.at(i));
    }
    loaded.apply(std::span(sources).first(array_count), destination);
  });
}

spindrift_status spindrift_kernel_close(spindrift_kernel* kernel) { return close_handle(kernel); }
