#include "ui/parameter_editor.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "params/palette.h"
#include "ui/widgets.h"

namespace spindrift::ui {
namespace {

// Lets a logarithmic slider start from zero.
double lift(Range range) { return range.min > 0 ? 0 : 1; }

// A slider's position runs from 0 to 1, except that an unbounded one covers ten units a width,
// and one of magnitudes a factor of 1000.
double position_of(double value, Range range) {
  if (range.scale == Scale::unbounded) return value / 10;
  if (range.scale == Scale::magnitude) return std::log10(value > 0 ? value : 1e-6) / 3;
  if (range.scale == Scale::linear) return (value - range.min) / (range.max - range.min);
  const double lowest = range.min + lift(range);
  return std::log((value + lift(range)) / lowest) / std::log((range.max + lift(range)) / lowest);
}

double value_at(double position, Range range) {
  if (range.scale == Scale::unbounded) return position * 10;
  if (range.scale == Scale::magnitude) return std::pow(1000, position);
  if (range.scale == Scale::linear) return std::lerp(range.min, range.max, position);
  const double lowest = range.min + lift(range);
  return lowest * std::pow((range.max + lift(range)) / lowest, position) - lift(range);
}

// Dragging lands on numbers that a person would have typed: 0.25, not 0.2503; 3M, not 3141592.
double tidy(double value, const Parameter& parameter) {
  const Range range = parameter.range;
  if (parameter.type == Type::integer) {
    const bool coarse = range.scale == Scale::logarithmic;
    const double step = coarse ? std::max(std::exp2(std::floor(std::log2(value)) - 2), 1.0) : 1;
    return std::round(value / step) * step;
  }
  double size = range.scale == Scale::linear ? (range.max - range.min) / 2 : value + lift(range);
  if (range.scale == Scale::unbounded) size = 1;
  if (range.scale == Scale::magnitude) size = value;
  const double steps = std::pow(10, 2 - std::floor(std::log10(size)));
  return std::round(value * steps) / steps + 0.0;  // Adding zero turns -0 into 0.
}

Label shown(double value, const Parameter& parameter) {
  if (parameter.type == Type::real) return Label("{:.4g}", value);
  const auto whole = static_cast<std::int64_t>(value);
  return whole > 16384 ? Label("{}", short_count(whole)) : Label("{}", whole);
}

// Paints over the right-hand part of the last item.
void paint_palette(std::size_t index, float right_margin) {
  if (index + 1 == palette_names().size()) return;
  const Colours& stops = built_in_colours(index);
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const float middle = std::round((low.y + high.y) / 2);
  const auto x_at = [&](std::size_t stop) {
    return std::round(std::lerp(low.x + px(78), high.x - right_margin,
                                static_cast<float>(stop) / static_cast<float>(stops.size() - 1)));
  };
  const auto colour_at = [&](std::size_t stop) {
    return ImGui::ColorConvertFloat4ToU32({stops[stop].r, stops[stop].g, stops[stop].b, 1});
  };
  for (std::size_t i = 1; i < stops.size(); ++i) {
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(
        {x_at(i - 1), middle - px(5)}, {x_at(i), middle + px(5)}, colour_at(i - 1), colour_at(i),
        colour_at(i), colour_at(i - 1));
  }
}

std::optional<std::size_t> drop_down(Choices choices, std::size_t current, float width) {
  const bool palettes = choices.data() == palette_names().data();
  ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5});
  if (ImGui::Button(Label("{}###open", choices[current]).c_str(), {width, 0}))
    ImGui::OpenPopup("list");
  ImGui::PopStyleVar();
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  ImGui::GetWindowDrawList()->AddText({high.x - px(16), low.y + ImGui::GetStyle().FramePadding.y},
                                      colour::label, icon::caret_down);
  if (palettes) paint_palette(current, px(24));

  std::optional<std::size_t> picked;
  if (!ImGui::IsPopupOpen("list")) return picked;
  // Below the button, or above it in the lower part of the screen.
  const bool above = high.y > ImGui::GetIO().DisplaySize.y * 0.6F;
  ImGui::SetNextWindowPos({low.x, above ? low.y - px(2) : high.y + px(2)}, ImGuiCond_Always,
                          {0, above ? 1.0F : 0.0F});
  ImGui::SetNextWindowSize({width, 0});
  if (!ImGui::BeginPopup("list")) return picked;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (ImGui::Selectable(Label("{}", choices[i]).c_str(), i == current)) picked = i;
    if (palettes) paint_palette(i, px(4));
  }
  ImGui::EndPopup();
  return picked;
}

// A few short choices sit side by side; others go in a list.
std::optional<std::size_t> choice(Choices choices, std::size_t current, float width) {
  const auto too_wide = [&](std::string_view name) {
    return ImGui::CalcTextSize(Label("{}", name).c_str()).x + px(8) >
           share_of(width, choices.size());
  };
  if (choices.size() > 3 || std::ranges::any_of(choices, too_wide))
    return drop_down(choices, current, width);
  std::optional<std::size_t> picked;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (i > 0) join_buttons();
    if (toggle_button(choices[i], i == current, share_of(width, choices.size()))) {
      picked = i;
    }
  }
  return picked;
}

std::optional<Value> colour_well(const Value& value, float width) {
  glm::vec3 rgb(value[0], value[1], value[2]);
  if (ImGui::ColorButton("well", {rgb.r, rgb.g, rgb.b, 1}, ImGuiColorEditFlags_NoTooltip,
                         {width, 0}))
    ImGui::OpenPopup("picker");
  if (!ImGui::BeginPopup("picker")) return std::nullopt;
  ImGui::SetNextItemWidth(px(220));
  const bool changed =
      ImGui::ColorPicker3("##colour", &rgb.r,
                          ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                              ImGuiColorEditFlags_DisplayHex);
  ImGui::EndPopup();
  const glm::dvec3 tidied = glm::round(glm::dvec3(rgb) * 1000.0) / 1000.0;
  return changed ? std::optional(Value(tidied.r, tidied.g, tidied.b)) : std::nullopt;
}

// A well for each colour, and buttons for one fewer or one more.
std::optional<Value> colour_wells(const Value& value, float width) {
  Colours stops = parse_colours(value.text).value();
  const Colours before = stops;
  const float each =
      std::max((width - 2 * ImGui::GetFrameHeight()) / static_cast<float>(stops.size()), 1.0F);
  for (glm::vec3& stop : stops) {
    ImGui::PushID(static_cast<int>(&stop - stops.data()));
    if (const auto picked = colour_well({stop.r, stop.g, stop.b}, each))
      stop = {(*picked)[0], (*picked)[1], (*picked)[2]};
    ImGui::PopID();
    ImGui::SameLine(0, 0);
  }
  if (icon_button(icon::minus) && stops.size() > 2) stops.pop_back();
  tooltip("Remove the last colour");
  ImGui::SameLine(0, 0);
  if (icon_button(icon::plus) && stops.size() < most_colours) stops.push_back(stops.back());
  tooltip("Add a colour");
  return stops != before ? std::optional(Value(hex_text(stops))) : std::nullopt;
}

// In the corner of the last item, where it is clear of the number.
void paint_axis(char letter) {
  const ImVec2 low = ImGui::GetItemRectMin();
  ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), 0.75F * ImGui::GetFontSize(),
                                      {low.x + px(3), low.y - px(1)}, colour::accent, &letter,
                                      &letter + 1);
}

}  // namespace

std::optional<Value> ParameterEditor::row(const Parameter& parameter, const Value& value,
                                          const Value& original, Notices& notices,
                                          const Extras& extras) {
  std::optional<Value> edited;
  ImGui::PushID(&parameter);
  const float control_at = px(108);
  ImGui::AlignTextToFramePadding();
  text(parameter.label, colour::label);
  if (ImGui::IsItemHovered()) {
    tooltip(parameter.help, Label("{} takes {}.", parameter.key, parameter.allowed()));
  }
  if (value != original) {
    ImGui::SameLine(control_at - ImGui::GetFrameHeight() - px(2));
    if (icon_button(icon::reset, colour::accent)) edited = original;
    if (ImGui::IsItemHovered()) tooltip(Label("Reset to {}", parameter.format(original)));
  }

  ImGui::SameLine(control_at);
  const float width = free_width() - extras.margin;
  ImGui::BeginGroup();
  if (parameter.type == Type::choice) {
    const auto picked = choice(parameter.choices, static_cast<std::size_t>(value[0]), width);
    if (picked) edited = Value{static_cast<double>(*picked)};
  }
  if (parameter.is_textual()) {
    if (auto typed = words(parameter, value, width, notices, extras)) edited = std::move(typed);
  }
  if (parameter.is_colour) {
    if (auto picked = colour_well(value, width)) edited = std::move(picked);
  }
  for (int i = 0; parameter.is_numeric() && !parameter.is_colour && i < parameter.components; ++i) {
    if (i > 0) join_buttons();
    ImGui::PushID(i);
    const float share = share_of(width, parameter.components);
    if (const auto moved = number(parameter, value.at(i), share, notices)) {
      edited.emplace(value).at(i) = *moved;
    }
    if (!parameter.axes.empty()) paint_axis(parameter.axes.at(i));
    ImGui::PopID();
  }
  ImGui::EndGroup();
  ImGui::PopID();
  return edited;
}

std::optional<double> ParameterEditor::number(const Parameter& parameter, double value, float width,
                                              Notices& notices) {
  const ImGuiID id = ImGui::GetID("slider");
  if (typing_in_ == id)
    return text_field(parameter, width, notices).transform([](const Value& typed) {
      return typed[0];
    });
  const std::optional<double> moved = slider(parameter, value, width);
  // A click that never became a drag asks to type.
  const float drag_squared = ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left];
  if (ImGui::IsItemDeactivated() && drag_squared < px(3) * px(3)) {
    start_typing(id,
                 parameter.type == Type::real ? decimal(value) : shown(value, parameter).c_str());
  }
  return moved;
}

std::optional<double> ParameterEditor::slider(const Parameter& parameter, double value,
                                              float width) {
  const Range range = parameter.range;
  const ImGuiIO& io = ImGui::GetIO();
  ImGui::InvisibleButton("slider", {std::max(width, 1.0F), ImGui::GetFrameHeight()});
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);

  std::optional<double> moved;
  if (ImGui::IsItemActivated()) {
    dragged_ = position_of(value, range);
  } else if (ImGui::IsItemActive() && io.MouseDelta.x != 0) {
    dragged_ += io.MouseDelta.x / width * (io.KeyShift ? 0.1 : 1);
    const double least = range.scale == Scale::magnitude ? 1 / range.max : range.min;
    dragged_ = std::clamp(dragged_, position_of(least, range), position_of(range.max, range));
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(3))) {
      moved = value = tidy(value_at(dragged_, range), parameter);
    }
  }

  ImDrawList& paint = *ImGui::GetWindowDrawList();
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const float rounding = ImGui::GetStyle().FrameRounding;
  paint.AddRectFilled(low, high, lit ? colour::hovered : colour::control, rounding);
  if (range.scale < Scale::unbounded) {
    // A range that spans zero fills from zero.
    const auto x_of = [&](double at) {
      return low.x + width * static_cast<float>(position_of(at, range));
    };
    const auto [left, right] = std::minmax({x_of(std::max(range.min, 0.0)), x_of(value)});
    paint.PushClipRect({left, low.y}, {right, high.y}, true);
    paint.AddRectFilled(low, high, lit ? colour::selected_hovered : colour::selected, rounding);
    paint.PopClipRect();
  }
  const Label label = shown(value, parameter);
  const ImVec2 size = ImGui::CalcTextSize(label.c_str());
  paint.PushClipRect(low, high, true);
  paint.AddText({std::round(low.x + std::max((width - size.x) / 2, px(2))),
                 low.y + ImGui::GetStyle().FramePadding.y},
                colour::text, label.c_str());
  paint.PopClipRect();
  return moved;
}

std::optional<Value> ParameterEditor::words(const Parameter& parameter, const Value& value,
                                            float width, Notices& notices, const Extras& extras) {
  if (parameter.type == Type::colours) return colour_wells(value, width);
  if (parameter.type == Type::reference) {
    std::vector<std::string_view> names{"None"};
    names.insert(names.end(), extras.names.begin(), extras.names.end());
    const std::size_t current =
        std::find(names.begin() + 1, names.end(), value.text) - names.begin();
    return drop_down(names, current % names.size(), width).transform([&](std::size_t picked) {
      return Value(std::string(picked > 0 ? names[picked] : ""));
    });
  }
  const ImGuiID id = ImGui::GetID("words");
  if (typing_in_ == id) return text_field(parameter, width, notices);

  const bool browses = parameter.type == Type::path && extras.browse;
  if (browses) width -= ImGui::GetFrameHeight() + px(3);
  // Painted, since a button would take a ## in the text for the start of its own name.
  if (ImGui::Button("##words", {std::max(width, 1.0F), 0})) start_typing(id, value.text);
  if (!value.text.empty()) tooltip(value.text);
  const std::string label =
      parameter.type == Type::path ? Path(value.text).filename().string() : value.text;
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  ImDrawList& paint = *ImGui::GetWindowDrawList();
  paint.PushClipRect(low, {low.x + width - padding.x, ImGui::GetItemRectMax().y}, true);
  paint.AddText({low.x + padding.x, low.y + padding.y},
                label.empty() ? colour::faint : colour::text,
                label.empty() ? "None" : label.c_str());
  paint.PopClipRect();
  if (!browses) return std::nullopt;
  join_buttons();
  if (icon_button(icon::open)) extras.browse();
  tooltip("Choose a file");
  return std::nullopt;
}

void ParameterEditor::start_typing(ImGuiID id, std::string text) {
  typing_in_ = id;
  frames_typing_ = 0;
  typed_ = std::move(text);
}

std::optional<Value> ParameterEditor::text_field(const Parameter& parameter, float width,
                                                 Notices& notices) {
  if (frames_typing_++ == 0) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(width);
  ImGui::InputText("##typed", &typed_, ImGuiInputTextFlags_AutoSelectAll);
  // The focus takes a frame to arrive.
  if (ImGui::IsItemActive() || frames_typing_ <= 2) return std::nullopt;

  typing_in_ = 0;
  Parameter one_number = parameter;
  one_number.components = 1;
  try {
    return one_number.parse(typed_);
  } catch (const InputError& error) {
    notices.complain(error.what());
    return std::nullopt;
  }
}

}  // namespace spindrift::ui
