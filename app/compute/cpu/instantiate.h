// Compiles the kernel at KERNEL_PATH, in all its variants, for this file's instruction set.
#pragma once

#include <utility>

#include "compute/cpu/catalog.h"
#include "prelude/cpu.h"

namespace spindrift::HWY_NAMESPACE {
namespace {  // NOLINT(*-namespaces, cert-dcl59-cpp): every kernel names its entry the same.

// Inside a template, the kernel's functions are static members. Its specialisations are macros
// that follow from VARIANT.
template <int VARIANT>
struct Variant {
// A kernel can neither leave a parameter unnamed nor zero a struct, in every language at once.
#pragma GCC diagnostic ignored "-Wunused-parameter"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include KERNEL_PATH
};

template <auto entry, class Args, class... Element, std::size_t... slot>
HWY_INLINE void run_items(void (* /*signature*/)(Item, const Args&, Element*...),
                          const cpu::Task task, std::index_sequence<slot...> /*slots*/) {
  const Args& args = *static_cast<const Args*>(task.args);
  for (uint x = task.begin; x < task.end; x += lane_count) {
    const Item item{x, task.y, task.z, HWY_MIN(lane_count, task.end - x)};
    entry(item, args, static_cast<Element*>(task.buffers[slot])...);
  }
}

template <class Args, class... Element>
std::index_sequence_for<Element...> slots_of(void (*)(Item, const Args&, Element*...));

template <int variant>
void run(const cpu::Task& task) {
  constexpr auto entry = &Variant<variant>::entry;
  run_items<entry>(entry, task, decltype(slots_of(entry))());
}

template <int... variant>
cpu::Entry pick(int wanted, std::integer_sequence<int, variant...> /*variants*/) {
  constexpr cpu::Entry entries[] = {run<variant>...};
  return entries[wanted];
}

}  // namespace
}  // namespace spindrift::HWY_NAMESPACE

namespace spindrift::cpu {

Entry KERNEL_SYMBOL(int variant) {  // NOLINT(misc-definitions-in-headers): included once a symbol.
  return HWY_NAMESPACE::pick(variant,
                             std::make_integer_sequence<int, KERNEL_DECLARATION.variants()>());
}

}  // namespace spindrift::cpu
