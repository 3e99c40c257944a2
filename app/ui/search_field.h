// A box to type words in, and the test of whether something has them all.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace spindrift::ui {

class SearchField {
 public:
  // Returns whether the words have changed.
  bool draw(const char* hint, float width);
  // The next `draw` gives it the keyboard.
  void focus() { wants_focus_ = true; }
  [[nodiscard]] bool was_entered() const { return was_entered_; }

  [[nodiscard]] bool is_empty() const { return words_.empty(); }
  // In any order and any letter case.
  [[nodiscard]] bool matches(std::string_view text) const;

 private:
  std::string typed_;
  std::vector<std::string> words_;
  bool wants_focus_ = false, was_entered_ = false;
};

}  // namespace spindrift::ui
