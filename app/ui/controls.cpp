#include "ui/controls.h"

#include "core/error.h"
#include "core/text.h"
#include "export/png.h"
#include "params/scene_file.h"
#include "scenes/noise_scene.h"
#include "scenes/particle_scene.h"

namespace spindrift::ui {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kernel_extension = ".h";

std::string shown(const Path& path) { return printable(std::filesystem::absolute(path).string()); }

}  // namespace

Controls::Controls(Window& main_window, Lab& running_lab, FrameLoop& frame_loop, const Start& start)
    : window(main_window),
      lab(running_lab),
      loop(frame_loop),
      kernel(settings().kernel().file),
      lighten_presets_(start.lighten_presets),
      fixed_steps_(start.frames.has_value()),
      source_{start.scene, settings()},
      history_(snapshot()) {
  if (!start.notice.empty()) notices.say(start.notice);
  for (const Path& path : Autosave::recover())
    complain("Spindrift stopped without warning. Its scene is in " + shown(path));
  lab.keep_autosave();
}

void Controls::complain(const std::string& error) {
  print_message("spindrift: {}\n", error);
  notices.complain(error);
}

bool Controls::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const Error& error) {
    complain(error.what());
    return false;
  }
}

void Controls::navigate(const Gesture& gesture) {
  lab.request(type_of(settings()).navigate(settings(), gesture));
  if (gesture.wheel != 0) last_scroll_ = Clock::now();
}

void Controls::load(Source source) {
  commit();
  source_ = std::move(source);
  Settings next = kernel.attached_to(source_.settings);
  // A preset says nothing of the kernel's sliders, so they stay where they are.
  if (next.kernel() && next.kernel().saved_with.empty())
    next.kernel().values = settings().kernel().values;
  lab.request(std::move(next));
  lab.restart();
}

void Controls::open_preset(const Preset& preset) {
  const Settings& full = preset.settings;
  load({preset.name, lighten_presets_ ? type_of(full).lighten(full) : full});
}

void Controls::open_file(const Path& path) {
  if (extension_of(path) == kernel_extension) return kernel.open(path, *this);
  attempt([&] {
    load({std::filesystem::absolute(path).string(), read_scene_file(path)});
    notices.say("Opened " + shown(path));
    if (const UserKernel& used = settings().kernel(); !used && !used.saved_with.empty()) {
      notices.say(formatted("It was saved with the kernel {}. Open that to run it",
                            printable(used.saved_with)));
    }
  });
}

void Controls::save_file(const Path& path) {
  attempt([&] {
    write_file(path, format_scene(settings()));
    source_ = {path.string(), settings()};
    notices.say("Saved " + shown(path));
  });
}

void Controls::choose_file_to_open() {
  file_dialog.show({"Open a scene or a kernel", "Open", ".toml", false, kernel_extension}, "",
                   [this](const Path& path) { open_file(path); });
}

void Controls::choose_file_to_save() {
  const bool preset = find_preset(source_.name) != nullptr;
  file_dialog.show({"Save the scene", "Save", ".toml", true},
                   preset ? source_.name + ".toml" : source_.name,
                   [this](const Path& path) { save_file(path); });
}

NoiseScene* Controls::noise_scene() const {
  return lab.is_running() ? dynamic_cast<NoiseScene*>(&lab.scene()) : nullptr;
}

ParticleScene* Controls::particle_scene() const {
  return lab.is_running() ? dynamic_cast<ParticleScene*>(&lab.scene()) : nullptr;
}

void Controls::fit_levels() { fitting_ = noise_scene() != nullptr; }

// The range arrives a few frames after the grid that it is of.
void Controls::fit_levels_once_measured() {
  NoiseScene* scene = noise_scene();
  fitting_ = scene != nullptr;
  if (scene == nullptr || lab.running().settings != settings()) return;
  const std::optional<glm::vec2> range = scene->probe().readings().range;
  if (!scene->probe().is_current() || !range) return scene->probe().watch(std::nullopt);
  auto stack = settings().as<NoiseStack>();
  stack.fit_levels(*range);
  lab.request(settings().with(stack));
  fitting_ = false;
}

void Controls::settle() {
  // A run of wheel notches is one step too, and a request may still be refused.
  const bool settled = Clock::now() - last_scroll_ > 400ms && lab.is_running() &&
                       lab.running().settings == settings();
  if (settled) commit();
}

// Undo covers a kernel's sliders. Its text is the editor's business.
Controls::Snapshot Controls::snapshot() const {
  Snapshot now{source_, settings()};
  now.settings.attach(nullptr);
  return now;
}

void Controls::commit() {
  if (settings() == committed_) return;
  committed_ = settings();
  lab.autosave();
  if (const Snapshot now = snapshot(); now.settings != history_.current().settings)
    history_.commit(now);
}

void Controls::restore(const Snapshot& snapshot) {
  source_ = snapshot.source;
  lab.request(kernel.attached_to(snapshot.settings));
  committed_ = settings();
  lab.autosave();
}

void Controls::undo() {
  commit();
  if (can_undo()) restore(history_.undo());
}

void Controls::redo() {
  if (can_redo()) restore(history_.redo());
}

void Controls::toggle_pause() {
  paused_ = !paused_;
  loop.note(paused_ ? "pause" : "resume");
}

void Controls::single_step() {
  if (!paused_) toggle_pause();
  stepping_ = true;
  loop.note("step");
}

void Controls::toggle_vsync() {
  window.set_vsync(!window.vsync());
  loop.note(window.vsync() ? "vsync=on" : "vsync=off");
}

void Controls::toggle_panels() {
  view.panels = !view.panels;
  loop.note(view.panels ? "panels=on" : "panels=off");
  if (!view.panels) notices.say("Press H to bring the panels back");
}

void Controls::toggle_recording() {
  if (!lab.is_running()) return;
  if (loop.recorder() == nullptr) {
    attempt([&] { loop.start_recording(claim_fresh_path(".csv"), window.vsync()); });
    return;
  }
  recording_failed_ |= !attempt([&] {
    const Path path = loop.recorder()->path();
    loop.stop_recording();
    notices.say("Recorded " + shown(path));
  });
}

void Controls::take_screenshot() {
  if (!lab.is_running()) return;
  loop.note("screenshot");
  attempt([&] {
    Path path = claim_fresh_path(".png");
    Image image{lab.canvas().size(), lab.canvas().read_rgb()};
    screenshots_.push_back(
        std::async(std::launch::async, [path, image = std::move(image)]() mutable {
          write_png(path, image);
          return path;
        }));
  });
}

SimTime Controls::next_step() {
  const Clock::duration elapsed = Clock::now() - std::exchange(last_step_, Clock::now());
  if (paused_) return std::exchange(stepping_, false) ? fixed_step : SimTime();
  return fixed_steps_ ? fixed_step : loop.step_after(elapsed);
}

void Controls::follow_lab() {
  for (const std::string& warning : lab.take_warnings()) complain(warning);
  const std::optional<std::string> refusal = lab.take_refusal();
  if (refusal) {
    complain(*refusal);
    source_ = history_.current().source;
    // The history may have got ahead of the lab, and the panel reads the two side by side.
    if (&source_.settings.schema() != &settings().schema()) {
      source_ = {std::string(settings().schema().scene), settings()};
    }
  }
  kernel.follow(*this, refusal);
}

void Controls::after_frame() {
  follow_lab();
  if (fitting_) fit_levels_once_measured();
  export_dialog.advance(*this);
  recording_failed_ |= !attempt([&] { loop.check_recording(); });
  while (!screenshots_.empty() && is_ready(screenshots_.front())) {
    attempt([&] { notices.say("Saved " + shown(screenshots_.front().get())); });
    screenshots_.pop_front();
  }
}

void Controls::finish_screenshots() {
  for (std::future<Path>& screenshot : screenshots_) attempt([&] { screenshot.get(); });
}

}  // namespace spindrift::ui
