// The commands that have a key. Buttons, tooltips and the list of shortcuts all come from here.
#pragma once

#include "ui/controls.h"
#include "ui/imgui_layer.h"

namespace spindrift::ui {

enum class CommandId {
  pause,
  step,
  restart,
  record,
  screenshot,
  vsync,
  panels,
  timings,
  compare,
  cuda,
  opencl,
  gl,
  cpu,
  gallery,
  find,
  open,
  reopen,
  save,
  export_scene,
  fit_levels,
  undo,
  redo,
  shortcuts,
  quit,
};

struct Command {
  CommandId id;
  const char* help;
  const char* keys;
  KeyPress key;  // `repeat` says whether holding it down repeats the command.
  void (*run)(Controls& controls);
};

std::span<const Command> commands();
const Command& command(CommandId id);

void run_shortcut(KeyPress key, Controls& controls);

// Gives the last item the command's tooltip, and runs the command if `pressed`.
void bind_to_item(CommandId id, bool pressed, Controls& controls);

}  // namespace spindrift::ui
