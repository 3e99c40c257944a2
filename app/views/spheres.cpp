#include "views/spheres.h"

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>

namespace spindrift {
namespace {

constexpr float depth_range = 64;
// The sun sees a cube of twice this side, which holds the box whichever way it is turned.
constexpr float sun_reach = 2;
// Points are quicker than quads. But drivers limit their size, and some drop a point as soon as its
// centre leaves the picture, which shows if it is large.
constexpr float largest_point = 63;

gl::Stage for_quads(std::string_view path) {
  gl::Stage stage = gl::embedded_stage(path);
  stage.source.insert(0, "#define QUADS\n");
  return stage;
}

}  // namespace

SphereImages::SphereImages(glm::ivec2 size)
    : numbers(size, GL_R32F),
      depths(size, GL_DEPTH_COMPONENT32F),
      sun_depths(glm::ivec2(glm::clamp(size.y, 256, 2048)), GL_DEPTH_COMPONENT32F) {}

SpherePass::SpherePass()
    : quads_{for_quads("shaders/grain.vert"), for_quads("shaders/grain.frag")} {}

void SpherePass::draw(const Subject& subject, const Look& look, const PointTarget& target,
                      const SphereImages& images, const gl::Texture& light) const {
  const Viewpoint& view = look.view;
  const glm::vec3 sun = glm::normalize(glm::vec3(-0.5F, 1, 0.62F));
  const glm::mat4 to_sun =
      glm::ortho(-sun_reach, sun_reach, -sun_reach, sun_reach, 0.0F, 2 * sun_reach) *
      glm::lookAt(sun * sun_reach, glm::vec3(0), {0, 1, 0});
  const float focal_pixels = OrbitCamera::focal_length * static_cast<float>(light.size().y);

  const auto draw_sprites = [&](const glm::mat4& to_clip, glm::vec3 origin, glm::vec3 inward,
                                float pixels_a_unit, glm::vec2 viewport) {
    // The depth of the box's nearest corner, as the projection divides by it.
    const glm::vec4 depth = glm::row(to_clip, 3);
    const float nearest = depth.w - std::abs(depth.x) - std::abs(depth.y) - std::abs(depth.z);
    const bool large = 2 * subject.radius * pixels_a_unit > largest_point * nearest;
    const gl::Program& sprites = large ? quads_ : points_;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    sprites.use();
    sprites.set("to_clip", to_clip);
    sprites.set("origin", origin);
    sprites.set("inward", inward);
    sprites.set("radius", subject.radius);
    sprites.set("pixels_a_unit", pixels_a_unit);
    if (!large) return target.draw(subject.vertices, subject.bytes);
    sprites.set("viewport", viewport);
    target.draw_quads(sprites, subject.vertices, subject.bytes);
  };
  glEnable(GL_PROGRAM_POINT_SIZE);
  glEnable(GL_DEPTH_TEST);
  target.bind(nullptr, &images.sun_depths);
  const glm::vec2 sun_size = images.sun_depths.size();
  draw_sprites(to_sun, sun * sun_reach, -sun / (2 * sun_reach), sun_size.x / (2 * sun_reach),
               sun_size);
  target.bind(&images.numbers, &images.depths);
  draw_sprites(view.to_clip, view.eye, view.forward / depth_range, focal_pixels, light.size());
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
