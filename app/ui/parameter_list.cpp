#include "ui/parameter_list.h"

#include "core/format.h"
#include "simulations/noise/lattice.h"
#include "ui/kernel_choice.h"
#include "ui/timeline.h"
#include "ui/widgets.h"

namespace spindrift::ui {
namespace {

// Returns whether the section is unfolded.
bool section_heading(const char* title, const Fonts& fonts) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID id = ImGui::GetID(title);
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float width = std::max(free_width(), 1.0F);
  if (ImGui::InvisibleButton(title, {width, ImGui::GetFrameHeight()})) {
    storage.SetBool(id, !storage.GetBool(id, true));
  }
  const bool unfolded = storage.GetBool(id, true);
  const float y = at.y + ImGui::GetStyle().FramePadding.y;
  ImDrawList& paint = *ImGui::GetWindowDrawList();
  paint.AddText(fonts.heading, ImGui::GetFontSize(), {at.x, y}, colour::text, title);
  paint.AddText({at.x + width - px(12), y}, ImGui::IsItemHovered() ? colour::text : colour::faint,
                unfolded ? icon::caret_down : icon::caret_right);
  return unfolded;
}

void draw_effective_frequency(const NoiseParams& noise, const NoiseSpace& space) {
  Label text("Effective: {:.3g}", effective_frequency(noise, space, 0));
  for (int axis = 1; axis < space.dimensions; ++axis) {
    text = Label("{}, {:.3g}", text, effective_frequency(noise, space, axis));
  }
  fitted_text(text, colour::faint);
  tooltip("The frequency along each axis, once a period has snapped it to whole cells.");
}

void draw_saturation(const LayerSurvey& layer) {
  if (layer.cut() == 0) return;
  wrapped_text(Label("{:.2g}% is cut off flat at the {}.", 100 * layer.cut(),
                     layer.cut_at_bottom == 0 ? "top"
                     : layer.cut_at_top == 0  ? "bottom"
                                              : "top and the bottom"),
               colour::caution);
  tooltip("Widen Remap from, or narrow Remap to, to bring it back. Fit Levels cannot.");
}

void choose_path(std::size_t index, Controls& controls) {
  const Schema& schema = controls.settings().schema();
  controls.file_dialog.show(
      {"Choose a file", "Choose", ""}, controls.settings()[index].text,
      [&controls, &schema, index](const Path& path) {
        // A file that was dropped on the window meanwhile may be of another scene.
        if (&controls.settings().schema() != &schema) return;
        controls.attempt(
            [&] { controls.documents.edit(index, schema.parameters[index].parse(path.string())); });
      });
}

float key_margin() { return px(16); }

// It ends the row.
void key_button(const Parameter& parameter, Controls& controls) {
  if (!parameter.is_numeric()) return;
  ImGui::SameLine(0, 0);
  ImGui::PushID(&parameter);
  const bool pressed = ImGui::InvisibleButton("key", {key_margin(), ImGui::GetFrameHeight()});
  ImGui::PopID();
  const Track* track = controls.settings().animation().find(parameter.key);
  const bool is_here = track != nullptr && track->key_at(controls.playback.position()) != nullptr;
  const std::string_view refusal = why_no_keys(parameter);
  const ImU32 tint = !refusal.empty()         ? colour::control
                     : track != nullptr       ? colour::caution
                     : ImGui::IsItemHovered() ? colour::text
                                              : IM_COL32(255, 255, 255, 56);
  paint_key(
      {ImGui::GetItemRectMax().x - px(5), ImGui::GetItemRectMin().y + ImGui::GetFrameHeight() / 2},
      tint, is_here);
  if (ImGui::IsItemHovered()) {
    tooltip(!refusal.empty()
                ? Label("It cannot have keyframes: {}", refusal)
                : Label("{} at this moment", is_here ? "Remove the keyframe" : "Add a keyframe"));
  }
  if (pressed) controls.keyframes.toggle(parameter);
}

// Keyframes go with their layers, which have been marked with the places that they had.
Settings with_layers(Settings settings, const NoiseStack& stack) {
  std::map<std::string, std::string> moves;
  for (std::size_t i = 0; i < NoiseStack::most_layers; ++i) {
    const Layer& layer = stack.layers.at(i);
    moves[NoiseStack::section_key(i)] =
        layer.present && layer.old_place ? NoiseStack::section_key(*layer.old_place) : "";
  }
  settings.animation().move_sections(moves);
  return settings.with(stack);
}

}  // namespace

ParameterList::Shown::Shown(const Settings& current, double moment)
    : keyed(current),
      position(moment),
      settings(current.at(moment)),
      relevant(settings.inspect().relevant),
      names(settings.names()) {
  if (!NoiseStack::is_in(current.schema())) return;
  stack = settings.as<NoiseStack>();
  for (std::size_t i = 0; i < NoiseStack::most_layers; ++i) {
    if (Layer& layer = stack->layers.at(i); layer.present) layer.old_place = i;
  }
}

void ParameterList::draw_search(Controls& controls) {
  if (controls.parameter_search.draw("Find a parameter", free_width())) shown_.reset();
}

void ParameterList::draw(Controls& controls, const Fonts& fonts) {
  const double position = controls.settings().is_keyed() ? controls.playback.position() : 0;
  if (!shown_ || shown_->keyed != controls.settings() || shown_->position != position)
    shown_.emplace(controls.settings(), position);
  Shown& shown = *shown_;
  if (!controls.parameter_search.is_empty()) {
    if (!shown.found)
      shown.found.emplace(shown.settings, shown.relevant, controls.parameter_search);
    return draw_found(shown, *shown.found, controls, fonts);
  }
  std::span<const Section> sections = shown.settings.schema().sections;
  const auto draw_sections = [&](std::span<const Section> some, bool leading = false) {
    for (bool unfolded = true; const Section& section : some) {
      const auto relevant = shown.relevant.begin();
      if (section.leads != leading || std::find(relevant + section.first, relevant + section.end,
                                                true) == relevant + section.end)
        continue;
      // Sections of one title share a heading.
      if (&section == some.data() || section.title != (&section - 1)->title)
        unfolded = section_heading(section.title.c_str(), fonts);
      if (unfolded) draw_rows(shown, section, controls);
    }
  };
  // A scene that does without a kernel offers one last of all.
  const bool leads = type_of(shown.settings).is_users || shown.settings.kernel() ||
                     shown.settings.kernel().is_missing() ||
                     (!controls.kernel.path().empty() && controls.kernel.example() == nullptr);
  if (leads) draw_kernel(shown, controls, fonts);
  draw_sections(sections, true);
  if (shown.stack) {
    draw_layers(shown, *shown.stack, controls, fonts);
    draw_sections(sections.first(NoiseStack::section_of(0)));
    sections = sections.subspan(NoiseStack::section_of(NoiseStack::most_layers));
  }
  draw_sections(sections);
  if (!leads && shown.settings.schema().kernel_role) draw_kernel(shown, controls, fonts);
}

void ParameterList::draw_kernel(const Shown& shown, Controls& controls, const Fonts& fonts) {
  const UserKernel& kernel = shown.settings.kernel();
  if ((controls.kernel.path().empty() || controls.kernel.example() != nullptr) &&
      kernel.is_missing()) {
    wrapped_text(Label("This scene was saved with {}. Open that to run it.", kernel.missing_name()),
                 colour::caution);
    gap();
  }
  if (!section_heading("Kernel", fonts)) return;
  draw_kernel_choice(controls);
  for (const Parameter& parameter : kernel.parameters())
    draw_kernel_row(shown, parameter, controls);
  gap();
}

void ParameterList::draw_kernel_row(const Shown& shown, const Parameter& parameter,
                                    Controls& controls) {
  if (const auto edited =
          editor_.row(parameter, shown.settings.kernel().value_of(parameter), parameter.initial,
                      controls.notices, {{}, {}, key_margin()})) {
    Settings changed = shown.settings;
    changed.kernel().set(parameter, *edited);
    controls.keyframes.request(std::move(changed));
  }
  key_button(parameter, controls);
}

void ParameterList::draw_found(const Shown& shown, const FoundParameters& found, Controls& controls,
                               const Fonts& fonts) {
  const auto heading = [&](std::string_view title) {
    ImGui::AlignTextToFramePadding();
    text(title, colour::text, fonts.heading);
  };
  if (!found.kernel_rows.empty()) heading("Kernel");
  for (const std::size_t index : found.kernel_rows)
    draw_kernel_row(shown, shown.settings.kernel().parameters()[index], controls);
  for (std::string_view title; const auto [section, index] : found.rows) {
    if (std::exchange(title, section->title) != section->title) heading(title);
    draw_row(shown, index, controls);
  }
  gap();
  if (found.is_empty()) wrapped_text("No parameter of this scene has those words.", colour::faint);
  if (!found.idle.empty())
    wrapped_text(Label("No effect with the present settings: {}.", found.idle), colour::faint);
}

void ParameterList::draw_layers(const Shown& shown, const NoiseStack& stack, Controls& controls,
                                const Fonts& fonts) {
  if (!section_heading("Layers", fonts)) return;
  if (const auto changed = layers_.draw(stack, controls.levels))
    controls.lab.request(with_layers(shown.keyed, *changed));
  gap();
  const Schema& schema = shown.settings.schema();
  draw_rows(shown, schema.sections.at(NoiseStack::section_of(layers_.selected())), controls);
}

void ParameterList::draw_row(const Shown& shown, std::size_t index, Controls& controls) {
  const Settings& settings = shown.settings;
  const Parameter& parameter = settings.schema().parameters[index];
  const bool has_keys = shown.keyed.animation().find(parameter.key) != nullptr;
  const Value original = has_keys ? settings[index] : controls.documents.source().settings[index];
  const auto reduced = controls.lab.wanted().reduction.value_of(parameter.key, settings);
  const auto browse = [&controls, index] { choose_path(index, controls); };
  const Value value = reduced ? Value{*reduced} : settings[index];
  if (const auto edited = editor_.row(parameter, value, original, controls.notices,
                                      {shown.names, browse, key_margin()})) {
    controls.documents.edit(index, *edited);
  }
  key_button(parameter, controls);
}

void ParameterList::draw_rows(const Shown& shown, const Section& section, Controls& controls) {
  const Settings& settings = shown.settings;
  for (std::size_t i = section.first; i < section.end; ++i) {
    const Parameter& parameter = settings.schema().parameters[i];
    // The list of layers has buttons for their state.
    if (!shown.relevant[i] || parameter.name() == "state") continue;
    draw_row(shown, i, controls);
    if (parameter.name() == "clamp") draw_saturation(controls.levels.survey_of(layers_.selected()));
    if (shown.stack && shown.stack->space.periodic() && parameter.name() == "frequency") {
      draw_effective_frequency(shown.stack->layers.at(layers_.selected()).noise,
                               shown.stack->space);
    }
  }
  gap();
}

}  // namespace spindrift::ui
