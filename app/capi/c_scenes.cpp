// The C functions for scenes, their parameters and their pictures.

#include <algorithm>
#include <ranges>

#include "capi/handles.h"
#include "core/text.h"
#include "params/scene_file.h"
#include "simulations/catalog.h"

using namespace spindrift;
using namespace spindrift::capi;

namespace {

// Those in sections, and then the kernel's. The rest only say whether a section is there, and no
// key reaches them.
std::size_t parameter_count(const Settings& settings) {
  std::size_t count = settings.kernel().parameters().size();
  for (const Section& section : settings.schema().sections) count += section.end - section.first;
  return count;
}

const Parameter& parameter_at(const Settings& settings, std::size_t index) {
  checked_index(index, parameter_count(settings), "parameters");
  for (const Section& section : settings.schema().sections) {
    if (index < section.end - section.first)
      return settings.schema().parameters[section.first + index];
    index -= section.end - section.first;
  }
  return settings.kernel().parameters()[index];
}

spindrift_parameter_info info_of(const Parameter& parameter) {
  return {lasting(parameter.key),       lasting(parameter.help),
          lasting(parameter.allowed()), static_cast<size_t>(parameter.components),
          parameter.range.min,          parameter.range.max};
}

void copy_text(const std::string& from, char* text, std::size_t bytes) {
  if (bytes <= from.size())
    throw InputError("text has room for {} bytes, and needs {}", bytes, from.size() + 1);
  std::copy_n(from.c_str(), from.size() + 1, given(text, "text"));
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
  return make_scene(backend, scene, [&] { return load_scene(given(name, "name")); });
}

spindrift_status spindrift_scene_parse(spindrift_backend* backend, const char* text,
                                       spindrift_scene** scene) {
  return make_scene(backend, scene,
                    [&] { return parse_any_scene(given(text, "text"), "the text"); });
}

spindrift_status spindrift_scene_text(spindrift_scene* scene, char* text, size_t bytes,
                                      size_t* needed) {
  return with(scene, {}, [&](const LoadedScene& loaded) {
    const std::string written = format_scene(loaded.settings());
    given(needed, "needed");
    if (text != nullptr) copy_text(written, text, bytes);
    *needed = written.size() + 1;
  });
}

spindrift_status spindrift_scene_describe(spindrift_scene* scene, spindrift_scene_info* info) {
  return with(scene, {}, [&](LoadedScene& loaded) {
    *given(info, "info") = {lasting(loaded.settings().schema().scene),
                            parameter_count(loaded.settings()), loaded.particle_count()};
  });
}

spindrift_status spindrift_scene_close(spindrift_scene* scene) { return close_handle(scene); }

spindrift_status spindrift_parameter_describe(spindrift_scene* scene, size_t index,
                                              spindrift_parameter_info* info) {
  return with(scene, {}, [&](const LoadedScene& loaded) {
    *given(info, "info") = info_of(parameter_at(loaded.settings(), index));
  });
}

spindrift_status spindrift_parameter_find(spindrift_scene* scene, const char* key,
                                          spindrift_parameter_info* info,
                                          spindrift_parameter_type* type) {
  return with(scene, {}, [&](const LoadedScene& loaded) {
    const Parameter& parameter = look_up(loaded, key).first;
    given(type, "type");
    *given(info, "info") = info_of(parameter);
    *type = parameter.type == Type::integer ? SPINDRIFT_WHOLE
            : parameter.type == Type::real  ? SPINDRIFT_REAL
                                            : SPINDRIFT_TEXT;
  });
}

spindrift_status spindrift_set(spindrift_scene* scene, const char* key, const char* text) {
  return with(scene, {},
              [&](LoadedScene& loaded) { loaded.set(given(key, "key"), given(text, "text")); });
}

spindrift_status spindrift_get(spindrift_scene* scene, const char* key, char* text, size_t bytes) {
  return with(scene, {}, [&](const LoadedScene& loaded) {
    const auto [parameter, value] = look_up(loaded, key);
    copy_text(parameter.format(value), text, bytes);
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

spindrift_status spindrift_render(spindrift_scene* scene, uint32_t width, uint32_t height,
                                  double time, uint8_t* pixels, size_t bytes) {
  return guarded([&] {
    const glm::ivec2 size = picture_size(width, height);
    const SimTime moment = checked_step(time, "time");
    const std::size_t row = bytes_a_pixel(PixelFormat::rgb8) * width;
    given(pixels, "pixels");
    if (bytes < row * height)
      throw InputError("pixels has room for {} bytes, and needs {}", bytes, row * height);
    given(scene, "scene")->device->run(TouchesGl::draws, [&] {
      const Image image = scene->contents->render(size, moment);
      for (std::size_t y = 0; y < height; ++y)
        std::copy_n(&image.bytes[row * (height - 1 - y)], row, pixels + row * y);
    });
  });
}
