#include "render/spheres.h"

#include <glm/gtc/matrix_transform.hpp>

namespace spindrift {
namespace {

constexpr float depth_range = 64;
// The sun sees a cube of twice this side, which holds the box whichever way it is turned.
constexpr float sun_reach = 2;

}  // namespace

SphereImages::SphereImages(glm::ivec2 size)
    : numbers(size, GL_R32F),
      depths(size, GL_DEPTH_COMPONENT32F),
      sun_depths(glm::ivec2(glm::clamp(size.y, 256, 2048)), GL_DEPTH_COMPONENT32F) {}

void SpherePass::draw(const Subject& subject, const Look& look, const PointTarget& target,
                      const SphereImages& images, const gl::Texture& light) const {
  const Viewpoint& view = look.view;
  const glm::vec3 sun = glm::normalize(glm::vec3(-0.5F, 1, 0.62F));
  const glm::mat4 to_sun =
      glm::ortho(-sun_reach, sun_reach, -sun_reach, sun_reach, 0.0F, 2 * sun_reach) *
      glm::lookAt(sun * sun_reach, glm::vec3(0), {0, 1, 0});
  const float focal_pixels = OrbitCamera::focal_length * static_cast<float>(light.size().y);

  const auto draw_sprites = [&](const glm::mat4& to_clip, glm::vec3 origin, glm::vec3 inward,
                                float pixels_a_unit) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    sprites_.set("to_clip", to_clip);
    sprites_.set("origin", origin);
    sprites_.set("inward", inward);
    sprites_.set("pixels_a_unit", pixels_a_unit);
    target.draw(subject.vertices, subject.bytes);
  };
  sprites_.use();
  sprites_.set("radius", subject.radius);
  glEnable(GL_PROGRAM_POINT_SIZE);
  glEnable(GL_DEPTH_TEST);
  target.bind(nullptr, &images.sun_depths);
  draw_sprites(to_sun, sun * sun_reach, -sun / (2 * sun_reach),
               static_cast<float>(images.sun_depths.size().x) / (2 * sun_reach));
  target.bind(&images.numbers, &images.depths);
  draw_sprites(view.to_clip, view.eye, view.forward / depth_range, focal_pixels);
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_PROGRAM_POINT_SIZE);

  subject.vertices.bind_storage(0);
  images.numbers.bind_sampler(0);
  images.depths.bind_sampler(1);
  images.sun_depths.bind_sampler(2);
  lighting_.set("eye", view.eye);
  lighting_.set("forward", view.forward);
  lighting_.set("right", view.right / focal_pixels);
  lighting_.set("up", view.up / focal_pixels);
  lighting_.set("sun", sun);
  lighting_.set("to_sun", to_sun);
  lighting_.set("ball", subject.ball);
  lighting_.set("ball_radius", subject.ball_radius);
  lighting_.set("radius", subject.radius);
  lighting_.set("depth_range", depth_range);
  lighting_.set("exposure", look.exposure);
  lighting_.set("taps", look.taps);
  fill_image(lighting_, light);
}

}  // namespace spindrift
