// What the emitter must know of a module before it writes any of it: what each function costs and
// uses, which loops are sure to end, and which variables need no mask or no zeroing.
#pragma once

#include <set>

#include "language/statements.h"

namespace spindrift::language {

// A function with this prefix stands for a function or a macro of kernels/user/.
inline constexpr std::string_view intrinsic_prefix = "intrinsic_";

struct Routine {
  const Function* function;
  Body body;
  Effects effects{};
  std::set<Id> globals{};         // Those that it or its callees use.
  std::set<Id> set_before_use{};  // Its variables that need not start as zeros.
};

struct Analysis {
  // Throws Mistake for a program that is too large for a GPU.
  explicit Analysis(const Module& module);

  std::vector<Routine> routines;     // Each after all that it calls, so `main` is the last.
  std::map<Id, std::size_t> places;  // Of each function among them.
  std::map<Id, Id> tables;           // Arrays that only ever hold one constant, and that constant.
  std::set<std::string> intrinsics;
  int derivative_line = 0;  // Of any derivative.
};

bool is_derivative(spv::Op op);

}  // namespace spindrift::language
