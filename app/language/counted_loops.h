// Finds the loops that count from one constant to another, and so need no guard.
#pragma once

#include <optional>

#include "language/statements.h"

namespace spindrift::language {

// The variables that an instruction may change, and those that a statement itself names.
std::vector<Id> written_by(const Module& module, const Instruction& instruction);
std::vector<Id> used_by(const Module& module, const Statement& statement);

struct Counter {
  Id variable;
  std::int64_t turns;
  Statement* step;  // The store that moves it on.
  int uses;         // In the loop, and the one that starts it.
};

// Such a loop's body starts with this many statements, which test its counter.
inline constexpr std::size_t counter_test_length = 3;

// `before` is what precedes the loop in its sequence.
std::optional<Counter> counter_of(const Module& module, std::span<const Statement> before,
                                  Statement& loop, std::int64_t most_turns);

}  // namespace spindrift::language
