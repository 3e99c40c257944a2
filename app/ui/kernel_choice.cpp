#include "ui/kernel_choice.h"

#include "core/subprocess.h"
#include "ui/widgets.h"

namespace spindrift::ui {
namespace {

void draw_examples(Controls& controls, Role role) {
  const Example* open = controls.settings().kernel() ? controls.kernel.example() : nullptr;
  const Example* starter = nullptr;
  for (const Example& example : examples()) {
    if (example.role != role) continue;
    if (pill(example.name(), &example == open)) controls.kernel.open(example, controls);
    tooltip(example.description());
    join_buttons();
    starter = &example;
  }
  ImGui::NewLine();
  const float width = share_of(free_width(), open != nullptr ? 2 : 1);
  if (toggle_button("New kernel…", false, width)) LiveKernel::start_from(*starter, controls);
  tooltip("Saves a short one to start from, and opens it in your editor.",
          "Each save there shows here.");
  if (open == nullptr) return;
  join_buttons();
  if (toggle_button("Edit a copy…", false, width)) LiveKernel::start_from(*open, controls);
  tooltip("The same with this example.");
}

void draw_open_file(Controls& controls) {
  const LiveKernel& live = controls.kernel;
  ImGui::AlignTextToFramePadding();
  fitted_text(live.path().filename().string(), live.error().empty() ? colour::good : colour::alert,
              free_width() - px(60));
  if (live.example() == nullptr) {
    tooltip(live.path().string(), "It is read again whenever it is saved.");
    align_right(2 * ImGui::GetFrameHeight() + px(3));
    if (icon_button(icon::edit)) controls.attempt([&] { open_in_editor(live.path()); });
    tooltip("Open it in your editor");
  }
  align_right(ImGui::GetFrameHeight());
  const bool closed = icon_button(icon::close);
  tooltip("Stop using this kernel");
  if (!live.error().empty()) {
    text(controls.settings().kernel() ? "The last version that worked runs on."
                                      : "It is not running.",
         colour::faint);
  } else if (!controls.settings().kernel()) {
    text("This scene does not use it.", colour::faint);
  }
  if (closed) controls.kernel.close(controls);
}

}  // namespace

void draw_kernel_choice(Controls& controls) {
  if (const std::optional<Role> role = controls.settings().schema().kernel_role)
    draw_examples(controls, *role);
  // A scene that cannot do without a kernel would only take its example up again.
  const bool is_example = controls.kernel.example() != nullptr;
  if (is_example ? controls.settings().kernel() && !type_of(controls.settings()).is_users
                 : !controls.kernel.path().empty())
    draw_open_file(controls);
}

}  // namespace spindrift::ui
