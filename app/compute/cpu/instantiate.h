// Compiles the kernel at KERNEL_PATH, in all its variants, for this file's instruction set.
// With ONE_ITEM it is built over plain numbers, for launches of a single item.
#pragma once

#include <utility>

#include "compute/cpu/catalog.h"

#ifdef ONE_ITEM
#define KERNEL_NAMESPACE one_item
#else
#include "prelude/cpu.h"
#define KERNEL_NAMESPACE HWY_NAMESPACE
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are types and declarations.
#define READS(type, name) , READABLE(type, name)
#define WRITES(type, name) , WRITABLE(type, name)
#define KERNEL(Args, buffers) FUNCTION void entry(const Item claimed, const Args& args buffers)
#define CLAIM(item) const Item& item = claimed
// NOLINTEND(bugprone-macro-parentheses)

namespace spindrift::KERNEL_NAMESPACE {
namespace {  // NOLINT(*-namespaces, cert-dcl59-cpp): every kernel names its entry the same.

#ifdef ONE_ITEM
#include "prelude/one_lane.h"

struct Item {
  uint x, y, z;
};
#endif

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
void run_items(void (* /*signature*/)(Item, const Args&, Element*...), const cpu::Task task,
               std::index_sequence<slot...> /*slots*/) {
  const Args& args = *static_cast<const Args*>(task.args);
#ifdef ONE_ITEM
  entry({}, args, static_cast<Element*>(task.buffers[slot])...);
#else
  for (uint x = task.begin; x < task.end; x += lane_count) {
    const Item item{x, task.y, task.z, HWY_MIN(lane_count, task.end - x)};
    entry(item, args, static_cast<Element*>(task.buffers[slot])...);
  }
#endif
}

template <class Args, class... Element>
std::index_sequence_for<Element...> slots_of(void (*)(Item, const Args&, Element*...));

template <int variant>
[[gnu::flatten]] void run(const cpu::Task& task) {
  constexpr auto entry = &Variant<variant>::entry;
  run_items<entry>(entry, task, decltype(slots_of(entry))());
}

template <int... variant>
cpu::Entry pick(int wanted, std::integer_sequence<int, variant...> /*variants*/) {
  constexpr cpu::Entry entries[] = {run<variant>...};
  return entries[wanted];
}

}  // namespace
}  // namespace spindrift::KERNEL_NAMESPACE

namespace spindrift::cpu {

Entry KERNEL_SYMBOL(int variant) {  // NOLINT(misc-definitions-in-headers): included once a symbol.
  // Each GPU_SWITCH is a high bit of the variant, and one build serves for both its values.
  constexpr int count = KERNEL_DECLARATION.variants() >> GPU_SWITCHES;
  return KERNEL_NAMESPACE::pick(variant % count, std::make_integer_sequence<int, count>());
}

}  // namespace spindrift::cpu
