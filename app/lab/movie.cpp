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

void Movie::play_until(SimTime time) { scene_->play_for(time - scene_->time()); }

// The shutter closes as the frame ends.
const gl::Texture& Movie::expose(std::int64_t frame) {
  const double each = plan_.shutter / plan_.rate / plan_.subframes;
  for (int sample = 0; sample < plan_.subframes; ++sample) {
    scene_->set_take({&*plate_, each, static_cast<unsigned>(sample)});
    play_until(plan_.time_of(frame) - sim_time(each * (plan_.subframes - 1 - sample)));
    scene_->draw(canvas_);
    if (plate_->exposures() == sample) plate_->add(canvas_);
  }
  return plate_->print(plan_.pixel_format());
}

void Movie::draw_frame() {
  const std::int64_t frame = next_frame_++;
  backend_.enter_thread();
  if (frame < 0 || !plate_) play_until(plan_.time_of(frame));
  if (frame < 0 ? has_trails_ : !plate_) scene_->draw(canvas_);
  if (frame < 0) return glFinish();
  Image image = reader_.read(plate_ ? expose(frame) : canvas_.picture(), plan_.pixel_format());
  writes_.push_back(std::async(std::launch::async, [this, frame, image = std::move(image)] {
    writer_->write(frame, image);
  }));
}

double Movie::progress() const {
  return static_cast<double>(next_frame_ + plan_.skipped) /
         static_cast<double>(plan_.frames + plan_.skipped + 1);
}

}  // namespace spindrift
