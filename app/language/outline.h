// What a kernel declares outside its functions. It is a guess where the code is wrong, which
// glslang then reports.
#pragma once

#include <map>

#include "language/tokens.h"

namespace spindrift::language {

struct Outline {
  struct Function {
    std::string name;
    int line;
    std::string result;
    std::vector<std::string>
        parameters;  // Their types, with "&" after one that is `out` or `inout`.
  };
  struct Member {
    std::string type, name;  // An array's type ends in "[]".
    int line;
  };

  explicit Outline(const Tokens& tokens);

  // The last that is defined with that name, or null.
  [[nodiscard]] const Function* find(std::string_view name) const;

  std::vector<Function> functions;  // Those that have a body.
  std::map<std::string, std::vector<Member>> structs;
  std::map<std::string, int> lines;  // Where each function, struct or variable is first declared.
};

}  // namespace spindrift::language
