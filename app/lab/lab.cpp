#include "lab/lab.h"

#include <algorithm>

#include "core/format.h"
#include "lab/fit.h"
#include "simulations/catalog.h"

namespace spindrift {

std::string copy_warning(const BackendInfo& info) {
  return formatted("{} copies each frame through host memory: {}", name_of(info.kind),
                   info.why_copy);
}

Lab::Lab(gl::Context& context, Settings settings, std::unique_ptr<Backend> backend,
         BackendOptions options, Reduction reduction)
    : wanted_{std::move(settings), backend->info().kind, std::move(reduction)},
      backends_(std::move(backend), options),
      last_good_(wanted_),
      worker_(context) {}

Lab::~Lab() {
  if (autosave_ && std::uncaught_exceptions() > 0) autosave().wait();
}

std::future<bool> Lab::autosave() {
  return worker_.post([&autosave = autosave_, settings = wanted_.settings] {
    return autosave && autosave->save(settings);
  });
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
    if (!running_ && (!scene_.has_canvas() || wanted_ == last_good_)) throw;
    refusal_ = error.what();
    wanted_ = running_ ? *running_ : *last_good_;
    restarts_done_ = restarts_asked_;
  }
  return events.empty() ? std::string() : join(events, "; ");
}

std::string Lab::update_now(glm::ivec2 size) {
  std::string events = update(size);
  while (preparing()) {
    run([this] { preparation_.wait(); });
    events += update(size);
  }
  return events;
}

void Lab::run(const RunningScene::Job& job) {
  if (running_ && scene_.sends_jobs()) here_ = running_now();
  scene_.run(job);
}

Settings Lab::running_from_here() const {
  return running_->settings.is_keyed() ? running_->settings : running_now();
}

Settings Lab::running_now() const {
  if (scene_.is_busy()) return *here_;
  return scene().simulation().starting_here(running_->settings.at(seconds(scene().time())));
}

void Lab::confirm() {
  if (last_good_ && last_good_->settings.kernel().file != running_->settings.kernel().file)
    earlier_kernel_ = last_good_->settings.kernel().file;
  last_good_.reset();
  scene_.end_frame();
}

std::string Lab::fit() {
  const Setup before = *running_;
  Reduction found;
  // Keyframes often start at rest, which costs less than what follows.
  const Settings measured = before.settings.at(before.settings.animation().length() / 2);
  run([&] { found = fit_to_device(scene_, measured, before.reduction); });
  running_->reduction = found;
  // The user may have gone on to another scene, or to the full size.
  if (!needs_new_scene() && !wanted_.reduction.measured) {
    wanted_.reduction.level = found.level;
    wanted_.reduction.measured = true;
  }
  if (before.settings.is_keyed()) restart();
  return join(changes(before.reduced(), running_->reduced()), "; ");
}

void Lab::resize(glm::ivec2 size, std::vector<std::string>& events) {
  Canvas resized(size);
  if (running_) {
    run([&, settings = running_->reduced()] { scene_.configure(settings, size); });
    events.push_back(formatted("size={}x{}", size.x, size.y));
  }
  scene_.replace_canvas(std::move(resized));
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
  run([&, settings = running_->reduced()] { scene_.configure(settings, canvas().size()); });
  events.push_back(formatted("transfer={}", name_of(info.transfer)));
  warnings_.push_back(copy_warning(info));
}

bool Lab::needs_new_scene() const {
  return !running_ || is_restarting() || &running_->settings.schema() != &wanted_.settings.schema();
}

bool Lab::can_change_over() const {
  const OpenedBackend* slot = opened(wanted_.backend);
  if (slot == nullptr || !slot->has_value()) return false;
  const SimulationType& type = type_of(wanted_.settings);
  return (!needs_new_scene() || prepared_.type == &type) &&
         std::ranges::all_of(type.kernels_on(*slot->value(), wanted_.settings),
                             [&](KernelId id) { return slot->value()->has_kernel(id); });
}

void Lab::prepare() {
  const std::shared_future<OpenedBackend> slot = backends_.open(wanted_.backend, worker_);
  autosave();
  const SimulationType& type = type_of(wanted_.settings);
  preparation_ = worker_.post([&type, kind = wanted_.backend, fresh_scene = needs_new_scene(), slot,
                               settings = wanted_.settings]() -> Prepared {
    const OpenedBackend& backend = slot.get();
    if (!backend) throw Error("{} is unavailable: {}", name_of(kind), backend.error());
    for (const KernelId id : type.kernels_on(**backend, settings)) (*backend)->kernel(id);
    return fresh_scene ? Prepared{&type, make_view(settings)} : Prepared{};
  });
}

void Lab::change_over(std::vector<std::string>& events) {
  const Setup next = wanted_;
  const std::uint64_t restarts = restarts_asked_;
  Backend& backend = *opened(next.backend)->value();
  const Settings settings = next.reduced();
  const Transfer offered = backend.info().transfer;
  std::unique_ptr<View> fresh = needs_new_scene() ? std::exchange(prepared_, {}).scene : nullptr;
  try {
    run([&] { scene_.change_over(std::move(fresh), backend, settings); });
  } catch (const Error&) {
    // A request that came in meanwhile must not be withdrawn along with this one.
    if (wanted_ == next && restarts_asked_ == restarts) throw;
    return;
  }

  const bool switched = !running_ || running_->backend != next.backend;
  if (running_) {
    if (restarts != restarts_done_) events.emplace_back("restart");
    if (switched) events.push_back(formatted("backend={}", name_of(next.backend)));
    std::ranges::move(changes(running_->reduced(), settings), std::back_inserter(events));
  }
  if (switched) transfer_ = offered;
  if (!running_ || !last_good_) last_good_ = running_;
  running_ = next;
  restarts_done_ = restarts;
}

}  // namespace spindrift
