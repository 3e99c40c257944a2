// A kernel's file, cut at its #pragma lines into a shader's passes.
#pragma once

#include "language/mistakes.h"
#include "params/user_kernel.h"

namespace spindrift::language {

struct Section {
  int line = 0;      // Of its #pragma.
  std::string text;  // The common part and its own, with every other line left empty.
  Channels channels;
};

struct Sections {
  // A file without passes is all `image`.
  Section image;
  std::map<int, Section> buffers;
  std::vector<std::pair<int, std::string>> assignments;  // Each with its line.
};

// With the line ends and the spaces that GLSL has, however an editor saved it.
std::string plain_text(std::string_view text);

Sections sections_of(std::span<const std::string_view> lines, Mistakes& mistakes);

}  // namespace spindrift::language
