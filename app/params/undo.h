// Undo and redo, over whole snapshots of anything comparable.
#pragma once

#include <deque>
#include <utility>

namespace spindrift {

template <class State>
class UndoHistory {
 public:
  static constexpr std::size_t depth = 500;

  explicit UndoHistory(State first) : states_{std::move(first)} {}

  // Makes `state` a step of its own, unless nothing has changed. What was undone is dropped.
  void commit(const State& state) {
    if (state == current()) return;
    states_.erase(states_.begin() + static_cast<std::ptrdiff_t>(position_) + 1, states_.end());
    states_.push_back(state);
    if (states_.size() > depth + 1) states_.pop_front();
    position_ = states_.size() - 1;
  }

  // Changes the current step without adding one.
  void amend(const State& state) { states_[position_] = state; }

  [[nodiscard]] const State& current() const { return states_[position_]; }
  [[nodiscard]] bool can_undo() const { return position_ > 0; }
  [[nodiscard]] bool can_redo() const { return position_ + 1 < states_.size(); }

  const State& undo() { return states_[can_undo() ? --position_ : position_]; }
  const State& redo() { return states_[can_redo() ? ++position_ : position_]; }

 private:
  std::deque<State> states_;
  std::size_t position_ = 0;
};

}  // namespace spindrift
