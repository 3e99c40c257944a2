// Calls the C library as Python wants: without the GIL, open to Ctrl-C, and with exceptions.
#pragma once

#include <nanobind/nanobind.h>
#include <spindrift.h>

#include <memory>
#include <string>

namespace spindrift::python {

namespace nb = nanobind;

// `kind` is one of those in _errors.py. A path in the message need not be UTF-8.
[[noreturn]] inline void raise(const char* kind, const std::string& message) {
  const nb::object text =
      nb::steal(PyUnicode_DecodeUTF8(message.data(), std::ssize(message), "replace"));
  PyErr_SetObject(nb::module_::import_("spindrift._errors").attr(kind).ptr(), text.ptr());
  throw nb::python_error();
}

[[noreturn]] inline void refuse(const std::string& why) { raise("InputError", why); }

// A call may wait for another thread's, and that one for the GIL, so none may hold it.
template <class... Parameters>
void call(spindrift_status (*function)(Parameters...),
          std::type_identity_t<Parameters>... arguments) {
  spindrift_status status = SPINDRIFT_OK;
  {
    const nb::gil_scoped_release released;
    status = function(arguments...);
  }
  if (PyErr_Occurred() != nullptr) throw nb::python_error();  // From a signal's handler.
  if (status == SPINDRIFT_OK) return;
  if (status == SPINDRIFT_BAD_INPUT) refuse(spindrift_last_error());
  raise(status == SPINDRIFT_UNAVAILABLE ? "Unavailable" : "Error", spindrift_last_error());
}

inline int run_signal_handlers(void* /*user*/) {
  const nb::gil_scoped_acquire held;
  return PyErr_CheckSignals();
}

template <auto close>
struct Closes {
  void operator()(auto* handle) const {
    const nb::gil_scoped_release released;
    close(handle);
  }
};

template <class Type, auto close>
using Handle = std::unique_ptr<Type, Closes<close>>;

// Calls a function whose last parameter is the place for its result.
template <class Result, class Function>
Result result_of(Function function, auto... arguments) {
  Result result{};
  call(function, arguments..., &result);
  return result;
}

}  // namespace spindrift::python
