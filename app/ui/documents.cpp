#include "ui/documents.h"

#include "core/text.h"
#include "io/formats.h"
#include "lab/recent_files.h"
#include "params/scene_file.h"
#include "simulations/flow/emitter_points.h"
#include "simulations/noise/noise_stack.h"
#include "ui/controls.h"

namespace spindrift::ui {
namespace {

std::string_view scene_extension() { return Formats<SceneFormat>::all().extensions.front(); }

// As the file is now, since its comments may have been edited while it was open.
std::optional<std::string> text_of(const Source& source) try {
  std::error_code ignored;
  const bool is_file = find_preset(source.name) == nullptr &&
                       std::filesystem::is_regular_file(reachable(source.name), ignored);
  return is_file ? std::optional(read_file(source.name, largest_scene_file)) : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace

Documents::Documents(Controls& controls, const std::string& name)
    : controls_(controls), lab_(controls.lab), source_{name, settings()}, history_(snapshot()) {
  for (const Path& path : Autosave::recover()) {
    controls.complain("Spindrift was stopped without saving. Its scene is in " + full_name(path));
    last_scene_ = path;
    controls.notices.warn("Ctrl+Shift+O reopens it");
  }
  lab_.keep_autosave();
}

void Documents::navigate(const Gesture& gesture) {
  Keyframes& keyframes = controls_.keyframes;
  keyframes.request(view_of(type_of(settings())).navigate(keyframes.shown(), gesture));
  if (gesture.wheel != 0) last_scroll_ = Clock::now();
}

void Documents::edit(std::size_t index, const Value& value) {
  const Parameter& parameter = settings().schema().parameters.at(index);
  Reduction reduction = lab_.wanted().reduction;
  if (reduction.value_of(parameter.key, settings()))
    lab_.request(resized(settings(), parameter.key, parameter.in_range(value)[0]));
  Settings next = controls_.keyframes.shown();
  if (!controls_.attempt([&] { next.set(index, value); })) return;
  reduction.exempt.insert(parameter.key);
  controls_.keyframes.request(std::move(next));
  lab_.request(std::move(reduction));
}

// Having flown somewhere is no change of the user's, so the source moves along.
Document Documents::document_from_here() const {
  Document here = document();
  if (!lab_.is_settled() || !NoiseStack::is_in(settings().schema())) return here;
  here.settings = lab_.running_from_here();
  auto stack = here.source.settings.as<NoiseStack>();
  stack.start = here.settings.as<NoiseStack>().start;
  here.source.settings = here.source.settings.with(stack);
  return here;
}

void Documents::open(Document next) {
  if (const auto replaced = workspace_.leave(document_from_here(), next.settings.schema())) {
    keep_as_last_scene(replaced->settings);
    last_scene_ = last_scene_path();
    controls_.notices.say("Ctrl+Z brings back the scene that you had not saved");
  }
  show(std::move(next));
}

void Documents::show(Document next) {
  commit();
  next.settings = controls_.kernel.attached_to(std::move(next.settings));
  // A preset says nothing of the kernel's sliders, so they stay where they are.
  if (UserKernel& used = next.settings.kernel();
      used && used.saved_with.empty() && used.values.empty())
    next.source.settings.kernel().values = used.values = settings().kernel().values;
  source_ = std::move(next.source);
  lab_.request(std::move(next.settings));
  lab_.request(std::move(next.reduction));
  lab_.restart();
  controls_.playback.let_go();
}

void Documents::open_preset(const Preset& preset) { open(Document::of(preset)); }

void Documents::show_scene(const SimulationType& type) {
  show(workspace_.turn_to(type, document_from_here()));
}

void Documents::return_to(Document document) {
  workspace_.leave(document_from_here(), document.settings.schema());
  show(std::move(document));
}

void Documents::open_file(const Path& path) {
  if (is_there(path)) add_recent_file(path);
  if (Formats<KernelFormat>::find(path) != nullptr) return controls_.kernel.open(path, controls_);
  if (const DataFormat* format = Formats<DataFormat>::find(path)) return open_data(*format, path);
  if (Formats<EmitterFormat>::find(path) != nullptr) return emit_from(path);
  controls_.attempt([&] {
    const Settings opened = Formats<SceneFormat>::all().kinds.front().read(path);
    open({{std::filesystem::absolute(path).string(), opened}, opened});
    controls_.notices.say("Opened " + full_name(path));
  });
}

// Any other scene gives way to a flow that holds the file's shape. It is read first, so that a
// broken one changes nothing.
void Documents::emit_from(const Path& path) {
  controls_.between_frames([this, path] {
    controls_.attempt([&] {
      const Preset& logo = *find_preset("logo");
      Document next = settings().schema().find("emitter.file") ? document() : Document::of(logo);
      next.settings.set("emitter.file", path.string());
      const EmitterParams emitter = next.settings.as<FlowParams>().emitter;
      double area = 0;
      lab_.run([&] { area = EmitterPoints::of(emitter).area; });
      // Particles share a fixed amount of light, so this shows the file about as bright as it is.
      const double stops = std::log2(area * emitter.radius * emitter.radius / 5);
      next.settings = with_number(next.settings, "light.exposure", std::round(stops * 10) / 10);
      &next.settings.schema() == &settings().schema() ? show(std::move(next))
                                                      : open(std::move(next));
      controls_.notices.say(
          formatted("Particles are born from {}", printable(path.filename().string())));
    });
  });
}

// A large file takes a while, so it is read as a job.
void Documents::open_data(const DataFormat& format, const Path& path) {
  controls_.between_frames([this, &format, path] {
    controls_.attempt([&] {
      std::optional<Settings> opened;
      lab_.run([&] { opened = format.scene_of(path); });
      const Preset& plain = *find_preset(opened->schema().scene);
      open({{plain.name, plain.settings}, *opened});
      controls_.notices.say(formatted("Opened {}. Set Constant to G in its units",
                                      printable(path.filename().string())));
    });
  });
}

void Documents::reopen_last_scene() {
  std::error_code ignored;
  if (!std::filesystem::exists(last_scene_, ignored))
    return controls_.notices.say("There is no earlier scene");
  controls_.attempt([&] {
    const Settings last = read_scene_file(last_scene_);
    open({{formatted("last-{}.toml", last.schema().scene), last, false}, last});
    controls_.notices.say("Reopened the last scene");
  });
}

void Documents::save_file(const Path& path) {
  controls_.attempt([&] {
    const Settings saved = document_from_here().settings;
    const Path folder = std::filesystem::absolute(path).parent_path();
    const std::optional<std::string> old_text = text_of(source_);
    write_file(path,
               old_text ? rewrite_scene(*old_text, saved, folder) : format_scene(saved, folder));
    source_ = {path.string(), settings()};
    add_recent_file(path);
    controls_.notices.say("Saved " + full_name(path));
  });
}

void Documents::choose_file_to_open() {
  std::vector<std::string_view> others = Formats<DataFormat>::all().extensions;
  std::ranges::copy(Formats<KernelFormat>::all().extensions, std::back_inserter(others));
  std::ranges::copy(Formats<EmitterFormat>::all().extensions, std::back_inserter(others));
  controls_.file_dialog.show({"Open a scene, a kernel, bodies, a picture or a mesh", "Open",
                              scene_extension(), false, others, recent_files()},
                             "", [this](const Path& path) { open_file(path); });
}

void Documents::choose_file_to_save() {
  if (NoiseStack::is_in(settings().schema())) controls_.playback.hold_still();
  const bool preset = find_preset(source_.name) != nullptr;
  controls_.file_dialog.show({"Save the scene", "Save", scene_extension(), true},
                             preset ? source_.name + ".toml" : source_.name,
                             [this](const Path& path) { save_file(path); });
}

void Documents::settle() {
  // A run of wheel notches is one step too, and a request may still be refused.
  if (Clock::now() - last_scroll_ > std::chrono::milliseconds(400) && lab_.is_settled()) commit();
}

// Undo covers a kernel's sliders. Its text is the editor's business.
Document Documents::snapshot() const {
  Document now = document();
  now.settings.attach(nullptr);
  return now;
}

void Documents::commit() {
  if (lab_.wanted() == committed_) return;
  committed_ = lab_.wanted();
  lab_.autosave();
  const Document now = snapshot();
  now.settings != history_.current().settings ? history_.commit(now) : history_.amend(now);
}

void Documents::restore(const Document& snapshot) {
  workspace_.leave(document(), snapshot.settings.schema());
  // A file that has been saved since holds what it holds now.
  if (source_.name != snapshot.source.name ||
      &source_.settings.schema() != &snapshot.settings.schema())
    source_ = snapshot.source;
  lab_.request(snapshot.reduction);
  lab_.request(controls_.kernel.attached_to(snapshot.settings));
  committed_ = lab_.wanted();
  lab_.autosave();
}

void Documents::undo() {
  commit();
  if (can_undo()) restore(history_.undo());
}

void Documents::redo() {
  if (can_redo()) restore(history_.redo());
}

void Documents::follow_lab(bool refused) {
  if (refused) source_ = history_.current().source;
  // The history may have got ahead of the lab, and the panel reads the two side by side.
  if (&source_.settings.schema() != &settings().schema())
    source_ = {std::string(settings().schema().scene), settings()};
}

void Documents::finish(bool timed, bool asked_to_save) {
  const Document last = document_from_here();
  const Preset* preset = find_preset(source_.name);
  const bool plain_preset =
      preset != nullptr && !Document{{preset->name, preset->settings}, settings()}.is_unsaved();
  if (!plain_preset && (!timed || last.is_unsaved())) keep_as_last_scene(last.settings);
  // A signal leaves no chance to ask, so the next start offers what was not saved.
  if (!asked_to_save) {
    workspace_.keep_autosaves();
    if (Autosave left("left"); last.is_unsaved() && left.save(last.settings)) left.keep();
  }
}

}  // namespace spindrift::ui
