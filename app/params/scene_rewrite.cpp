// Saves a scene over the text that it came from, changing only the values that differ.

#include <algorithm>
#include <ranges>

#include "core/error.h"
#include "core/text.h"
#include "params/scene_entries.h"
#include "params/scene_file.h"

namespace spindrift {
namespace {

constexpr std::string_view source = "the scene";

// Every value that a text stands for, whether it is written there or left at its default.
SceneEntries meaning_of(std::string_view text, const Schema& schema, const Path& folder) {
  return read_entries(format_scene(parse_scene(text, source, std::array{&schema}, folder), folder),
                      source);
}

class Rewrite {
 public:
  explicit Rewrite(std::string_view text)
      : newline_(text.contains("\r\n") ? "\r\n" : "\n"),
        text_(text.ends_with('\n') ? text : std::string(text) + newline_),
        entries_(read_entries(text_, source)) {}

  [[nodiscard]] const SceneEntries& entries() const { return entries_; }

  // A comment after it stays.
  void remove(const SceneEntry& entry) {
    const std::size_t rest = text_.find_first_not_of(" \t\r", entry.end);
    edits_.push_back({line_start(entry.begin), text_[rest] == '\n' ? rest + 1 : rest, ""});
  }

  void set(const std::string& key, std::string_view value) {
    if (const auto found = entries_.find(key); found != entries_.end()) {
      edits_.push_back({found->second.begin, found->second.end, std::string(value)});
      return;
    }
    const std::string section = key.substr(0, key.find('.'));
    const std::string own = key.substr(section.size() + 1);
    const std::string line =
        formatted("{} = {}{}", own.contains('.') ? toml_string(own) : own, value, newline_);
    if (const SceneEntry* last = last_in(section)) {
      if (key.starts_with(Animation::prefix)) return insert_after(last->end, line);
      // Such as "  noise." of a dotted key.
      const std::string_view before = std::string_view(text_).substr(line_start(last->begin));
      const std::size_t name =
          before.find_last_of(". \t", before.find_last_not_of(" \t", before.find('=') - 1)) + 1;
      return insert_after(last->end, std::string(before.substr(0, name)) + line);
    }
    const std::size_t header = ('\n' + text_).find(formatted("\n[{}]", section));
    if (header != std::string::npos) return insert_after(header, line);
    if (std::exchange(new_section_, section) != section)
      append(added_, "{0}[{1}]{0}", newline_, section);
    added_ += line;
  }

  [[nodiscard]] std::string text() {
    std::ranges::stable_sort(edits_, {},
                             [](const Edit& edit) { return std::pair(edit.begin, edit.end); });
    std::string result;
    std::size_t copied = 0;
    for (const Edit& edit : edits_) {
      if (edit.begin > copied) result.append(text_, copied, edit.begin - copied);
      result += edit.text;
      copied = edit.end;
    }
    return result + text_.substr(copied) + added_;
  }

 private:
  struct Edit {
    std::size_t begin, end;
    std::string text;
  };

  [[nodiscard]] std::size_t line_start(std::size_t at) const { return text_.rfind('\n', at) + 1; }

  void insert_after(std::size_t in_line, std::string line) {
    const std::size_t next = text_.find('\n', in_line) + 1;
    edits_.push_back({next, next, std::move(line)});
  }

  [[nodiscard]] const SceneEntry* last_in(const std::string& section) const {
    const SceneEntry* last = nullptr;
    for (const auto& [key, entry] : entries_) {
      if (key.starts_with(section + '.') && (last == nullptr || entry.end > last->end))
        last = &entry;
    }
    return last;
  }

  std::string newline_, text_;
  SceneEntries entries_;
  std::vector<Edit> edits_;
  std::string new_section_, added_;
};

std::string edited(std::string_view old_text, const std::string& complete, const Schema& schema,
                   const Path& folder) {
  const SceneEntries had = meaning_of(old_text, schema, folder);
  const SceneEntries wanted = read_entries(complete, source);
  Rewrite rewrite(old_text);
  for (const auto& [key, entry] : rewrite.entries()) {
    if (!wanted.contains(key)) rewrite.remove(entry);
  }
  std::vector<std::pair<std::string, SceneEntry>> in_order(wanted.begin(), wanted.end());
  std::ranges::sort(in_order, {}, [](const auto& each) { return each.second.begin; });
  for (const auto& [key, entry] : in_order) {
    if (!had.contains(key) || had.at(key).text != entry.text)
      rewrite.set(key, complete.substr(entry.begin, entry.end - entry.begin));
  }
  return rewrite.text();
}

// Less those that the complete text has anyway.
std::string comments_in(std::string_view text, std::string_view complete) {
  std::string comments;
  for (const std::string_view line : split(text, '\n')) {
    const std::string_view comment = trim(line.substr(std::min(line.find('#'), line.size())));
    if (!complete.contains(comment)) comments += toml_comment(comment) + '\n';
  }
  return comments;
}

}  // namespace

std::string rewrite_scene(std::string_view old_text, const Settings& settings, const Path& folder) {
  const Schema& schema = settings.schema();
  const std::string complete = format_scene(settings, folder);
  try {
    std::string text = edited(old_text, complete, schema, folder);
    const auto value = [](const auto& entry) { return std::tie(entry.first, entry.second.text); };
    if (std::ranges::equal(meaning_of(text, schema, folder), meaning_of(complete, schema, folder),
                           {}, value, value))
      return text;
  } catch (const InputError&) {
    // It is of another scene, or its tables are inline and cannot take another line.
  }
  return comments_in(old_text, complete) + complete;
}

}  // namespace spindrift
