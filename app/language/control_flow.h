// Writes branches and loops. It is the one place that bounds a loop.
#pragma once

#include <functional>

#include "language/code.h"
#include "language/statements.h"

namespace spindrift::language {

// How items that take different ways are kept apart.
enum class Flow {
  direct,  // Each runs alone, with the language's own `if` and `break`.
  masked   // Several run together through every part that any takes. `on` says whose it is.
};

// What the statements need of the function around them.
struct Steps {
  std::function<void(const Statement& step)> write;
  std::function<std::string(Id scalar)> text_of;
  // Keeps the value that is returned, if there is one, and gives the name that it is kept under.
  std::function<std::string(const Instruction& finish)> keep_result;
};

void write_statements(Code& code, Flow flow, const Steps& steps, const Sequence& statements);

}  // namespace spindrift::language
