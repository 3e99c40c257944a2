#include "ui/commands.h"

#include <GLFW/glfw3.h>

#include <algorithm>

#include "ui/widgets.h"

namespace spindrift::ui {
namespace {

using Id = CommandId;
constexpr int ctrl = GLFW_MOD_CONTROL;
constexpr int ctrl_shift = GLFW_MOD_CONTROL | GLFW_MOD_SHIFT;

template <auto action>
void call(Controls& controls) {
  (controls.*action)();
}

template <auto part, auto action>
void call(Controls& controls) {
  ((controls.*part).*action)();
}

template <BackendKind kind>
void run_on(Controls& controls) {
  controls.lab.request(kind);
}

void restart(Controls& controls) { controls.lab.restart(); }
void toggle_shortcuts(Controls& controls) { controls.view.shortcuts = !controls.view.shortcuts; }
void toggle_timings(Controls& controls) { controls.view.timings = !controls.view.timings; }
void choose_export(Controls& controls) { controls.export_dialog.show(controls); }
void compare(Controls& controls) { controls.compare_dialog.show(controls); }

constexpr auto all_commands = std::to_array<Command>({
    {Id::pause,
     "Pause or resume",
     "Space",
     {GLFW_KEY_SPACE},
     call<&Controls::playback, &Playback::toggle_pause>},
    {Id::step,
     "Advance one step",
     "N",
     {GLFW_KEY_N, 0, true},
     call<&Controls::playback, &Playback::single_step>},
    {Id::restart, "Start the scene again", "Home", {GLFW_KEY_HOME}, restart},
    {Id::record,
     "Record frame timings",
     "R",
     {GLFW_KEY_R},
     call<&Controls::captures, &Captures::toggle_recording>},
    {Id::screenshot,
     "Save the picture",
     "P",
     {GLFW_KEY_P},
     call<&Controls::captures, &Captures::take_screenshot>},
    {Id::vsync, "Wait for the display (vsync)", "V", {GLFW_KEY_V}, call<&Controls::toggle_vsync>},
    {Id::panels, "Hide or show the panels", "H", {GLFW_KEY_H}, call<&Controls::toggle_panels>},
    {Id::timings, "Show where the frame goes", "T", {GLFW_KEY_T}, toggle_timings},
    {Id::compare, "Time this scene on every backend", "C", {GLFW_KEY_C}, compare},
    {Id::cuda, "Run on CUDA", "1", {GLFW_KEY_1}, run_on<BackendKind::cuda>},
    {Id::opencl, "Run on OpenCL", "2", {GLFW_KEY_2}, run_on<BackendKind::opencl>},
    {Id::gl, "Run on OpenGL compute", "3", {GLFW_KEY_3}, run_on<BackendKind::gl>},
    {Id::cpu, "Run on the CPU", "4", {GLFW_KEY_4}, run_on<BackendKind::cpu>},
    {Id::gallery,
     "Browse the gallery of presets",
     "G",
     {GLFW_KEY_G},
     call<&Controls::gallery, &Gallery::show>},
    {Id::find, "Find a parameter", "Ctrl+F", {GLFW_KEY_F, ctrl}, call<&Controls::start_search>},
    {Id::open,
     "Open a scene or a kernel",
     "Ctrl+O",
     {GLFW_KEY_O, ctrl},
     call<&Controls::documents, &Documents::choose_file_to_open>},
    {Id::reopen,
     "Reopen the last scene",
     "Ctrl+Shift+O",
     {GLFW_KEY_O, ctrl_shift},
     call<&Controls::documents, &Documents::reopen_last_scene>},
    {Id::save,
     "Save the scene",
     "Ctrl+S",
     {GLFW_KEY_S, ctrl},
     call<&Controls::documents, &Documents::choose_file_to_save>},
    {Id::export_scene, "Export data or a video", "Ctrl+E", {GLFW_KEY_E, ctrl}, choose_export},
    {Id::fit_levels,
     "Stretch the noise to fill -1 to 1",
     "F",
     {GLFW_KEY_F},
     call<&Controls::levels, &Levels::fit>},
    {Id::undo,
     "Undo",
     "Ctrl+Z",
     {GLFW_KEY_Z, ctrl, true},
     call<&Controls::documents, &Documents::undo>},
    {Id::redo,
     "Redo",
     "Ctrl+Shift+Z",
     {GLFW_KEY_Z, ctrl_shift, true},
     call<&Controls::documents, &Documents::redo>},
    {Id::shortcuts, "List the shortcuts", "F1", {GLFW_KEY_F1}, toggle_shortcuts},
    {Id::quit, "Quit", "Ctrl+Q", {GLFW_KEY_Q, ctrl}, call<&Controls::quit>},
});

}  // namespace

std::span<const Command> commands() { return all_commands; }

const Command& command(CommandId id) { return *std::ranges::find(all_commands, id, &Command::id); }

void run_shortcut(KeyPress key, Controls& controls) {
  if (key.code == GLFW_KEY_Y && key.modifiers == ctrl) key = command(Id::redo).key;
  for (const Command& each : all_commands) {
    if (key.code == each.key.code && key.modifiers == each.key.modifiers &&
        (each.key.repeat || !key.repeat)) {
      each.run(controls);
    }
  }
}

void bind_to_item(CommandId id, bool pressed, Controls& controls) {
  tooltip(command(id).help, command(id).keys);
  if (pressed) command(id).run(controls);
}

}  // namespace spindrift::ui
