#include "views/spheres.h"

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "gl/context.h"

namespace spindrift {
namespace {

constexpr float depth_range = 64;
// The sun sees a cube of twice this side, which holds the box whichever way it is turned.
constexpr float sun_reach = 2;

// An invocation takes up to about this many pixels each way, until its team is at its largest.
constexpr float pixels_a_side = 6;
constexpr int most_team_bits = 5;

// A software renderer runs one context's dispatch at a time, so the panels would wait for the whole
// of a long one.
int groups_a_dispatch() { return gl::is_software() ? 256 : 65535; }

}  // namespace

SphereImages::SphereImages(glm::ivec2 size)
    : numbers(size, GL_R32F),
      depths(size, GL_R32F),
      sun_depths(glm::ivec2(glm::clamp(size.y, 256, 2048)), GL_R32F) {}

void SpherePass::clear(const gl::Texture& image, double value) const {
  clear_.set("value", value);
  fill_image(clear_, image);
}

void SpherePass::splat(const Subject& subject, const Projection& projection,
                       const gl::Texture& depths, const gl::Texture* numbers) const {
  // The depth of the box's nearest corner, as the projection divides by it.
  const glm::vec4 depth = glm::row(projection.to_clip, 3);
  const double nearest = depth.w - std::abs(depth.x) - std::abs(depth.y) - std::abs(depth.z);
  const double widest = 2 * subject.radius * projection.pixels_a_unit / std::max(nearest, 0.05);
  const int team_bits =
      std::clamp(static_cast<int>(std::ceil(std::log2(widest / pixels_a_side))), 0, most_team_bits);

  splat_.use();
  splat_.set("to_clip", projection.to_clip);
  splat_.set("origin", projection.origin);
  splat_.set("inward", projection.inward);
  splat_.set("radius", subject.radius);
  splat_.set("pixels_a_unit", projection.pixels_a_unit);
  splat_.set("team_bits", team_bits);
  splat_.set("naming", numbers != nullptr ? 1 : 0);
  depths.bind_bits(0);
  if (numbers != nullptr) numbers->bind_bits(1);

  constexpr int group = 64;  // As in shaders/splat_spheres.comp.
  const int piece = groups_a_dispatch() * group >> 2 * team_bits;
  for (int first = 0; first < subject.count; first += piece) {
    const int count = std::min(piece, subject.count - first);
    splat_.set("first", first);
    splat_.set("end", first + count);
    glDispatchCompute(((count << 2 * team_bits) + group - 1) / group, 1, 1);
  }
  glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

void SpherePass::draw(const Subject& subject, const Look& look, const SphereImages& images,
                      const gl::Texture& light) const {
  const Viewpoint& view = look.view;
  const glm::vec3 sun = glm::normalize(glm::vec3(-0.5F, 1, 0.62F));
  const glm::mat4 to_sun =
      glm::ortho(-sun_reach, sun_reach, -sun_reach, sun_reach, 0.0F, 2 * sun_reach) *
      glm::lookAt(sun * sun_reach, glm::vec3(0), {0, 1, 0});
  const float focal_pixels = OrbitCamera::focal_length * static_cast<float>(light.size().y);
  const Projection from_sun{to_sun, sun * sun_reach, -sun / (2 * sun_reach),
                            static_cast<float>(images.sun_depths.size().x) / (2 * sun_reach)};
  const Projection from_eye{view.to_clip, view.eye, view.forward / depth_range, focal_pixels};

  clear(images.sun_depths, 1);
  clear(images.depths, 1);
  clear(images.numbers, 0);
  subject.vertices.bind_storage(0);
  splat(subject, from_sun, images.sun_depths, nullptr);
  splat(subject, from_eye, images.depths, nullptr);
  splat(subject, from_eye, images.depths, &images.numbers);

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
  lighting_.set("is_cut_out", look.is_cut_out ? 1 : 0);
  lighting_.set("taps", look.taps);
  fill_image(lighting_, light);
}

}  // namespace spindrift
