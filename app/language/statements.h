// A function's blocks as the statements that they were made from.
#pragma once

#include "language/spirv.h"

namespace spindrift::language {

struct Statement;
using Sequence = std::vector<Statement>;

// What running some code involves. analysis.h works it out.
struct Effects {
  enum Jump { breaks = 1, continues = 2, returns = 4 };

  int jumps = 0;          // Those that leave it.
  std::int64_t cost = 0;  // Of its longest way through, with one turn of a loop that may not end.
  std::int64_t size = 0;  // With every call written out.
  // How deeply it nests once calls are written out, and all that follows a jump is put in an
  // `else`.
  std::int64_t depth = 0;
  int loop_depth = 0;  // Likewise, of its loops alone.
  bool has_derivative = false;
  bool may_stop = false;  // Whether it has a loop that may not end.

  Effects& operator+=(const Effects& next);
};

struct Statement {
  enum class Form {
    step,      // One instruction.
    branch,    // An `if`, with its two parts.
    loop,      // Its body, and then what `continue` goes on to. Only a `break` ends it.
    choice,    // A `switch`, with a part for each label.
    leave,     // `break`
    go_round,  // `continue`
    finish     // `return`
  };

  Form form;
  Instruction instruction;  // Whose first operand, if any, is the condition or the result.
  std::vector<Sequence> parts{};
  std::vector<Id> labels{};  // Of a choice's parts.

  Effects effects{};
  std::int64_t turns = -1;  // Of a loop, if it is known to end after at most so many.
  std::int64_t turn_cost = 0;
  // Whether a store may reach the items that are off too, since they will never read it.
  bool is_unmasked = false;
};

// A phi becomes a variable: there is a store to it on each way in, and a load in its place.
struct Body {
  Sequence statements;
  std::vector<Instruction> phis;
};

// Throws Mistake if they nest too deeply.
Body body_of(const Module& module, const Function& function);

}  // namespace spindrift::language
