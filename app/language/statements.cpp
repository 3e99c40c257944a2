#include "language/statements.h"

#include <algorithm>

#include "language/mistakes.h"

namespace spindrift::language {
namespace {

using Form = Statement::Form;

// Clang, which is in most OpenCL drivers, takes 256 brackets, and masked code has two for each.
constexpr int deepest_nesting = 110;

// Where a branch may lead, other than onwards.
struct Exits {
  Id end = 0;  // Of the present part.
  Id after_break = 0, after_continue = 0;
  int depth = 0;
};

class Structurer {
 public:
  Structurer(const Module& module, Body& body) : module_(module), body_(body) {}

  Sequence from(Id label, const Exits& exits) {
    Sequence sequence;
    while (label != 0 && label != exits.end) {
      if (label == exits.after_break || label == exits.after_continue) {
        sequence.push_back({label == exits.after_break ? Form::leave : Form::go_round, {}});
        break;
      }
      label = add_block(label, exits, sequence);
    }
    return sequence;
  }

 private:
  // Returns the block that follows, or zero.
  Id add_block(Id label, const Exits& exits, Sequence& sequence) {
    const std::vector<Instruction>& block = module_.blocks.at(label);
    const Instruction& last = block.back();
    if (exits.depth > deepest_nesting)
      throw Mistake(last.line, "branches and loops are over {} deep here", deepest_nesting);
    const Instruction* merge = nullptr;
    for (const Instruction& each : std::span(block).first(block.size() - 1)) {
      if (each.op == spv::OpLoopMerge || each.op == spv::OpSelectionMerge) {
        merge = &each;
      } else {
        sequence.push_back({Form::step, each});
        if (each.op == spv::OpPhi) body_.phis.push_back(each);
      }
    }
    if (last.op == spv::OpBranch) feed_phis(label, last.operands[0], sequence);
    if (last.op == spv::OpBranchConditional) {
      feed_phis(label, last.operands[1], sequence);
      feed_phis(label, last.operands[2], sequence);
    }

    if (merge != nullptr) {
      sequence.push_back(merge->op == spv::OpLoopMerge ? loop(label, *merge, last, exits)
                         : last.op == spv::OpSwitch    ? choice(*merge, last, exits)
                                                       : branch(*merge, last, exits));
      return merge->operands[0];
    }
    if (last.op == spv::OpBranch) return last.operands[0];
    if (last.op == spv::OpBranchConditional) {
      // A loop's own condition.
      sequence.push_back({Form::branch, last, {{}, {{Form::leave, {}}}}});
      return last.operands[1];
    }
    if (last.op != spv::OpUnreachable) sequence.push_back({Form::finish, last});
    return 0;
  }

  void feed_phis(Id from, Id to, Sequence& sequence) const {
    for (const Instruction& phi : module_.blocks.at(to)) {
      for (std::size_t i = 0; phi.op == spv::OpPhi && i < phi.operands.size(); i += 2) {
        if (phi.operands[i + 1] == from)
          sequence.push_back(
              {Form::step, {spv::OpStore, 0, 0, {phi.result, phi.operands[i]}, phi.line}});
      }
    }
  }

  Statement branch(const Instruction& merge, const Instruction& last, const Exits& outer) {
    const Exits inner{merge.operands[0], outer.after_break, outer.after_continue, outer.depth + 1};
    return {Form::branch, last, {from(last.operands[1], inner), from(last.operands[2], inner)}};
  }

  // glslang's header holds nothing but the branch into the loop.
  Statement loop(Id header, const Instruction& merge, const Instruction& last, const Exits& outer) {
    const Id after = merge.operands[0];
    const Id round = merge.operands[1];
    return {Form::loop,
            merge,
            {from(last.operands[0], {round, after, round, outer.depth + 1}),
             from(round, {header, after, 0, outer.depth + 1})}};
  }

  // glslang numbers the labels in the order that they are written, so each runs on into the next.
  Statement choice(const Instruction& merge, const Instruction& last, const Exits& outer) {
    const Id after = merge.operands[0];
    std::set<Id> labels;
    for (std::size_t i = 1; i < last.operands.size(); i += 2) labels.insert(last.operands[i]);
    labels.erase(after);
    Statement result{Form::choice, last, {}, {labels.begin(), labels.end()}};
    for (const Id label : labels) {
      const auto next = labels.upper_bound(label);
      result.parts.push_back(from(
          label, {next != labels.end() ? *next : 0, after, outer.after_continue, outer.depth + 1}));
    }
    return result;
  }

  const Module& module_;
  Body& body_;
};

}  // namespace

Effects& Effects::operator+=(const Effects& next) {
  // Calls can double both at every level.
  constexpr std::int64_t most = std::int64_t{1} << 40;
  jumps |= next.jumps;
  cost = std::min(cost + next.cost, most);
  size = std::min(size + next.size, most);
  has_derivative |= next.has_derivative;
  may_stop |= next.may_stop;
  depth = std::max(depth, next.depth);
  loop_depth = std::max(loop_depth, next.loop_depth);
  return *this;
}

Body body_of(const Module& module, const Function& function) {
  Body body;
  body.statements = Structurer(module, body).from(function.first_block, {});
  return body;
}

}  // namespace spindrift::language
