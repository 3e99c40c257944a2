#include "core/subprocess.h"

#include <utility>

#include "core/error.h"
#include "core/system.h"
#include "core/text.h"

namespace spindrift {

Subprocess::Subprocess(std::vector<std::string> words) : name_(words.front()) {
  try {
    child_ = Child::start(std::move(words));
  } catch (const std::system_error& error) {
    const bool is_absent = error.code() == std::errc::no_such_file_or_directory;
    throw Error("cannot start {}: {}", name_,
                is_absent ? "it is not installed" : error.code().message());
  }
}

void Subprocess::write(std::span<const std::byte> bytes) {
  if (child_ && child_->send(bytes)) return;
  finish();
  throw Error("{} stopped early", name_);
}

void Subprocess::finish() {
  if (!child_) throw Error("{} has stopped", name_);
  if (!std::exchange(child_, nullptr)->wait(messages_))
    throw Error("{} failed: {}", name_, printable(trim(split(messages_, '\n').front())));
}

std::vector<std::string> words_from(const char* variable, std::string_view otherwise) {
  const std::string value = environment(variable);
  std::vector<std::string> words(1);
  for (bool is_quoted = false; const char c : trim(value).empty() ? otherwise : value) {
    if (c == '"') {
      is_quoted = !is_quoted;
    } else if (c == ' ' && !is_quoted) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  std::erase(words, "");
  return words;
}

// Backslashes count as themselves, except before a quote, where each needs another.
std::string quoted_for_windows(std::span<const std::string> words) {
  std::string line;
  for (const std::string& word : words) {
    line += line.empty() ? "\"" : " \"";
    std::size_t backslashes = 0;
    for (const char c : word) {
      if (c == '"') line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line.append(backslashes, '\\') += '"';
  }
  return line;
}

void open_in_editor(const std::filesystem::path& path) {
  const std::filesystem::path file = std::filesystem::absolute(path);
  if (!start_editor(words_from("VISUAL", ""), file))
    throw Error("cannot start an editor; open {} in yours, or set VISUAL",
                printable(file.string()));
}

}  // namespace spindrift
