#include "views/film.h"

namespace spindrift {

FilmImages::FilmImages(glm::ivec2 size) : light(size, GL_RGBA16F) {
  // Bloom holds nothing sharp, so it starts at a quarter of the size.
  size = (size + 1) / 2;
  do {
    size = (size + 1) / 2;
    blurs.emplace_back(size, GL_RGBA16F);
  } while (size.y > 24);
}

void Film::scatter(const FilmImages& images) const {
  const std::vector<gl::Texture>& blurs = images.blurs;
  for (std::size_t level = 0; level < blurs.size(); ++level) {
    (level == 0 ? images.light : blurs[level - 1]).bind_sampler(0);
    fill_image(shrink_, blurs[level]);
  }
  for (std::size_t level = blurs.size() - 1; level > 0; --level) {
    blurs[level].bind_sampler(0);
    fill_image(grow_, blurs[level - 1]);
  }
  blurs.front().bind_sampler(1);
  images.light.bind_sampler(0);
}

void Film::develop(const FilmImages& images, double bloom, const Canvas& canvas) const {
  tone_map_.set("bloom", bloom / static_cast<double>(images.blurs.size()));
  fill_image(tone_map_, canvas.picture());
}

}  // namespace spindrift
