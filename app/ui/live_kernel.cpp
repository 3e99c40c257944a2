#include "ui/live_kernel.h"

#include <algorithm>
#include <ranges>

#include "core/error.h"
#include "core/text.h"
#include "language/read_kernel.h"
#include "ui/controls.h"

namespace spindrift::ui {

LiveKernel::LiveKernel(std::shared_ptr<const KernelFile> running) : newest_(std::move(running)) {
  if (!newest_) return;
  path_ = newest_->path;
  example_ = example_at(newest_->path);
  read_ = stamp();
}

void LiveKernel::open(const Path& path, Controls& controls) {
  path_ = path;
  example_ = nullptr;
  reading_ = {};
  read_ = stamp();
  take([&] { return read_kernel(path_); }, controls, true);
}

void LiveKernel::open(const Example& example, Controls& controls) {
  path_ = example.path();
  example_ = &example;
  take([&] { return example.kernel(); }, controls, true);
}

void LiveKernel::start_from(const Example& example, Controls& controls) {
  controls.file_dialog.show({"Save the new kernel", "Save", ".glsl", true},
                            formatted("{}.glsl", example.name()),
                            [&example, &controls](const Path& path) {
                              controls.attempt([&] {
                                write_file(path, example.text());
                                controls.documents.open_file(path);
                                open_in_editor(path);
                              });
                            });
}

void LiveKernel::close(Controls& controls) {
  *this = LiveKernel(nullptr);
  Settings settings = controls.settings();
  settings.kernel() = {};
  controls.lab.request(std::move(settings));
}

void LiveKernel::follow(Controls& controls, const std::optional<std::string>& refusal) {
  take_up_example(controls);
  if (path_.empty()) return;
  const Lab& lab = controls.lab;
  if (lab.is_running() && lab.running().settings.kernel())
    last_good_ = lab.running().settings.kernel().file;
  // One that was stopped may have left none to go back to.
  const bool is_stopped = refusal && refusal->starts_with(printable(path_.string()) + ':');
  if (is_stopped && lab.is_running()) last_good_ = lab.running().settings.kernel().file;
  if (refusal && newest_ != last_good_) {
    error_ = *refusal;
    newest_ = last_good_;
  }
  if (example_ == nullptr) watch_file(controls);
}

// An editor may save in several writes, so a reading counts only if the file then stays the same.
void LiveKernel::watch_file(Controls& controls) {
  using std::chrono::milliseconds;
  if (reading_.valid() && !is_ready(reading_)) return;
  if (Clock::now() - looked_ < milliseconds(reading_.valid() ? 40 : 10)) return;
  looked_ = Clock::now();
  const std::optional<Stamp> now = stamp();
  if (!now) return;
  if (std::exchange(read_, now) != now) {
    reading_ = std::async(std::launch::async, read_kernel, path_);
  } else if (reading_.valid()) {
    take([&] { return reading_.get(); }, controls, !last_good_);
  }
}

// A scene may come with an example, or run one for want of a kernel. Either way it gets its
// sliders.
void LiveKernel::take_up_example(Controls& controls) {
  const UserKernel& kernel = controls.settings().kernel();
  if (kernel && kernel.file != newest_ && example_at(kernel.file->path) != nullptr &&
      error_.empty() && controls.lab.is_settled()) {
    *this = LiveKernel(kernel.file);
  } else if (!kernel && !kernel.is_missing() && type_of(controls.settings()).is_users &&
             controls.lab.is_settled() && (path_.empty() || example_ != nullptr) &&
             error_.empty()) {
    *this = LiveKernel(first_example(*controls.settings().schema().kernel_role).kernel());
    controls.lab.request(attached_to(controls.settings()));
  }
}

Settings LiveKernel::attached_to(Settings settings) const {
  if (settings.kernel() && example_at(settings.kernel().file->path) != nullptr) return settings;
  const std::optional<Role> role = settings.schema().kernel_role;
  // An example does not stand in for the kernel that a scene was saved with.
  const bool is_wanted = example_ == nullptr || settings.kernel().saved_with.empty() ||
                         settings.kernel().saved_with == path_;
  settings.attach(newest_ && role && newest_->has(*role) && is_wanted ? newest_ : nullptr);
  return settings;
}

std::optional<LiveKernel::Stamp> LiveKernel::stamp() const {
  std::error_code missing;
  const Stamp now{last_write_time(path_, missing), file_size(path_, missing)};
  return missing ? std::nullopt : std::optional(now);
}

void LiveKernel::take(const std::function<File()>& read, Controls& controls,
                      bool may_change_scene) {
  error_.clear();
  try {
    run(read(), controls, may_change_scene);
  } catch (const Error& error) {
    error_ = error.what();
    controls.complain(error_);
  }
}

void LiveKernel::run(const File& file, Controls& controls, bool may_change_scene) {
  const std::optional<Role> role = controls.settings().schema().kernel_role;
  const bool fits = role && file->has(*role);
  // Losing its function in an edit is a mistake like any other.
  if (!fits && !may_change_scene && controls.settings().kernel())
    std::ignore = file->require(*role);
  if (may_change_scene && (!fits || type_of(controls.settings()).is_users)) {
    Preset preset = scene_for(file);
    newest_ = file;
    // It starts from its own sliders, and not from another kernel's.
    preset.settings.kernel().saved_with = path_.filename().string();
    return controls.documents.open_preset(preset);
  }
  // Only a line that has changed overrides what the user has set since.
  Settings settings = controls.settings();
  settings.attach(fits ? file : nullptr);
  if (fits && newest_ && !may_change_scene) {
    KernelFile changed;
    changed.path = file->path;
    std::ranges::copy_if(
        file->assignments, std::back_inserter(changed.assignments), [&](const auto& each) {
          return !std::ranges::contains(std::views::values(newest_->assignments), each.second);
        });
    settings = with_assignments(std::move(settings), changed);
  }
  newest_ = file;
  controls.lab.request(std::move(settings));
}

}  // namespace spindrift::ui
