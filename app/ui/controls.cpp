#include "ui/controls.h"

#include "core/error.h"
#include "core/text.h"
#include "export/png.h"
#include "params/scene_file.h"
#include "scenes/fit.h"
#include "scenes/noise_scene.h"
#include "scenes/particle_scene.h"

namespace spindrift::ui {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kernel_extension = ".h";

std::string shown(const Path& path) { return printable(std::filesystem::absolute(path).string()); }

// As the file is now, since its comments may have been edited while it was open.
std::optional<std::string> text_of(const Source& source) try {
  std::error_code ignored;
  const bool is_file =
      find_preset(source.name) == nullptr && std::filesystem::is_regular_file(source.name, ignored);
  return is_file ? std::optional(read_file(source.name, largest_scene_file)) : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace

Controls::Controls(Window& main_window, Lab& running_lab, FrameLoop& frame_loop, const Start& start)
    : window(main_window),
      lab(running_lab),
      loop(frame_loop),
      kernel(settings().kernel().file),
      fixed_steps_(start.frames.has_value()),
      source_{start.scene, settings()},
      history_(snapshot()) {
  for (const Path& path : Autosave::recover()) {
    complain("Spindrift was stopped without saving. Its scene is in " + shown(path));
    last_scene_ = path;
    notices.warn("Ctrl+Shift+O reopens it");
  }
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

void Controls::edit(std::size_t index, const Value& value) {
  const Parameter& parameter = settings().schema().parameters.at(index);
  Settings next = settings();
  Reduction reduction = lab.wanted().reduction;
  if (reduction.value_of(parameter.key, next))
    next = resized(next, parameter.key, parameter.in_range(value)[0]);
  next.set(index, value);
  reduction.exempt.insert(parameter.key);
  lab.request(std::move(next));
  lab.request(std::move(reduction));
}

Settings Controls::running_from_here() const {
  const Settings& running = lab.running().settings;
  return noise_scene() != nullptr ? noise_scene()->starting_here(running) : running;
}

// Having flown somewhere is no change of the user's, so the source moves along.
Document Controls::document_from_here() const {
  Document here = document();
  if (!lab.is_settled() || noise_scene() == nullptr) return here;
  here.settings = running_from_here();
  auto stack = here.source.settings.as<NoiseStack>();
  stack.start = here.settings.as<NoiseStack>().start;
  here.source.settings = here.source.settings.with(stack);
  return here;
}

void Controls::open(Document next) {
  if (const auto replaced = workspace_.leave(document_from_here(), next.settings.schema())) {
    keep_as_last_scene(replaced->settings);
    last_scene_ = last_scene_path();
    notices.say("Ctrl+Z brings back the scene that you had not saved");
  }
  show(std::move(next));
}

void Controls::show(Document next) {
  commit();
  next.settings = kernel.attached_to(std::move(next.settings));
  // A preset says nothing of the kernel's sliders, so they stay where they are.
  if (UserKernel& used = next.settings.kernel();
      used && used.saved_with.empty() && used.values.empty())
    next.source.settings.kernel().values = used.values = settings().kernel().values;
  source_ = std::move(next.source);
  lab.request(std::move(next.settings));
  lab.request(std::move(next.reduction));
  lab.restart();
  if (std::exchange(held_, false) && paused_) toggle_pause();
}

void Controls::open_preset(const Preset& preset) { open(Document::of(preset)); }

void Controls::show_scene(const SceneType& type) {
  show(workspace_.turn_to(type, document_from_here()));
}

void Controls::return_to(Document document) {
  workspace_.leave(document_from_here(), document.settings.schema());
  show(std::move(document));
}

void Controls::open_file(const Path& path) {
  if (extension_of(path) == kernel_extension) return kernel.open(path, *this);
  attempt([&] {
    const Settings opened = read_scene_file(path);
    open({{std::filesystem::absolute(path).string(), opened}, opened});
    notices.say("Opened " + shown(path));
  });
}

void Controls::reopen_last_scene() {
  std::error_code ignored;
  if (!std::filesystem::exists(last_scene_, ignored))
    return notices.say("There is no earlier scene");
  attempt([&] {
    const Settings last = read_scene_file(last_scene_);
    open({{formatted("last-{}.toml", last.schema().scene), last, false}, last});
    notices.say("Reopened the last scene");
  });
}

void Controls::save_file(const Path& path) {
  attempt([&] {
    const Settings saved = document_from_here().settings;
    const std::optional<std::string> old_text = text_of(source_);
    write_file(path, old_text ? rewrite_scene(*old_text, saved) : format_scene(saved));
    source_ = {path.string(), settings()};
    notices.say("Saved " + shown(path));
  });
}

void Controls::choose_file_to_open() {
  file_dialog.show({"Open a scene or a kernel", "Open", ".toml", false, kernel_extension}, "",
                   [this](const Path& path) { open_file(path); });
}

void Controls::choose_file_to_save() {
  if (noise_scene() != nullptr) hold_still();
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
  if (Clock::now() - last_scroll_ > 400ms && lab.is_settled()) commit();
}

// Undo covers a kernel's sliders. Its text is the editor's business.
Document Controls::snapshot() const {
  Document now = document();
  now.settings.attach(nullptr);
  return now;
}

void Controls::commit() {
  if (lab.wanted() == committed_) return;
  committed_ = lab.wanted();
  lab.autosave();
  const Document now = snapshot();
  now.settings != history_.current().settings ? history_.commit(now) : history_.amend(now);
}

void Controls::restore(const Document& snapshot) {
  workspace_.leave(document(), snapshot.settings.schema());
  // A file that has been saved since holds what it holds now.
  if (source_.name != snapshot.source.name ||
      &source_.settings.schema() != &snapshot.settings.schema())
    source_ = snapshot.source;
  lab.request(snapshot.reduction);
  lab.request(kernel.attached_to(snapshot.settings));
  committed_ = lab.wanted();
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
  held_ = false;
  loop.note(paused_ ? "pause" : "resume");
}

void Controls::hold_still() {
  if (paused_) return;
  toggle_pause();
  held_ = true;
  notices.say("Paused, so that every file shows this moment. Space resumes");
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

void Controls::fit_preset() {
  if (lab.wanted().reduction.measured || !lab.is_settled()) return;
  const Settings smallest = lab.running().reduced();
  fit_to_device(lab);
  if (loop.frames() > 0) loop.note(join(changes(smallest, lab.running().reduced()), "; "));
  loop.skip_gap();
}

// It waits for the device, so a drag gets only a few a second.
void Controls::measure_saturation() {
  const NoiseScene* scene = noise_scene();
  if (scene == nullptr || saturations_of_ == lab.running().settings ||
      Clock::now() - saturations_at_ < 200ms)
    return;
  saturations_of_ = lab.running().settings;
  saturations_at_ = Clock::now();
  try {
    saturations_ = LayeredNoise::saturations(lab.backend(), scene->view());
  } catch (const Error&) {
    saturations_ = {};  // If the device is lost, the next frame finds that out.
  }
}

void Controls::after_frame() {
  follow_lab();
  measure_saturation();
  if (fitting_) fit_levels_once_measured();
  export_dialog.advance(*this);
  recording_failed_ |= !attempt([&] { loop.check_recording(); });
  while (!screenshots_.empty() && is_ready(screenshots_.front())) {
    attempt([&] { notices.say("Saved " + shown(screenshots_.front().get())); });
    screenshots_.pop_front();
  }
}

std::expected<void, std::string> Controls::finish() {
  for (std::future<Path>& screenshot : screenshots_) attempt([&] { screenshot.get(); });

  const Document last = document_from_here();
  const Preset* preset = find_preset(source_.name);
  const bool plain_preset =
      preset != nullptr && !Document{{preset->name, preset->settings}, settings()}.is_unsaved();
  if (!plain_preset && (!fixed_steps_ || last.is_unsaved())) keep_as_last_scene(last.settings);
  // A signal leaves no chance to ask, so the next start offers what was not saved.
  if (!quit_dialog.is_done()) {
    workspace_.keep_autosaves();
    if (Autosave left("left"); last.is_unsaved() && left.save(last.settings)) left.keep();
  }

  if (export_dialog.is_exporting())
    return std::unexpected("an export was stopped before it had finished");
  if (recording_failed_) return std::unexpected("the recording is incomplete");
  return {};
}

}  // namespace spindrift::ui
