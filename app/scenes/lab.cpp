#include "scenes/lab.h"

#include <algorithm>

#include "core/format.h"
#include "scenes/catalog.h"

namespace spindrift {
namespace {

std::size_t slot_of(BackendKind kind) { return static_cast<std::size_t>(kind); }

std::shared_future<OpenedBackend> already(OpenedBackend opened) {
  std::promise<OpenedBackend> promise;
  promise.set_value(std::move(opened));
  return promise.get_future();
}

// A device that is lost fails every call from then on.
bool responds(Backend& backend) {
  try {
    backend.finish();
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

std::string copy_warning(const BackendInfo& info) {
  return formatted("{} copies each frame through host memory: {}", name_of(info.kind),
                   info.why_copy);
}

Lab::Lab(gl::Context& context, Settings settings, std::unique_ptr<Backend> backend,
         BackendOptions options, Reduction reduction)
    : options_(options),
      wanted_{std::move(settings), backend->info().kind, std::move(reduction)},
      last_good_(wanted_),
      worker_(context) {
  backends_.at(slot_of(wanted_.backend)) = already(std::move(backend));
}

Lab::~Lab() {
  if (autosave_ && std::uncaught_exceptions() > 0) autosave().wait();
}

std::future<bool> Lab::autosave() {
  return worker_.post([&autosave = autosave_, settings = wanted_.settings] {
    return autosave && autosave->save(settings);
  });
}

void Lab::open(BackendKind kind) {
  std::shared_future<OpenedBackend>& slot = backends_.at(slot_of(kind));
  if (slot.valid()) return;
  slot = worker_.post([kind, options = options_]() -> OpenedBackend {
    try {
      return open_backend(kind, options);
    } catch (const Error& error) {
      return std::unexpected(error.what());
    }
  });
}

const OpenedBackend* Lab::opened(BackendKind kind) const {
  const std::shared_future<OpenedBackend>& slot = backends_.at(slot_of(kind));
  return is_ready(slot) ? &slot.get() : nullptr;
}

std::string Lab::update(glm::ivec2 size) {
  std::vector<std::string> events;
  try {
    if (std::exchange(asked_size_, size) != size) resize(size, events);
    if (is_ready(preparation_)) take_preparation();
    if (!is_settled()) {
      if (can_change_over()) {
        change_over(events);
      } else if (!preparing()) {
        prepare();
      }
    }
    if (running_) follow_transfer(events);
  } catch (const Error& error) {
    if (!running_ && (!canvas_ || wanted_ == last_good_)) throw;
    refusal_ = error.what();
    wanted_ = running_ ? *running_ : *last_good_;
    restarting_ = false;
  }
  return events.empty() ? std::string() : join(events, "; ");
}

std::string Lab::update_now(glm::ivec2 size) {
  std::string events = update(size);
  while (preparing()) {
    preparation_.wait();
    events += update(size);
  }
  return events;
}

std::string Lab::recover(const Error& failure) {
  // What was being prepared was for a request that is now withdrawn.
  if (preparing()) std::exchange(preparation_, {}).wait();
  if (responds(backend())) {
    if (backend().info().transfer != transfer_) {
      if (const auto events = try_now(*running_, false)) return *events;
    } else if (last_good_ && last_good_ != running_) {
      if (const auto events = try_now(*last_good_, false)) {
        refusal_ = failure.what();
        return *events;
      }
    }
  }
  return leave_backend(failure.what());
}

std::optional<std::string> Lab::try_now(const Setup& setup, bool afresh) {
  wanted_ = setup;
  restarting_ = afresh;
  refusal_.reset();
  std::string events = update_now(asked_size_);
  return refusal_ ? std::nullopt : std::optional(std::move(events));
}

std::string Lab::leave_backend(std::string why) {
  Setup next = *running_;
  // A loop without end is the likeliest cause, and on the CPU no watchdog would stop it.
  const bool had_kernel = static_cast<bool>(next.settings.kernel());
  next.settings.attach(nullptr);
  while (true) {
    next.backend = give_up_on(next.backend, why);
    // The state moves with the scene if it can still be read.
    for (const bool afresh : {false, true}) {
      const std::optional<std::string> events = try_now(next, afresh);
      if (!events) continue;
      if (afresh) warnings_.emplace_back("The particles were lost, so the scene starts again");
      if (had_kernel) warnings_.emplace_back("Your kernel is off, in case it was the cause");
      last_good_.reset();
      return *events;
    }
    why = *take_refusal();
  }
}

BackendKind Lab::give_up_on(BackendKind kind, const std::string& why) {
  const std::string failure = formatted("{} failed: {}", name_of(kind), why);
  if (!may_switch_) throw Error("{}", failure);
  failed_.push_back(opened(kind)->value());
  backends_.at(slot_of(kind)) = already(std::unexpected("it failed earlier: " + why));
  // As `auto` has it, the CPU comes before software that stands in for a GPU.
  for (const bool or_software : {false, true}) {
    for (const BackendKind next :
         {BackendKind::cuda, BackendKind::gl, BackendKind::opencl, BackendKind::cpu}) {
      open(next);
      const OpenedBackend& backend = backends_.at(slot_of(next)).get();
      if (!backend || !(or_software || (*backend)->info().gpu || next == BackendKind::cpu))
        continue;
      warnings_.push_back(formatted("{}. Going on with {}", failure, name_of(next)));
      return next;
    }
  }
  throw Error("{}", failure);
}

void Lab::resize(glm::ivec2 size, std::vector<std::string>& events) {
  Canvas resized(size);
  if (running_) {
    scene_->configure(backend(), running_->reduced(), size);
    events.push_back(formatted("size={}x{}", size.x, size.y));
  }
  canvas_ = std::move(resized);
}

void Lab::take_preparation() {
  try {
    prepared_ = preparation_.get();
  } catch (const InputError&) {
    throw;
  } catch (const Error& error) {
    // With no scene to run on meanwhile, one that a backend cannot compile goes to another.
    if (running_ || !may_switch_ || wanted_ != last_good_) throw;
    last_good_->backend = wanted_.backend = give_up_on(wanted_.backend, error.what());
  }
}

void Lab::follow_transfer(std::vector<std::string>& events) {
  const BackendInfo& info = backend().info();
  if (std::exchange(transfer_, info.transfer) == info.transfer) return;
  scene_->configure(backend(), running_->reduced(), canvas_->size());
  events.push_back(formatted("transfer={}", name_of(info.transfer)));
  warnings_.push_back(copy_warning(info));
}

bool Lab::needs_new_scene() const {
  return !running_ || restarting_ || &running_->settings.schema() != &wanted_.settings.schema();
}

bool Lab::can_change_over() const {
  const OpenedBackend* slot = opened(wanted_.backend);
  if (slot == nullptr || !slot->has_value()) return false;
  const SceneType& type = type_of(wanted_.settings);
  return (!needs_new_scene() || prepared_.type == &type) &&
         std::ranges::all_of(type.kernels(wanted_.settings),
                             [&](KernelId id) { return slot->value()->has_kernel(id); });
}

void Lab::prepare() {
  open(wanted_.backend);
  autosave();
  const SceneType& type = type_of(wanted_.settings);
  preparation_ = worker_.post([&type, kind = wanted_.backend, fresh_scene = needs_new_scene(),
                               slot = backends_.at(slot_of(wanted_.backend)),
                               settings = wanted_.settings]() -> Prepared {
    const OpenedBackend& backend = slot.get();
    if (!backend) throw Error("{} is unavailable: {}", name_of(kind), backend.error());
    for (const KernelId id : type.kernels(settings)) (*backend)->kernel(id);
    return fresh_scene ? Prepared{&type, type.make()} : Prepared{};
  });
}

void Lab::change_over(std::vector<std::string>& events) {
  Backend& next = *opened(wanted_.backend)->value();
  const Settings settings = wanted_.reduced();
  const glm::ivec2 size = canvas_->size();
  const Transfer offered = next.info().transfer;
  if (needs_new_scene()) {
    std::unique_ptr<Scene> fresh = std::exchange(prepared_, {}).scene;
    fresh->configure(next, settings, size);
    scene_ = std::move(fresh);
  } else {
    scene_->configure(next, settings, size);
  }

  if (running_) {
    if (restarting_) events.emplace_back("restart");
    if (running_->backend != wanted_.backend) {
      events.push_back(formatted("backend={}", name_of(wanted_.backend)));
    }
    std::ranges::move(changes(running_->reduced(), settings), std::back_inserter(events));
  }
  if (std::exchange(backend_, &next) != &next) transfer_ = offered;
  if (!running_ || !last_good_) last_good_ = running_;
  running_ = wanted_;
  restarting_ = false;
}

}  // namespace spindrift
