#include "compute/gl/rewrite.h"

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "core/text.h"

namespace spindrift::gl {
namespace {

constexpr auto none = std::string_view::npos;
constexpr std::string_view function_keyword = "\nFUNCTION ";

// The first of `characters` that is in neither a comment nor brackets of any kind.
std::size_t find_outside(std::string_view code, std::string_view characters) {
  int depth = 0;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (depth == 0 && characters.find(code[i]) != none) return i;
    if (code.substr(i, 2) == "//") i = std::min(code.find('\n', i), code.size() - 1);
    if (code[i] == '(' || code[i] == '{') ++depth;
    if (code[i] == ')' || code[i] == '}') --depth;
  }
  return none;
}

// The length of the first statement, or of the first branch of an if-else.
std::size_t statement_length(std::string_view code) {
  const std::size_t end = find_outside(code, ";{");
  if (end == none) return code.size();
  return code[end] == ';' ? end + 1 : end + 2 + find_outside(code.substr(end + 1), "}");
}

std::string_view after_comments(std::string_view code) {
  code = trim(code);
  while (code.starts_with("//")) code = trim(code.substr(std::min(code.find('\n'), code.size())));
  return code;
}

// Where the `return` is, if the statement ends by returning whenever it runs its body.
std::size_t final_return(std::string_view statement) {
  const std::size_t brace = find_outside(statement, "{");
  std::size_t last = brace == none ? 0 : brace + 1;
  for (std::size_t next = last; brace != none && after_comments(statement.substr(next)) != "}";) {
    last = next;
    next += statement_length(statement.substr(next, statement.size() - next - 1));
  }
  const std::string_view start = after_comments(statement.substr(last));
  const std::size_t at = start.data() - statement.data();
  if (start.starts_with("return ")) return at;
  return brace == none && start.starts_with("if ") ? statement.find("return ", at) : none;
}

bool has_return(std::string_view code) {
  return std::ranges::any_of(split(code, '\n'), [](std::string_view line) {
    return line.substr(0, line.find("//")).contains("return ");
  });
}

// The names in its READABLE and WRITABLE parameters.
std::vector<std::string_view> buffers_taken_by(std::string_view function) {
  std::vector<std::string_view> names;
  function = function.substr(0, function.find('{'));
  for (std::size_t at = 0; (at = function.find("ABLE(", at)) != none;) {
    at = function.find(',', at) + 1;
    names.push_back(trim(function.substr(at, function.find(')', at) - at)));
  }
  return names;
}

std::string rewrite_body(std::string_view body) {
  std::string result;
  std::size_t open_elses = 0;
  while (!body.empty()) {
    const std::string_view statement = body.substr(0, statement_length(body));
    body.remove_prefix(statement.size());
    const bool is_if =
        after_comments(statement).starts_with("if ") && !after_comments(body).starts_with("else");
    const std::size_t at =
        is_if || after_comments(statement).starts_with("return ") ? final_return(statement) : none;
    // Left as it is, another `return` would skip the precise variable, and so might not be exact.
    if (has_return(statement.substr(0, at))) {
      throw Error(
          "a FUNCTION may return only at its end, or at the end of an `if` without an `else`: {}",
          printable(after_comments(statement)));
    }
    if (at == none) {
      result += statement;
      continue;
    }
    result += formatted("{}returned ={}{}", statement.substr(0, at), statement.substr(at + 6),
                        is_if ? " else {" : "");
    open_elses += is_if ? 1 : 0;
  }
  return result.append(open_elses, '}');
}

}  // namespace

std::string with_buffers_declared(std::string_view source) {
  const std::size_t kernel = source.find("\nKERNEL(");
  if (kernel == none) throw Error("a kernel needs a KERNEL at the start of a line");
  const std::size_t first = source.find(',', kernel);
  const std::string_view buffers =
      source.substr(first + 1, find_outside(source.substr(first + 1), ")"));
  std::string declarations;
  for (int slot = 0; const char character : buffers) {
    declarations += character == '\n' ? ' ' : character;
    if (character == '(') append(declarations, "{}, ", slot++);
  }
  // A function may take a buffer that this kernel lacks, and must then go.
  std::string result;
  bool declared = false;
  std::string_view head = source.substr(0, kernel);
  for (std::size_t at = 0;
       (at = std::min(head.find(function_keyword), head.find("\nPLAIN_FUNCTION "))) != none;) {
    const std::size_t open = head.find('{', at) + 1;
    const std::string_view function =
        head.substr(at, open + find_outside(head.substr(open), "}") + 1 - at);
    const std::vector<std::string_view> taken = buffers_taken_by(function);
    result += head.substr(0, at);
    if (!taken.empty() && !std::exchange(declared, true)) result += '\n' + declarations;
    const auto is_there = [&](std::string_view name) {
      return buffers.contains(formatted(" {})", name));
    };
    if (std::ranges::all_of(taken, is_there)) result += function;
    head.remove_prefix(at + function.size());
  }
  return formatted("{}{}\n{}{}{}", result, head, declared ? "" : declarations,
                   source.substr(kernel, first - kernel),
                   source.substr(first + 1 + buffers.size()));
}

std::string with_single_exits(std::string_view source) {
  constexpr std::string_view keyword = function_keyword;
  std::string result;
  for (std::size_t at = source.find(keyword); at != none; at = source.find(keyword)) {
    const std::string_view type = source.substr(
        at + keyword.size(), source.find(' ', at + keyword.size()) - at - keyword.size());
    const std::size_t open = source.find('{', at) + 1;
    const std::string_view body = source.substr(open, find_outside(source.substr(open), "}"));
    result += source.substr(0, open);
    result += type == "void" ? std::string(body)
                             : formatted(" precise {} returned;{} return returned; ", type,
                                         rewrite_body(body));
    source.remove_prefix(open + body.size());
  }
  return result.append(source);
}

std::string with_loops_unrolled(std::string_view source) {
  std::string result;
  while (true) {
    // In code a loop is indented; in the macro that defines one, it is not.
    const std::size_t at = std::min(
        {source.find("  REPEAT("), source.find("  LONG_REPEAT("), source.find("  EACH_AXIS(")});
    if (at == none) return result.append(source);
    result += source.substr(0, at);
    const bool each_axis = source[at + 2] == 'E';
    source.remove_prefix(source.find('(', at) + 1);
    const std::size_t close = find_outside(source, ")");
    std::vector<std::string_view> header = split(source.substr(0, close), ',');
    if (each_axis) header.insert(header.end(), {"0", "DIMENSIONS"});
    if (header.size() != 3)
      throw Error("a REPEAT takes a name and two bounds: {}", printable(source.substr(0, close)));
    source.remove_prefix(close + 1);
    const std::size_t length = statement_length(source);
    const std::string body = with_loops_unrolled(source.substr(0, length));
    source.remove_prefix(length);

    // Only the preprocessor knows the count, so it is left to drop the turns beyond it.
    const int most_turns = each_axis || trim(header.at(2)) == "4" ? 4 : 32;
    for (int turn = 0; turn < most_turns; ++turn) {
      result += formatted("\n#if {1} + {0} < ({2})\n{{ const int {3} = {1} + {0}; {4} }}\n#endif\n",
                          turn, header[1], header[2], header[0], body);
    }
    result += formatted("#if {1} + {0} < ({2})\n#error a REPEAT has too many turns\n#endif\n",
                        most_turns, header[1], header[2]);
  }
}

}  // namespace spindrift::gl
