#include "core/source.h"

#include <algorithm>
#include <cctype>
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

bool is_in_name(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

// Calls `visit` with each name or number, and with each stretch between two.
template <class Visit>
void for_each_piece(std::string_view text, const Visit& visit) {
  while (!text.empty()) {
    const bool is_name = is_in_name(text[0]);
    const std::string_view piece(text.begin(), std::ranges::find(text, !is_name, is_in_name));
    visit(piece, is_name);
    text.remove_prefix(piece.size());
  }
}

}  // namespace

std::string expand_includes(std::initializer_list<std::string_view> paths, LineMarks marks) {
  Expansion expansion(marks);
  for (const std::string_view path : paths) expansion.add(path);
  return expansion.text();
}

std::string with_suffix(std::string_view source, std::string_view suffix) {
  std::set<std::string_view> defined;
  for (const std::string_view line : split(source, '\n')) {
    std::vector<std::string_view> words;
    for_each_piece(line, [&](std::string_view piece, bool is_name) {
      if (is_name) words.push_back(piece);
    });
    words.resize(std::max<std::size_t>(words.size(), 3));
    if (line.starts_with("#define ") || line.starts_with("STRUCT(")) defined.insert(words[1]);
    for (const char* start : {"FUNCTION ", "PLAIN_FUNCTION ", "TABLE(", "GROUP_SHARED "}) {
      if (line.starts_with(start)) defined.insert(words[2]);
    }
  }
  std::string result;
  for_each_piece(source, [&](std::string_view piece, bool /*is_name*/) {
    result.append(piece).append(defined.contains(piece) ? suffix : "");
  });
  return result;
}

}  // namespace spindrift
