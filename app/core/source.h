// Joins an embedded kernel or shader and all it includes into one text for a driver's compiler.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace spindrift {

// How `#line` names a file. GLSL allows only a number.
enum class LineMarks { named, unnamed };

// Each file is included once, as `#pragma once` has it in C++.
std::string expand_includes(std::initializer_list<std::string_view> paths, LineMarks marks);

// Adds it to each name that a kernel's headers define, so that one program can hold them twice.
std::string with_suffix(std::string_view source, std::string_view suffix);

}  // namespace spindrift
