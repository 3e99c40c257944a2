#include "language/sections.h"

#include <algorithm>

#include "core/text.h"

namespace spindrift::language {
namespace {

constexpr int common_part = -2, image_part = -1;

std::vector<std::string> words_in(std::string_view line) {
  std::vector<std::string> words;
  for (const std::string_view word : split(line.substr(0, line.find("//")), ' ')) {
    if (!word.empty()) words.push_back(lowercase(word));
  }
  return words;
}

std::optional<int> buffer_named(std::string_view word) {
  return word.size() == 1 && word[0] >= 'a' && word[0] <= 'd' ? std::optional(word[0] - 'a')
                                                              : std::nullopt;
}

class SectionReader {
 public:
  explicit SectionReader(Mistakes& mistakes) : mistakes_(mistakes) {}

  void add(std::string_view line, int number) {
    const std::string_view directive =
        trim(line).starts_with('#') ? trim(trim(line).substr(1)) : "";
    const std::vector<std::string> words = words_in(directive);
    const std::string_view name = words.empty() ? std::string_view() : words[0];
    if (name == "pragma" && words.size() > 1) read_pragma(words, directive, number);
    if (name.starts_with("include")) mistakes_.emplace(number, "a kernel includes no other file");
    const bool is_dropped = name == "pragma" || name == "version" || name == "extension" ||
                            name == "line" || name.starts_with("include");
    // What is dropped may have been commented out, and close that comment.
    lines_.emplace_back(part_, is_dropped && !line.contains("*/") ? "" : line);
  }

  Sections finish() {
    for (auto& [index, buffer] : found_.buffers) complete(buffer, index);
    complete(found_.image, image_part);
    return std::move(found_);
  }

 private:
  struct Wiring {
    int line, part, channel;
    std::vector<std::string> words;
  };

  void read_pragma(const std::vector<std::string>& words, std::string_view directive, int line) {
    const std::string& what = words[1];
    if (what == "set") {
      const std::string_view rest = directive.substr(lowercase(directive).find("set") + 3);
      found_.assignments.emplace_back(line, trim(rest.substr(0, rest.find(" //"))));
    } else if (what == "image") {
      part_ = image_part;
      found_.image.line = line;
    } else if (what == "buffer") {
      const auto buffer = buffer_named(words.back());
      if (!buffer) mistakes_.emplace(line, "write #pragma buffer A, or B, C or D");
      part_ = buffer.value_or(0);
      found_.buffers[part_].line = line;
    } else if (what.size() == 9 && what.starts_with("ichannel") && what[8] >= '0' &&
               what[8] <= '3') {
      wirings_.push_back({line, part_, what[8] - '0', {words.begin() + 2, words.end()}});
    }
  }

  void wire(const Wiring& wiring, Channel& channel) {
    for (const std::string& word : wiring.words) {
      if (const auto buffer = buffer_named(word); buffer && found_.buffers.contains(*buffer)) {
        channel = {Channel::Source::buffer, *buffer, false};
      } else if (word == "picture" || word == "black") {
        channel = {word == "black" ? Channel::Source::black : Channel::Source::picture};
      } else if (word == "repeat" || word == "clamp") {
        channel.repeats = word == "repeat";
      } else if (word == "linear" || word == "nearest") {
        channel.is_linear = word == "linear";
      } else {
        mistakes_.emplace(
            wiring.line,
            formatted("a channel cannot be '{}'; it takes the letter of one of this file's "
                      "buffers, picture or black, and then repeat, clamp, linear or nearest",
                      printable(word)));
      }
    }
  }

  void complete(Section& section, int part) {
    for (const auto& [own, line] : lines_)
      append(section.text, "{}\n", own == part || own == common_part ? line : "");
    for (const auto& [index, buffer] : found_.buffers)
      section.channels.at(index) = {Channel::Source::buffer, index, false};
    for (const Wiring& wiring : wirings_) {
      if (wiring.part == part || wiring.part == common_part)
        wire(wiring, section.channels.at(wiring.channel));
    }
  }

  Mistakes& mistakes_;
  Sections found_;
  int part_ = common_part;
  std::vector<std::pair<int, std::string_view>> lines_;
  std::vector<Wiring> wirings_;
};

}  // namespace

std::string plain_text(std::string_view text) {
  if (text.contains('\0')) throw Mistake(0, "this is not UTF-8 text");
  constexpr auto replaced = std::to_array<std::pair<std::string_view, char>>({{"\xEF\xBB\xBF", ' '},
                                                                              {"\r\n", '\n'},
                                                                              {"\r", '\n'},
                                                                              {"\t", ' '},
                                                                              {"\f", ' '},
                                                                              {"\u00A0", ' '}});
  std::string plain;
  while (!text.empty()) {
    const auto* found = std::ranges::find_if(
        replaced, [&](const auto& each) { return text.starts_with(each.first); });
    const char next = found != replaced.end() ? found->second : text[0];
    // Spaces after a backslash cannot be seen, and would keep it from joining two lines.
    if (next == '\n') plain.erase(plain.find_last_not_of(' ') + 1);
    plain += next;
    text.remove_prefix(found != replaced.end() ? found->first.size() : 1);
  }
  return plain;
}

Sections sections_of(std::span<const std::string_view> lines, Mistakes& mistakes) {
  SectionReader reader(mistakes);
  for (int number = 0; const std::string_view line : lines) reader.add(line, ++number);
  return reader.finish();
}

}  // namespace spindrift::language
