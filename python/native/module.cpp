// spindrift._native: the C library's handles, for the classes in the package to build on.

#include <nanobind/stl/array.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>
#include <span>
#include <string_view>

#include "arrays.h"

namespace spindrift::python {
namespace {

using namespace nb::literals;

// A path or a text, as C takes it.
const char* text_of(const nb::bytes& bytes) {
  if (std::string_view(bytes.c_str()).size() != bytes.size())
    refuse("a text cannot hold a null character");
  return bytes.c_str();
}

struct Backend {
  Backend(const nb::bytes& name, int threads)
      : handle(result_of<spindrift_backend*>(spindrift_backend_open, text_of(name), threads, 0U)),
        info(result_of<spindrift_backend_info>(spindrift_backend_describe, handle.get())) {
    call(spindrift_backend_set_interrupt, handle.get(), run_signal_handlers, nullptr);
  }
  [[nodiscard]] bool is_cuda() const { return info.name == std::string_view("cuda"); }

  Handle<spindrift_backend, spindrift_backend_close> handle;
  spindrift_backend_info info;
};

struct Memory {
  Handle<spindrift_cuda_memory, spindrift_cuda_memory_close> handle;
};

struct Scene {
  Handle<spindrift_scene, spindrift_scene_close> handle;
  bool is_cuda;
};

struct Kernel {
  Handle<spindrift_kernel, spindrift_kernel_close> handle;
  bool is_cuda;
};

struct Sampler {
  // A float would round what is farther out by a 256th of a sample.
  static std::array<float, 4> near(std::array<double, 4> at) {
    std::array<float, 4> rounded{};
    for (int axis = 0; axis < 4; ++axis) {
      if (!(std::abs(at[axis]) <= 1 << 17))
        refuse(
            "a point must be within 131072 of the sampler's origin; open one with another origin");
      rounded[axis] = static_cast<float>(at[axis]);
    }
    return rounded;
  }

  Handle<spindrift_sampler, spindrift_sampler_close> handle;
};

template <class Made, auto open>
Made made_by(const Backend& backend, const nb::bytes& source) {
  using Owner = decltype(Made::handle);
  return {Owner(result_of<typename Owner::pointer>(open, backend.handle.get(), text_of(source))),
          backend.is_cuda()};
}

void bind_backends(nb::module_& module) {
  nb::class_<Backend>(module, "Backend")
      .def(nb::init<const nb::bytes&, int>())
      .def("describe",
           [](const Backend& self) { return nb::make_tuple(self.info.name, self.info.device); })
      .def("set_stream",
           [](const Backend& self, std::uintptr_t stream) {
             call(spindrift_backend_set_stream, self.handle.get(), std::bit_cast<void*>(stream));
           })
      .def("allocate",
           [](const Backend& self, std::size_t bytes) {
             return Memory{decltype(Memory::handle)(result_of<spindrift_cuda_memory*>(
                 spindrift_cuda_memory_open, self.handle.get(), bytes))};
           })
      .def("load_scene", made_by<Scene, spindrift_scene_load>)
      .def("parse_scene", made_by<Scene, spindrift_scene_parse>)
      .def("scene_for_kernel", made_by<Scene, spindrift_scene_for_kernel>)
      .def("load_kernel", made_by<Kernel, spindrift_kernel_load>)
      .def("parse_kernel", made_by<Kernel, spindrift_kernel_parse>);

  nb::class_<Memory>(module, "Memory")
      .def("hand_over",
           [](const Memory& self, std::uintptr_t stream) {
             call(spindrift_cuda_memory_hand_over, self.handle.get(), std::bit_cast<void*>(stream));
           })
      .def(
          "as_array",
          [](nb::pointer_and_handle<Memory> self, const std::vector<std::size_t>& shape) {
            const auto info = result_of<spindrift_cuda_memory_info>(spindrift_cuda_memory_describe,
                                                                    self.p->handle.get());
            return nb::ndarray<nb::array_api, float>(info.address, shape.size(), shape.data(),
                                                     self.h, nullptr, nb::dtype<float>(),
                                                     nb::device::cuda::value, info.device);
          },
          nb::rv_policy::reference);
}

nb::tuple described(const spindrift_parameter_info& info) {
  return nb::make_tuple(info.key, info.help, info.allowed);
}

nb::object value_of(const Scene& scene, const nb::bytes& key) {
  spindrift_parameter_info info{};
  const auto type = result_of<spindrift_parameter_type>(spindrift_parameter_find,
                                                        scene.handle.get(), text_of(key), &info);
  if (type == SPINDRIFT_TEXT) {
    std::array<char, 1024> text{};
    call(spindrift_get, scene.handle.get(), key.c_str(), text.data(), text.size());
    return nb::str(text.data());
  }
  std::array<double, 4> numbers{};
  call(spindrift_get_numbers, scene.handle.get(), key.c_str(), numbers.data(), numbers.size());
  nb::list values;
  for (const double number : std::span(numbers).first(info.components))
    values.append(type == SPINDRIFT_WHOLE ? nb::cast(std::llround(number)) : nb::cast(number));
  return info.components == 1 ? nb::object(values[0]) : nb::tuple(values);
}

void bind_parameters(nb::class_<Scene>& scenes) {
  scenes
      .def("describe",
           [](const Scene& self) {
             const auto info =
                 result_of<spindrift_scene_info>(spindrift_scene_describe, self.handle.get());
             return nb::make_tuple(info.kind, info.parameter_count, info.particle_count);
           })
      .def("parameter",
           [](const Scene& self, std::size_t index) {
             return described(result_of<spindrift_parameter_info>(spindrift_parameter_describe,
                                                                  self.handle.get(), index));
           })
      .def("find",
           [](const Scene& self, const nb::bytes& key) {
             spindrift_parameter_info info{};
             result_of<spindrift_parameter_type>(spindrift_parameter_find, self.handle.get(),
                                                 text_of(key), &info);
             return described(info);
           })
      .def("get", value_of)
      .def("set",
           [](const Scene& self, const nb::bytes& key, const nb::bytes& text) {
             call(spindrift_set, self.handle.get(), text_of(key), text_of(text));
           })
      .def("text",
           [](const Scene& self) {
             std::string text(
                 result_of<std::size_t>(spindrift_scene_text, self.handle.get(), nullptr, 0), 0);
             text.resize(result_of<std::size_t>(spindrift_scene_text, self.handle.get(),
                                                text.data(), text.size()) -
                         1);
             return text;
           })
      .def("use_kernel", [](const Scene& self, const nb::bytes& path) {
        call(spindrift_scene_use_kernel, self.handle.get(),
             path.size() > 0 ? text_of(path) : nullptr);
      });
}

void fill(const Scene& scene, nb::handle out, const nb::tuple& origin, double time) {
  const Output values(out, scene.is_cuda);
  const std::size_t axes = values.array.ndim();
  if (axes < 1 || axes > 3)
    refuse("a shape is (width,), (height, width) or (depth, height, width)");
  if (values.array.size() == 0) return;
  spindrift_grid grid{{1, 1, 1}, {}, time};
  for (std::size_t axis = 0; axis < axes; ++axis)
    grid.size[axis] = std::min<std::size_t>(values.array.shape(axes - 1 - axis), UINT32_MAX);
  read_origin(origin, grid.origin);
  call(spindrift_fill, scene.handle.get(), &grid, &values.output);
}

void sample(const Scene& scene, const Input& rows, nb::handle out, nb::handle out_gradients,
            const nb::tuple& origin, double time) {
  spindrift_points points = points_of(rows, scene.is_cuda);
  read_origin(origin, points.origin);
  points.time = time;
  const Output values(out, scene.is_cuda);
  std::optional<Output> gradients;
  if (!out_gradients.is_none()) gradients.emplace(out_gradients, scene.is_cuda);
  call(spindrift_sample, scene.handle.get(), &points, &values.output,
       gradients ? &gradients->output : nullptr);
}

// A bound __call__ would take twice as long as the noise does.
PyObject* call_sampler(PyObject* self, PyObject* arguments, PyObject* keywords) try {
  std::array<double, 4> given{};
  const Py_ssize_t count = PyTuple_Size(arguments);
  if (count < 1 || count > 4 || (keywords != nullptr && PyDict_Size(keywords) > 0) ||
      !nb::inst_ready(self))
    refuse("a sampler takes x, y, z and w in order, and the last three may be left out");
  for (Py_ssize_t axis = 0; axis < count; ++axis) {
    given[axis] = PyFloat_AsDouble(PyTuple_GetItem(arguments, axis));
    if (given[axis] == -1 && PyErr_Occurred() != nullptr) return nullptr;
  }
  const std::array at = Sampler::near(given);
  return PyFloat_FromDouble(spindrift_sampler_value(nb::inst_ptr<Sampler>(self)->handle.get(),
                                                    at[0], at[1], at[2], at[3]));
} catch (nb::python_error& error) {
  error.restore();
  return nullptr;
}

void bind_noise(nb::module_& module, nb::class_<Scene>& scenes) {
  scenes
      .def("grid",
           [](const Scene& self, double time) {
             const auto grid =
                 result_of<spindrift_grid>(spindrift_scene_grid, self.handle.get(), time);
             return nb::make_tuple(std::to_array(grid.size), std::to_array(grid.origin));
           })
      .def("fill", fill)
      .def("sample", sample, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg())
      .def("sampler", [](const Scene& self, const nb::tuple& origin, double time) {
        std::array<std::int64_t, 4> first{};
        read_origin(origin, first.data());
        return Sampler{decltype(Sampler::handle)(result_of<spindrift_sampler*>(
            spindrift_sampler_open, self.handle.get(), first.data(), time))};
      });

  static const std::array<PyType_Slot, 2> slots{
      {{Py_tp_call, reinterpret_cast<void*>(call_sampler)}}};
  nb::class_<Sampler>(module, "Sampler",
                      "A scene's noise as it was at one moment: sampler(x, y=0, z=0, w=0).",
                      nb::type_slots(slots.data()))
      .def(
          "gradient",
          [](const Sampler& self, double x, double y, double z, double w) {
            const std::array at = Sampler::near({x, y, z, w});
            std::array<float, 4> slope{};
            const float value = spindrift_sampler_gradient(self.handle.get(), at[0], at[1], at[2],
                                                           at[3], slope.data());
            if (std::isnan(value)) refuse(spindrift_last_error());
            return nb::make_tuple(value, nb::make_tuple(slope[0], slope[1], slope[2], slope[3]));
          },
          "x"_a, "y"_a = 0.0, "z"_a = 0.0, "w"_a = 0.0,
          "The value, and its change for each sample along x, y, z and w.");
}

void bind_particles(nb::class_<Scene>& scenes) {
  scenes
      .def("step",
           [](const Scene& self, double seconds) {
             call(spindrift_particles_step, self.handle.get(), seconds);
           })
      .def("restart",
           [](const Scene& self) { call(spindrift_particles_restart, self.handle.get()); })
      .def("attributes",
           [](const Scene& self) {
             nb::dict components;
             const auto count =
                 result_of<std::size_t>(spindrift_attribute_count, self.handle.get());
             for (std::size_t index = 0; index < count; ++index) {
               const auto info = result_of<spindrift_attribute_info>(spindrift_attribute_describe,
                                                                     self.handle.get(), index);
               components[info.name] = info.components;
             }
             return components;
           })
      .def("read",
           [](const Scene& self, const char* name, nb::handle out) {
             const Output values(out, self.is_cuda);
             call(spindrift_attribute_read, self.handle.get(), name, &values.output);
           })
      .def("write", [](const Scene& self, const char* name, const Input& values) {
        call(spindrift_attribute_write, self.handle.get(), name, floats_of(values, self.is_cuda),
             values.size());
      });
}

void bind_kernels(nb::module_& module) {
  nb::class_<Kernel>(module, "Kernel")
      .def("set",
           [](const Kernel& self, const nb::bytes& name, double value) {
             call(spindrift_kernel_set, self.handle.get(), text_of(name), value);
           })
      .def("apply", [](const Kernel& self, nb::handle out, const nb::args& arrays) {
        const Output results(out, self.is_cuda);
        std::vector<Input> inputs;
        std::vector<const float*> floats;
        for (const nb::handle array : arrays) {
          floats.push_back(floats_of(inputs.emplace_back(nb::cast<Input>(array)), self.is_cuda));
          if (inputs.back().size() != results.array.size()) refuse("the arrays differ in size");
        }
        call(spindrift_apply, self.handle.get(), floats.data(), floats.size(), results.array.size(),
             &results.output);
      });
}

nb::dict presets() {
  nb::dict descriptions;
  for (std::size_t index = 0; index < result_of<std::size_t>(spindrift_preset_count); ++index) {
    const auto info = result_of<spindrift_preset_info>(spindrift_preset_describe, index);
    descriptions[info.name] = info.description;
  }
  return descriptions;
}

using Pixels = nb::ndarray<std::uint8_t, nb::shape<-1, -1, 3>, nb::c_contig, nb::device::cpu>;

void render(const Scene& scene, const Pixels& pixels, double time) {
  call(spindrift_render, scene.handle.get(), pixels.shape(1), pixels.shape(0), time, pixels.data(),
       pixels.nbytes());
}

void bind(nb::module_& module) {
  // A scene in a global variable outlives the module, and is no leak.
  nb::set_leak_warnings(false);
  module.attr("version") = spindrift_version();
  module.def("presets", presets);
  bind_backends(module);
  nb::class_<Scene> scenes(module, "Scene");
  scenes.def("render", render);
  bind_parameters(scenes);
  bind_noise(module, scenes);
  bind_particles(scenes);
  bind_kernels(module);
}

}  // namespace
}  // namespace spindrift::python

NB_MODULE(_native, module) {
  spindrift::python::bind(module);
}  // NOLINT: its expansion is nanobind's.
