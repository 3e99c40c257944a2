// The widget for a parameter, made from its description.
#pragma once

#include <optional>

#include "params/parameter.h"
#include "ui/notices.h"
#include "ui/theme.h"

namespace spindrift::ui {

// One serves every row, since only one is ever being dragged or typed in.
class ParameterEditor {
 public:
  // Draws a label, a control, and a button that goes back to `original`. Returns any new value.
  std::optional<Value> row(const Parameter& parameter, const Value& value, const Value& original,
                           Notices& notices);

 private:
  std::optional<double> number(const Parameter& parameter, double value, float width,
                               Notices& notices);
  std::optional<double> slider(const Parameter& parameter, double value, float width);
  std::optional<double> text_field(const Parameter& parameter, float width, Notices& notices);

  double dragged_ = 0;  // The slider's position before it is rounded.
  ImGuiID typing_in_ = 0;
  int frames_typing_ = 0;
  std::string typed_;
};

}  // namespace spindrift::ui
