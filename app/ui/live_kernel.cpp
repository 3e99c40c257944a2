#include "ui/live_kernel.h"

#include "core/error.h"
#include "language/read_kernel.h"
#include "ui/controls.h"

namespace spindrift::ui {

LiveKernel::LiveKernel(std::shared_ptr<const KernelFile> running) : newest_(std::move(running)) {
  if (!newest_) return;
  path_ = newest_->path;
  read_ = stamp();
}

void LiveKernel::open(const Path& path, Controls& controls) {
  path_ = path;
  read(controls, true);
}

void LiveKernel::close(Controls& controls) {
  *this = LiveKernel(nullptr);
  Settings settings = controls.settings();
  settings.kernel() = {};
  controls.lab.request(std::move(settings));
}

void LiveKernel::follow(Controls& controls, const std::optional<std::string>& refusal) {
  if (path_.empty()) return;
  const Lab& lab = controls.lab;
  if (lab.is_running() && lab.running().settings.kernel())
    last_good_ = lab.running().settings.kernel().file;
  if (refusal && newest_ != last_good_) {
    error_ = *refusal;
    newest_ = last_good_;
  }

  // An editor may save in several writes, so the file must look the same twice in a row.
  if (Clock::now() - looked_ < std::chrono::milliseconds(40)) return;
  looked_ = Clock::now();
  const std::optional<Stamp> before = std::exchange(seen_, stamp());
  if (seen_ && seen_ == before && seen_ != read_) read(controls, !last_good_);
}

Settings LiveKernel::attached_to(Settings settings) const {
  const std::optional<Role> role = settings.schema().kernel_role;
  settings.attach(newest_ && role && newest_->has(*role) ? newest_ : nullptr);
  return settings;
}

std::optional<LiveKernel::Stamp> LiveKernel::stamp() const {
  std::error_code missing;
  const Stamp now{last_write_time(path_, missing), file_size(path_, missing)};
  return missing ? std::nullopt : std::optional(now);
}

void LiveKernel::read(Controls& controls, bool may_change_scene) {
  read_ = stamp();
  error_.clear();
  try {
    const auto file = read_kernel(path_);
    const std::optional<Role> role = controls.settings().schema().kernel_role;
    const bool fits = role && file->has(*role);
    // Losing its function in an edit is a mistake like any other.
    if (!fits && !may_change_scene && controls.settings().kernel())
      std::ignore = file->require(*role);
    const Preset* other_scene = !fits && may_change_scene ? &preset_for(*file) : nullptr;
    newest_ = file;
    if (other_scene != nullptr) return controls.documents.open_preset(*other_scene);
    controls.lab.request(attached_to(controls.settings()));
  } catch (const Error& error) {
    error_ = error.what();
    controls.complain(error_);
  }
}

}  // namespace spindrift::ui
