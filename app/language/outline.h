// What a user's kernel declares.
#pragma once

#include <array>
#include <set>

#include "language/tokens.h"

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
  struct Macro {
    std::size_t name, last;
  };
  struct Constant {
    std::size_t keyword, last;  // Its `const` or `TABLE`, and its semicolon.
  };

  // Throws InputError if the declarations cannot be told apart.
  Outline(const std::vector<Token>& tokens, std::string_view path);

  std::vector<Knob> knobs;
  std::vector<Function> functions;
  std::vector<Macro> macros;
  std::vector<Constant> constants;
  std::set<std::string> function_names, macro_names, struct_names, member_names;
};

// Whether the word at `index` stands for a function: it is called, or it is all that a macro holds.
bool is_called(const std::vector<Token>& tokens, std::size_t index);

}  // namespace spindrift
