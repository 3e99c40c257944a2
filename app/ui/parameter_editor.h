// The widget for a parameter, made from its description.
#pragma once

#include <functional>
#include <optional>

#include "params/parameter.h"
#include "ui/notices.h"
#include "ui/theme.h"

namespace spindrift::ui {

// One serves every row, since only one is ever being dragged or typed in.
class ParameterEditor {
 public:
  // What only a scene can give a row.
  struct Extras {
    Choices names;                 // For a reference.
    std::function<void()> browse;  // For a path.
    float margin;                  // Left free on the right.
  };

  // Draws a label, a control, and a button that goes back to `original`. Returns any new value.
  std::optional<Value> row(const Parameter& parameter, const Value& value, const Value& original,
                           Notices& notices, const Extras& extras = {});

 private:
  std::optional<double> number(const Parameter& parameter, double value, float width,
                               Notices& notices);
  std::optional<double> slider(const Parameter& parameter, double value, float width);
  std::optional<Value> words(const Parameter& parameter, const Value& value, float width,
                             Notices& notices, const Extras& extras);
  void start_typing(ImGuiID id, std::string text);
  std::optional<Value> text_field(const Parameter& parameter, float width, Notices& notices);

  double dragged_ = 0;  // The slider's position before it is rounded.
  ImGuiID typing_in_ = 0;
  int frames_typing_ = 0;
  std::string typed_;
};

}  // namespace spindrift::ui
