#include "cli/commands.h"
#include "core/error.h"
#include "core/files.h"
#include "core/system.h"
#include "core/text.h"
#include "simulations/catalog.h"
#include "ui/app.h"
#include "ui/window.h"

namespace spindrift::cli {
namespace {

constexpr glm::ivec2 headless_size{1920, 1080};
constexpr std::int64_t headless_frames = 300;

// What to run, all of it checked.
struct Plan {
  explicit Plan(const Options& given)
      : options(given),
        choice(given),
        scene(given.scene_name(opening_preset)),
        settings(given.headless || given.frames ? given.load_whole(scene) : given.load(scene)),
        frames(given.frame_count(1)),
        size(given.picture_size()) {
    if (given.headless && !frames) frames = headless_frames;
    check_output(given.record, ".csv");
    check_output(given.screenshot, ".png");
    if (given.record) require_writable(metadata_path(*given.record));
  }

  [[nodiscard]] bool is_short(const FrameLoop& loop) const {
    return loop.frames() < frames.value_or(0);
  }

  const Options& options;
  BackendChoice choice;
  std::string scene;
  Settings settings;
  std::optional<std::int64_t> frames;
  std::optional<glm::ivec2> size;
};

std::unique_ptr<Backend> open_and_explain(const BackendChoice& choice) {
  std::unique_ptr<Backend> backend = choice.open();
  if (const BackendInfo& info = backend->info(); info.gpu && info.transfer == Transfer::copy) {
    print_message("{}\n", copy_warning(info));
  }
  return backend;
}

void finish(const Plan& plan, const Lab& lab, FrameLoop& loop) {
  if (loop.frames() == 0) return;
  loop.drain();
  if (plan.options.screenshot && !plan.is_short(loop))
    loop.save_screenshot(*plan.options.screenshot);
  loop.stop_recording();
  if (!plan.frames) return;

  const RecentFrames& recent = loop.recent();
  const FrameTimes typical = recent.medians();
  const BackendInfo& info = lab.backend().info();
  print_result(
      "{} frames of {} on {} ({}): median frame_ms {:.3f}, compute_ms {:.3f} over the last {}\n",
      loop.frames(), lab.running().settings.schema().scene, name_of(info.kind),
      name_of(info.transfer), typical.frame_ms, typical.compute_ms, recent.size());
}

// What went wrong without ending the run at once; empty if nothing did.
std::string shortfall_of(const Plan& plan, const FrameLoop& loop) {
  return plan.is_short(loop)
             ? formatted("stopped after {} of {} frames", loop.frames(), *plan.frames)
             : "";
}

std::string run_headless(const Plan& plan) {
  const auto context = plan.choice.open_headless();
  Lab lab(*context, plan.settings, open_and_explain(plan.choice),
          plan.choice.options_without_device());
  // Unattended, a run must be of the backend and the kernel that were asked for, or fail.
  if (!plan.choice.kind() && !plan.options.kernel) lab.allow_other_backends();
  lab.update_now(plan.size.value_or(headless_size));

  FrameLoop loop(lab);
  Display nowhere;
  if (plan.options.record) loop.start_recording(*plan.options.record, std::nullopt);
  loop.skip_gap();
  while (plan.is_short(loop) && !interrupted()) {
    loop.run_frame(fixed_step, nowhere);
    for (const std::string& warning : lab.take_warnings()) print_message("{}\n", warning);
    loop.check_recording();
  }
  finish(plan, lab, loop);
  return shortfall_of(plan, loop);
}

std::string run_in_window(const Plan& plan) {
  if (plan.choice.options_for(BackendKind::gl).device.value_or(0) != 0) {
    throw InputError("in a window, gl runs on the display's GPU; --device needs --headless");
  }
  Window window(plan.size);
  const Preset* preset = find_preset(plan.scene);
  const ui::Start start{.scene = preset != nullptr ? preset->name : plan.scene,
                        .frames = plan.frames,
                        .record = plan.options.record};
  // A run of so many frames must repeat exactly, whatever the device.
  const bool fitted = preset != nullptr && !plan.frames;
  Lab lab(window, plan.settings, open_and_explain(plan.choice),
          plan.choice.options_without_device(),
          fitted ? plan.options.smallest_preset() : Reduction());
  if (!plan.choice.kind()) lab.allow_other_backends();
  FrameLoop loop(lab);
  const std::expected<void, std::string> ended = ui::run_app(window, lab, loop, start);
  finish(plan, lab, loop);
  return ended ? shortfall_of(plan, loop) : ended.error();
}

}  // namespace

void run(const Options& options) {
  const Plan plan(options);
  catch_interrupts();
  [[maybe_unused]] const auto starting =
      start_drivers(plan.choice.kind(), plan.choice.options_for(BackendKind::cuda));
  const std::string shortfall = options.headless ? run_headless(plan) : run_in_window(plan);
  // Not while the lab is there, or its autosave would be kept as if for a crash.
  if (!shortfall.empty()) throw Error("{}", shortfall);
}

}  // namespace spindrift::cli
