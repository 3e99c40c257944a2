#include "language/tokens.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/error.h"
#include "core/text.h"

namespace spindrift {
namespace {

// Drivers' compilers recurse at each bracket, on this process's stack.
constexpr std::size_t deepest_nesting = 64;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

class Splitter {
 public:
  Splitter(std::string_view text, std::string_view path) : rest_(text), path_(path) {}

  std::vector<Token> run() {
    take("\xEF\xBB\xBF");
    for (skip_space(); !rest_.empty(); skip_space()) {
      if (is_digit(rest_[0]) || (rest_[0] == '.' && rest_.size() > 1 && is_digit(rest_[1]))) {
        add(Token::Kind::number, number_length());
      } else if (is_in_word(rest_[0])) {
        add(Token::Kind::word, std::ranges::find_if_not(rest_, is_in_word) - rest_.begin());
      } else if (std::string_view("!#%&()*+,-./:;<=>?[]^{|}~").find(rest_[0]) !=
                 std::string_view::npos) {
        in_directive_ |= starts_line_ && rest_[0] == '#';
        pair_bracket(rest_[0]);
        add(Token::Kind::sign, 1);
      } else {
        refuse_character();
      }
    }
    in_directive_ = false;
    add(Token::Kind::end, 0);
    return std::move(tokens_);
  }

 private:
  bool take(std::string_view start) {
    const bool found = rest_.starts_with(start);
    if (found) rest_.remove_prefix(start.size());
    return found;
  }

  bool take_blank() { return take(" ") || take("\t") || take("\f") || take("\u00A0"); }

  bool take_line_end() {
    const bool found = take("\r\n") || take("\n") || take("\r");
    if (found) ++line_;
    return found;
  }

  void skip_space() {
    while (true) {
      if (take_line_end()) {
        space_ += '\n';
        in_directive_ = false;
        starts_line_ = true;
      } else if (take("\\")) {
        while (take_blank()) {
        }
        if (!take_line_end()) fail_at(path_, line_, "a backslash must end its line");
        space_ += "\\\n";
      } else if (take("//")) {
        const std::string_view comment = rest_.substr(0, rest_.find_first_of("\r\n"));
        if (!starts_line_) tokens_.back().remark = printable(trim(comment));
        take(comment);
      } else if (take("/*")) {
        skip_block_comment();
      } else if (take_blank()) {
        space_ += ' ';
      } else {
        return;
      }
    }
  }

  void skip_block_comment() {
    const int opened = line_;
    for (space_ += ' '; !take("*/");) {
      if (rest_.empty()) fail_at(path_, opened, "this comment is never closed");
      if (take_line_end()) {
        space_ += in_directive_ ? "\\\n" : "\n";
      } else {
        rest_.remove_prefix(1);
      }
    }
  }

  [[nodiscard]] std::size_t number_length() const {
    const bool hexadecimal = lowercase(rest_.substr(0, 2)) == "0x";
    std::size_t length = 1;
    for (; length < rest_.size(); ++length) {
      const char c = rest_[length];
      const bool exponents_sign =
          (c == '+' || c == '-') && (rest_[length - 1] | 0x20) == 'e' && !hexadecimal;
      if (!is_in_word(c) && c != '.' && !exponents_sign) break;
    }
    return length;
  }

  [[noreturn]] void refuse_character() const {
    if (rest_[0] == '"' || rest_[0] == '\'') {
      fail_at(path_, line_, "a kernel has no strings, and includes no other file");
    }
    if (rest_.contains('\0')) fail_at(path_, line_, "this is not UTF-8 text");
    fail_at(path_, line_, "this line has a character that only a comment may hold");
  }

  // A macro's brackets need not balance, so they are kept apart from the code's.
  void pair_bracket(char sign) {
    const std::size_t index = std::string_view("()[]{}").find(sign);
    if (index == std::string_view::npos) return;
    std::vector<std::size_t>& open = open_brackets_[{index / 2, in_directive_}];
    if (index % 2 == 0) {
      if (open.size() == deepest_nesting)
        fail_at(path_, line_, formatted("brackets are over {} deep here", deepest_nesting));
      open.push_back(tokens_.size());
    } else if (!open.empty()) {
      tokens_[open.back()].closed_at = tokens_.size();
      open.pop_back();
    }
  }

  void add(Token::Kind kind, std::size_t length) {
    tokens_.push_back({.kind = kind,
                       .text = std::string(rest_.substr(0, length)),
                       .line = line_,
                       .before = std::exchange(space_, {}),
                       .in_directive = in_directive_,
                       .starts_line = std::exchange(starts_line_, false)});
    rest_.remove_prefix(length);
  }

  std::string_view rest_, path_;
  std::vector<Token> tokens_;
  std::map<std::pair<std::size_t, bool>, std::vector<std::size_t>> open_brackets_;
  std::string space_;
  int line_ = 1;
  bool starts_line_ = true, in_directive_ = false;
};

}  // namespace

bool is_in_word(char c) {
  return c == '_' || is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

bool Token::is_among(std::string_view words) const {
  return std::ranges::count(split(words, ' '), text) > 0;
}

std::vector<Token> tokens_of(std::string_view text, std::string_view path) {
  return Splitter(text, path).run();
}

void fail_at(std::string_view path, int line, std::string_view cause) {
  throw InputError("{}:{}: {}", printable(path), line, cause);
}

}  // namespace spindrift
