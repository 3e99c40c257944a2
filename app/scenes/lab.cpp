#include "scenes/lab.h"

#include <algorithm>

#include "core/error.h"
#include "scenes/catalog.h"

namespace spindrift {
namespace {

std::size_t slot_of(BackendKind kind) { return static_cast<std::size_t>(kind); }

}  // namespace

Lab::Lab(gl::Context& context, Settings settings, std::unique_ptr<Backend> backend,
         BackendOptions options)
    : options_(options), wanted_{std::move(settings), backend->info().kind}, worker_(context) {
  std::promise<OpenedBackend> first;
  first.set_value({std::move(backend), {}});
  backends_.at(slot_of(wanted_.backend)) = first.get_future();
}

void Lab::open(BackendKind kind) {
  std::shared_future<OpenedBackend>& slot = backends_.at(slot_of(kind));
  if (slot.valid()) return;
  slot = worker_.post([kind, options = options_]() -> OpenedBackend {
    try {
      return {open_backend(kind, options), {}};
    } catch (const Error& error) {
      return {nullptr, error.what()};
    }
  });
}

const OpenedBackend* Lab::opened(BackendKind kind) const {
  const std::shared_future<OpenedBackend>& slot = backends_.at(slot_of(kind));
  return is_ready(slot) ? &slot.get() : nullptr;
}

std::string Lab::update(glm::ivec2 size) {
  std::vector<std::string> events;
  if (!canvas_ || canvas_->size() != size) {
    if (running_) {
      scene_->configure(backend(), running_->settings, size);
      events.push_back(fmt::format("size={}x{}", size.x, size.y));
    }
    canvas_.emplace(size);
  }

  try {
    if (is_ready(preparation_)) prepared_ = preparation_.get();
    if (running_ != wanted_ || restarting_) {
      if (can_change_over()) {
        change_over(size, events);
      } else if (!preparing()) {
        prepare();
      }
    }
  } catch (const Error& error) {
    if (!running_) throw;
    refusal_ = error.what();
    wanted_ = *running_;
    restarting_ = false;
  }
  return events.empty() ? std::string() : fmt::to_string(fmt::join(events, "; "));
}

std::string Lab::update_now(glm::ivec2 size) {
  std::string events = update(size);
  while (preparing()) {
    preparation_.wait();
    events += update(size);
  }
  return events;
}

bool Lab::needs_new_scene() const {
  return !running_ || restarting_ || &running_->settings.schema() != &wanted_.settings.schema();
}

bool Lab::can_change_over() const {
  const OpenedBackend* slot = opened(wanted_.backend);
  if (slot == nullptr || !slot->backend) return false;
  const SceneType& type = type_of(wanted_.settings);
  return (!needs_new_scene() || prepared_.type == &type) &&
         std::ranges::all_of(type.kernels(wanted_.settings),
                             [&](KernelId id) { return slot->backend->has_kernel(id); });
}

void Lab::prepare() {
  open(wanted_.backend);
  const SceneType& type = type_of(wanted_.settings);
  preparation_ = worker_.post(
      [&type, &autosave = autosave_, kind = wanted_.backend, fresh_scene = needs_new_scene(),
       slot = backends_.at(slot_of(wanted_.backend)), settings = wanted_.settings]() -> Prepared {
        const auto& [backend, reason] = slot.get();
        if (!backend) throw Error("{} is unavailable: {}", name_of(kind), reason);
        if (autosave) autosave->save(settings);
        for (const KernelId id : type.kernels(settings)) backend->kernel(id);
        return fresh_scene ? Prepared{&type, type.make()} : Prepared{};
      });
}

void Lab::change_over(glm::ivec2 size, std::vector<std::string>& events) {
  Backend& next = *opened(wanted_.backend)->backend;
  if (needs_new_scene()) {
    std::unique_ptr<Scene> fresh = std::exchange(prepared_, {}).scene;
    fresh->configure(next, wanted_.settings, size);
    scene_ = std::move(fresh);
  } else {
    scene_->configure(next, wanted_.settings, size);
  }

  if (running_) {
    if (restarting_) events.emplace_back("restart");
    if (running_->backend != wanted_.backend) {
      events.push_back(fmt::format("backend={}", name_of(wanted_.backend)));
    }
    std::ranges::move(changes(running_->settings, wanted_.settings), std::back_inserter(events));
  }
  running_ = wanted_;
  restarting_ = false;
}

}  // namespace spindrift
