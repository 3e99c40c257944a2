#include "core/source.h"

#include <set>

#include "core/embedded.h"
#include "core/format.h"
#include "core/text.h"

namespace spindrift {
namespace {

class Expansion {
 public:
  explicit Expansion(LineMarks marks) : marks_(marks) {}

  void add(std::string_view path) {
    if (!seen_.insert(path).second) return;
    constexpr std::string_view directive = "#include \"";
    int number = 1;
    mark(path, number);
    for (const std::string_view line : split(embedded(path), '\n')) {
      ++number;
      if (line.starts_with(directive)) {
        add(line.substr(directive.size(), line.rfind('"') - directive.size()));
        mark(path, number);
      } else {
        if (line != "#pragma once") text_ += line;
        text_ += '\n';
      }
    }
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void mark(std::string_view path, int number) {
    text_ += marks_ == LineMarks::named ? formatted("#line {} \"{}\"\n", number, path)
                                        : formatted("#line {}\n", number);
  }

  LineMarks marks_;
  std::set<std::string_view> seen_;
  std::string text_;
};

}  // namespace

std::string expand_includes(std::initializer_list<std::string_view> paths, LineMarks marks) {
  Expansion expansion(marks);
  for (const std::string_view path : paths) expansion.add(path);
  return expansion.text();
}

}  // namespace spindrift
