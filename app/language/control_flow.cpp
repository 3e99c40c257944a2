#include "language/control_flow.h"

#include <algorithm>

#include "language/counted_loops.h"
#include "language/mistakes.h"

namespace spindrift::language {
namespace {

using Statements = std::span<const Statement>;

Effects effects_of(Statements statements) {
  Effects all;
  for (const Statement& each : statements) all += each.effects;
  return all;
}

// The test of whether a `switch` on `value` goes to that label.
std::string leads_to(const Statement& choice, Id label, std::string_view value) {
  const std::vector<std::uint32_t>& operands = choice.instruction.operands;
  const bool is_default = operands[1] == label;
  std::vector<std::string> tests;
  for (std::size_t i = 2; i < operands.size(); i += 2) {
    if ((operands[i + 1] == label) != is_default)
      tests.push_back(formatted("{} == {}u", value, operands[i]));
  }
  return formatted("{}({})", is_default ? "!" : "", tests.empty() ? "false" : join(tests, " || "));
}

class FlowWriter {
 public:
  FlowWriter(Code& code, const Steps& steps) : code_(code), steps_(steps) {}
  virtual ~FlowWriter() = default;
  virtual void write_all(Statements statements) = 0;

 protected:
  void write(const Statement& statement) {
    using enum Statement::Form;
    code_.move_to(statement.instruction.line);
    switch (statement.form) {
      case step: return steps_.write(statement);
      case branch:
        return write_branch(statement, steps_.text_of(statement.instruction.operands[0]));
      case choice:
        return write_choice(statement, steps_.text_of(statement.instruction.operands[0]));
      case loop: return write_loop(statement);
      default: return write_jump(statement);
    }
  }

  // Returns the name of the count of its turns.
  std::string open_loop(const Statement& loop) {
    const std::string turn = code_.new_name("turn");
    code_.say("for (uint {0} = 0u; {1}; ++{0}) {{", turn,
              loop.turns < 0 ? "" : formatted("{} < {}u", turn, loop.turns));
    return turn;
  }

  // Whether an item has no fuel for this turn.
  static std::string is_spent(const Statement& loop, const std::string& turn) {
    const int line = loop.instruction.line;
    return formatted("IS_SPENT(on, {}u, {}, {}u)", std::min<std::int64_t>(loop.turn_cost, 1 << 27),
                     turn, line < first_added_line ? line : 0);
  }

  static Statements body_of(const Statement& loop) {
    return std::span(loop.parts[0]).subspan(loop.turns < 0 ? 0 : counter_test_length);
  }

  Code& code_;
  const Steps& steps_;

 private:
  virtual void write_branch(const Statement& branch, const std::string& test) = 0;
  virtual void write_choice(const Statement& choice, const std::string& value) = 0;
  virtual void write_loop(const Statement& loop) = 0;
  virtual void write_jump(const Statement& jump) = 0;
};

class DirectWriter final : public FlowWriter {
 public:
  using FlowWriter::FlowWriter;

  void write_all(Statements statements) override {
    for (const Statement& each : statements) write(each);
  }

 private:
  void write_block(Statements statements) {
    code_.say("{{");
    write_all(statements);
    code_.say("}}");
  }

  void write_branch(const Statement& branch, const std::string& test) override {
    code_.say("if (any_lane({}))", test);
    write_block(branch.parts[0]);
    if (branch.parts[1].empty()) return;
    code_.say("else");
    write_block(branch.parts[1]);
  }

  // Mesa's compiler loses a `continue` in a `switch` within another. So this is a loop of one turn,
  // which a `continue` first leaves.
  void write_choice(const Statement& choice, const std::string& value) override {
    const std::string outer = std::exchange(goes_round_, code_.new_name("goes_round"));
    const std::string is_in = code_.new_name("is_in");
    code_.say("bool {} = false, {} = false; for (;;) {{", goes_round_, is_in);
    for (std::size_t i = 0; i < choice.parts.size(); ++i) {
      code_.say("{0} = {0} || {1}; if ({0})", is_in, leads_to(choice, choice.labels[i], value));
      write_block(choice.parts[i]);
    }
    code_.say("break; }}");
    const std::string own = std::exchange(goes_round_, outer);
    if ((choice.effects.jumps & Effects::continues) == 0) return;
    code_.say("if ({}) {{", own);
    write_continue();
    code_.say("}}");
  }

  void write_loop(const Statement& loop) override {
    const Statements outer = std::exchange(before_next_turn_, loop.parts[1]);
    const std::string outer_flag = std::exchange(goes_round_, "");
    const std::string turn = open_loop(loop);
    if (loop.turns < 0) code_.say("if (any_lane({})) break;", is_spent(loop, turn));
    write_block(body_of(loop));
    write_block(before_next_turn_);
    code_.say("}}");
    before_next_turn_ = outer;
    goes_round_ = outer_flag;
  }

  // Each gets a copy of what it goes on to.
  void write_continue() {
    if (!goes_round_.empty()) return code_.say("{} = true; break;", goes_round_);
    write_block(before_next_turn_);
    code_.say("continue;");
  }

  void write_jump(const Statement& jump) override {
    if (jump.form == Statement::Form::go_round) return write_continue();
    if (jump.form == Statement::Form::leave) return code_.say("break;");
    code_.say("return {};", steps_.keep_result(jump.instruction));
  }

  Statements before_next_turn_;
  std::string goes_round_;  // The flag of the `switch` that this is in, if no loop is nearer.
};

// An item that jumps is turned off, and is noted in the mask of the place that it goes on from.
class MaskedWriter final : public FlowWriter {
 public:
  using FlowWriter::FlowWriter;

  // No value is in use across a jump, so what lies between two can have a scope of its own.
  void write_all(Statements statements) override {
    bool may_be_off = false;
    while (!statements.empty()) {
      const auto jump = std::ranges::find_if(
          statements, [](const Statement& each) { return each.effects.jumps != 0; });
      const Statements run(statements.begin(), jump == statements.end() ? jump : jump + 1);
      if (std::exchange(may_be_off, true)) guard(run);
      code_.say("{{");
      for (const Statement& each : run) write(each);
      code_.say("}}");
      statements = statements.subspan(run.size());
    }
  }

 private:
  // Skips the block that follows if no item is on, unless asking would cost more.
  void guard(Statements statements) {
    const Effects effects = effects_of(statements);
    if (effects.cost > 8)
      code_.say("if ({}(on))", effects.has_derivative ? "IN_STEP" : "MAY_BE_ON");
  }

  void write_guarded(Statements statements) {
    guard(statements);
    code_.say("{{");
    write_all(statements);
    code_.say("}}");
  }

  std::string mask(std::string_view value) {
    const std::string name = code_.new_name("mask");
    code_.say("Bool {} = {};", name, value);
    return name;
  }

  void write_branch(const Statement& branch, const std::string& test) override {
    const std::string before = mask("on");
    code_.say("on = {} && {};", before, test);
    write_guarded(branch.parts[0]);
    const std::string after = mask("on");
    code_.say("on = {} && !{};", before, test);
    write_guarded(branch.parts[1]);
    code_.say("on = {};", branch.effects.jumps != 0 ? "on || " + after : before);
  }

  void write_choice(const Statement& choice, const std::string& value) override {
    const std::string before = mask("on");
    // Without a `default`, the other values go straight to the end.
    const Id others = choice.instruction.operands[1];
    const std::string outer =
        std::exchange(broken_, mask(std::ranges::contains(choice.labels, others)
                                        ? "Bool(false)"
                                        : "on && " + leads_to(choice, others, value)));
    code_.say("on = Bool(false);");
    for (std::size_t i = 0; i < choice.parts.size(); ++i) {
      code_.say("on = on || ({} && {});", before, leads_to(choice, choice.labels[i], value));
      write_guarded(choice.parts[i]);
    }
    code_.say("on = {};", choice.effects.jumps != 0 ? "on || " + broken_ : before);
    broken_ = outer;
  }

  void write_loop(const Statement& loop) override {
    const std::string before = mask("on");
    const std::string outer_broken = std::exchange(broken_, mask("Bool(false)"));
    const std::string turn = open_loop(loop);
    const std::string outer_continued = std::exchange(continued_, mask("Bool(false)"));
    if (loop.turns < 0) {
      const std::string spent = mask(is_spent(loop, turn));
      code_.say("{0} = {0} || {1}; on = on && !{1};", broken_, spent);
    }
    write_all(body_of(loop));
    code_.say("on = on || {};", continued_);
    write_all(loop.parts[1]);
    const bool may_thin =
        loop.turns < 0 || (effects_of(body_of(loop)).jumps & ~Effects::continues) != 0;
    if (may_thin)
      code_.say("if (!{}(on)) break;", loop.effects.has_derivative ? "ANY_IN_STEP" : "any_lane");
    code_.say("}} on = {};", loop.effects.jumps != 0 ? "on || " + broken_ : before);
    broken_ = outer_broken;
    continued_ = outer_continued;
  }

  void write_jump(const Statement& jump) override {
    if (jump.form == Statement::Form::finish) {
      steps_.keep_result(jump.instruction);
    } else {
      code_.say("{0} = {0} || on;", jump.form == Statement::Form::leave ? broken_ : continued_);
    }
    code_.say("on = Bool(false);");
  }

  std::string broken_, continued_;
};

}  // namespace

void write_statements(Code& code, Flow flow, const Steps& steps, const Sequence& statements) {
  if (flow == Flow::direct) return DirectWriter(code, steps).write_all(statements);
  MaskedWriter(code, steps).write_all(statements);
}

}  // namespace spindrift::language
