#include "views/plate.h"

namespace spindrift {

void Plate::add(const FilmImages& images, double bloom, bool is_solid) {
  expose_.set("bloom", bloom / static_cast<double>(images.blurs.size()));
  expose_.set("solidity", is_solid ? 1.0 : 0.0);
  expose(false);
}

void Plate::add(const Canvas& canvas) {
  canvas.picture().bind_sampler(0);
  expose(true);
}

void Plate::expose(bool is_picture) {
  holds_pictures_ = is_picture;
  expose_.set("is_picture", is_picture ? 1 : 0);
  expose_.set("is_cut_out", is_cut_out_ ? 1 : 0);
  expose_.set("added", 1.0 / ++exposures_);
  fill_image(expose_, mean_);
}

const gl::Texture& Plate::print(PixelFormat format) {
  exposures_ = 0;
  print_.set("encodes", format != PixelFormat::rgba_half ? 1 : 0);
  print_.set("rolls_off", holds_pictures_ ? 0 : 1);
  fill_image(print_, mean_);
  return mean_;
}

}  // namespace spindrift
