#include "language/macros.h"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "language/mistakes.h"
#include "language/tokens.h"

namespace spindrift::language {
namespace {

using Words = std::vector<std::string_view>;

constexpr std::size_t most_words = 1 << 21, longest_condition = 4096;
constexpr int deepest_macros = 200;

// Takes the next line off the text, with those that a backslash or a comment joins to it.
Words take_line(std::string_view& text, int& line) {
  Words words;
  for (bool is_remark = false; !text.empty();) {
    std::size_t length = token_length(text);
    if (text.starts_with("\\\n")) {
      length = 2;
    } else if (is_remark || text.starts_with("//")) {
      is_remark = true;
    } else if (text.starts_with("/*")) {
      length = std::min(text.find("*/", 2), text.size() - 2) + 2;
    } else if (text[0] != ' ' && text[0] != '\n') {
      length = text.starts_with("##") ? 2 : length;
      words.push_back(text.substr(0, length));
    }
    const std::string_view taken = text.substr(0, length);
    text.remove_prefix(length);
    line += static_cast<int>(std::ranges::count(taken, '\n'));
    if (taken == "\n") break;
  }
  return words;
}

class MacroTrial {
 public:
  void run(std::string_view text) {
    for (int next = 1; !text.empty();) {
      const int first = next;
      const Words words = take_line(text, next);
      if (words.empty()) continue;
      const bool is_directive = words[0] == "#";
      // A call may run over several lines.
      const bool is_whole = code_.empty() || (open_brackets_ <= 0 && words[0] != "(" &&
                                              !macros_.contains(code_.back()));
      if (is_directive || is_whole) finish_code(first);
      if (is_directive) {
        follow(std::span(words).subspan(1));
        continue;
      }
      code_.insert(code_.end(), words.begin(), words.end());
      open_brackets_ += std::ranges::count(words, "(") - std::ranges::count(words, ")");
    }
    finish_code(0);
  }

 private:
  struct Definition {
    std::map<std::string_view, std::size_t> parameters;
    Words body;
  };
  struct Macro {
    std::vector<Definition> definitions;
    bool takes_arguments = false, is_open = false;
  };
  struct Argument {
    Words given, expanded;
  };

  void finish_code(int next_line) {
    expanded(std::exchange(code_, {}), 0);
    open_brackets_ = 0;
    line_ = next_line;
  }

  void follow(std::span<const std::string_view> directive) {
    if (directive.empty()) return;
    const std::string_view what = directive[0];
    conditions_ += what.starts_with("if") ? 1 : what == "endif" ? -1 : 0;
    if (directive.size() < 2) return;
    if (what == "define") define(directive[1], directive.subspan(2));
    if (what == "undef" && conditions_ == 0) macros_.erase(directive[1]);
    if ((what == "if" || what == "elif") && expanded(directive, 0).size() > longest_condition)
      throw Mistake(line_, "with its macros written out, this condition is too long");
  }

  void define(std::string_view name, std::span<const std::string_view> rest) {
    Macro& macro = macros_[name];
    Definition& definition = macro.definitions.emplace_back();
    auto word = rest.begin();
    if (word != rest.end() && *word == "(" && word->begin() == name.end()) {
      macro.takes_arguments = true;
      for (std::size_t index = 0; ++word != rest.end() && *word != ")";) {
        if (*word != ",") definition.parameters[*word] = index++;
      }
      if (word != rest.end()) ++word;
    }
    definition.body.assign(word, rest.end());
  }

  void spend(std::size_t words) {
    spent_ += words;
    if (spent_ > most_words)
      throw Mistake(line_, "with its macros written out, the file is too long");
  }

  // A macro's result is read again, and within that its own name stands for itself.
  Words expanded(std::span<const std::string_view> words, int depth) {
    if (depth > deepest_macros)
      throw Mistake(line_, "macros are over {} deep here", deepest_macros);
    Words done;
    Words pending(words.rbegin(), words.rend());
    std::vector<std::pair<Macro*, std::size_t>> open;  // With how much is pending after each.
    const auto close_beyond = [&](std::size_t left) {
      for (; !open.empty() && open.back().second >= left; open.pop_back())
        open.back().first->is_open = false;
    };
    for (; !pending.empty(); close_beyond(pending.size())) {
      const auto found = macros_.find(pending.back());
      done.push_back(pending.back());
      pending.pop_back();
      if (found == macros_.end() || found->second.is_open) continue;
      Macro& macro = found->second;
      const bool is_called = macro.takes_arguments && !pending.empty() && pending.back() == "(";
      if (macro.takes_arguments && !is_called && macro.definitions.size() == 1) continue;
      done.pop_back();
      const Words result =
          substituted(macro, is_called ? take_arguments(pending, depth) : std::vector<Argument>());
      close_beyond(pending.size() + 1);
      macro.is_open = true;
      open.emplace_back(&macro, pending.size());
      pending.insert(pending.end(), result.rbegin(), result.rend());
    }
    return done;
  }

  std::vector<Argument> take_arguments(Words& pending, int depth) {
    std::vector<Argument> arguments(1);
    for (int brackets = 0; !pending.empty();) {
      const std::string_view word = pending.back();
      pending.pop_back();
      spend(1);
      if (word == ")" && --brackets == 0) break;
      if (word == "(" && ++brackets == 1) continue;
      if (word == "," && brackets == 1) {
        arguments.emplace_back();
      } else {
        arguments.back().given.push_back(word);
      }
    }
    for (Argument& argument : arguments) argument.expanded = expanded(argument.given, depth + 1);
    return arguments;
  }

  Words substituted(const Macro& macro, std::span<const Argument> arguments) {
    Words result;
    spend(macro.definitions.size());
    for (const auto& [parameters, body] : macro.definitions) {
      for (std::size_t i = 0; i < body.size(); ++i) {
        if (body[i] == "##") continue;
        const bool is_pasted = i > 0 && body[i - 1] == "##";
        const bool is_raw = is_pasted || (i + 1 < body.size() && body[i + 1] == "##");
        std::span<const std::string_view> part(&body[i], 1);
        if (const auto own = parameters.find(body[i]);
            own != parameters.end() && own->second < arguments.size())
          part = is_raw ? arguments[own->second].given : arguments[own->second].expanded;
        spend(part.size() + 1);
        if (is_pasted && !result.empty() && !part.empty()) {
          spend(result.back().size() + part.front().size());
          result.back() = pasted_.emplace_back(result.back()).append(part.front());
          part = part.subspan(1);
        }
        result.insert(result.end(), part.begin(), part.end());
      }
    }
    return result;
  }

  std::map<std::string_view, Macro> macros_;
  std::deque<std::string> pasted_;
  Words code_;  // What has been read and not yet expanded. It starts on `line_`.
  std::ptrdiff_t open_brackets_ = 0;
  int line_ = 0, conditions_ = 0;
  std::size_t spent_ = 0;
};

}  // namespace

void require_modest_macros(std::string_view text) {
  if (text.contains('#')) MacroTrial().run(text);
}

}  // namespace spindrift::language
