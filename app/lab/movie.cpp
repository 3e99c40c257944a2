#include "lab/movie.h"

#include "core/error.h"
#include "simulations/catalog.h"

namespace spindrift {
namespace {

// Whether the scene has things in front of a background.
bool offers_alpha(const Settings& settings) {
  const ViewKind view = type_of(settings).view;
  return view == ViewKind::glow || view == ViewKind::spheres || view == ViewKind::solid;
}

}  // namespace

Movie::Movie(MoviePlan plan, const Settings& settings, Backend& backend)
    : plan_(std::move(plan)),
      writer_(frame_writer(plan_)),
      scene_(make_view(settings)),
      backend_(backend),
      canvas_(plan_.size),
      next_frame_(-plan_.skipped) {
  plan_.require_other_files(settings);
  if (plan_.has_alpha && !offers_alpha(settings)) {
    throw InputError("the {} scene fills its picture, so it has no alpha; particles and solids do",
                     settings.schema().scene);
  }
  if (plan_.subframes > 1 && type_of(settings).has(Output::Kind::picture) && settings.kernel() &&
      !settings.kernel().file->buffers.empty())
    throw InputError("a shader with buffers cannot have sub-frames, since each would be a step");
  if (plan_.pixel_format() != PixelFormat::rgb8 || plan_.subframes > 1)
    plate_.emplace(plan_.size, plan_.has_alpha);
  constexpr std::string_view trails = "light.trails";
  has_trails_ = settings.schema().find(trails) &&
                (settings.number(trails) > 0 || settings.animation().find(trails) != nullptr);
  scene_->load(backend, settings, plan_.size);
}

bool Movie::advance() {
  const bool all_drawn = next_frame_ == plan_.frames;
  if (writes_.size() >= (all_drawn ? 1 : writer_->width())) {
    if (writes_.front().wait_for(std::chrono::milliseconds(2)) == std::future_status::timeout)
      return false;
    writes_.front().get();
    writes_.pop_front();
  }
  if (!all_drawn) {
    draw_frame();
  } else if (writes_.empty() && !std::exchange(finishing_, true)) {
    writes_.push_back(std::async(std::launch::async, [this] { writer_->finish(); }));
  }
  return finishing_ && writes_.empty();
}

bool Movie::play_until(SimTime time) {
  if (scene_->approach(time)) return false;
  scene_->play_for(time - scene_->time());
  return true;
}

// The shutter closes as the frame ends.
bool Movie::expose(std::int64_t frame) {
  const double each = plan_.shutter / plan_.rate / plan_.subframes;
  for (int sample = plate_->exposures(); sample < plan_.subframes; ++sample) {
    scene_->set_take({&*plate_, each, static_cast<unsigned>(sample)});
    if (!play_until(plan_.time_of(frame) - sim_time(each * (plan_.subframes - 1 - sample))))
      return false;
    scene_->draw(canvas_);
    if (plate_->exposures() == sample) plate_->add(canvas_);
  }
  return true;
}

// A frame of many steps takes several calls.
void Movie::draw_frame() {
  const std::int64_t frame = next_frame_;
  const bool is_exposed = frame >= 0 && plate_;
  backend_.enter_thread();
  if (!(is_exposed ? expose(frame) : play_until(plan_.time_of(frame)))) return;
  ++next_frame_;
  if (frame < 0 ? has_trails_ : !plate_) scene_->draw(canvas_);
  if (frame < 0) return glFinish();
  const PixelFormat format = plan_.pixel_format();
  Image image = reader_.read(plate_ ? plate_->print(format) : canvas_.picture(), format);
  writes_.push_back(std::async(std::launch::async, [this, frame, image = std::move(image)] {
    writer_->write(frame, image);
  }));
}

double Movie::progress() const {
  return seconds(scene_->time()) / seconds(plan_.time_of(plan_.frames));
}

}  // namespace spindrift
