// What a user's kernel declares at its top level. The compilers check all the rest.
#pragma once

#include <array>
#include <set>

#include "params/tokens.h"

namespace spindrift {

// It speaks of tokens by their indices.
struct Outline {
  // PARAM(type, name, default, lowest, highest)
  struct Knob {
    std::size_t first, last;
    std::string type, name;
    std::array<std::string, 3> numbers;
  };
  struct Function {
    std::size_t first, name, close;  // `close` ends the parameters.
    std::size_t last;                // The closing brace, or a prototype's semicolon.
  };

  // Throws InputError for what cannot run on every backend, such as recursion.
  Outline(const std::vector<Token>& tokens, std::string_view path);

  std::vector<Knob> knobs;
  std::vector<Function> functions;
  std::vector<std::size_t> constants, structs;  // The `const` or `struct` that opens each.
  std::set<std::string> names;                  // Of its functions, constants and structs.
};

}  // namespace spindrift
