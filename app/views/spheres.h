// Draws a box of grains as lit spheres, with shadows and ambient occlusion.
#pragma once

#include "views/camera.h"
#include "views/canvas.h"

namespace spindrift {

struct SphereImages {
  explicit SphereImages(glm::ivec2 size);

  gl::Texture numbers, depths, sun_depths;
};

class SpherePass {
 public:
  struct Subject {
    const gl::Buffer& vertices;
    int count;
    double radius;
    glm::vec3 ball;
    double ball_radius;
  };
  struct Look {
    Viewpoint view;
    double exposure;  // A factor.
    int taps;         // For each pixel's shadow, and again for its occlusion.
    bool is_cut_out = false;
  };

  void draw(const Subject& subject, const Look& look, const SphereImages& images,
            const gl::Texture& light) const;

 private:
  struct Projection {
    glm::mat4 to_clip;
    glm::vec3 origin, inward;
    float pixels_a_unit;  // Where the projection divides by 1.
  };

  void clear(const gl::Texture& image, double value) const;
  // Without `numbers` it finds the depths; with them, the sphere at each of those depths.
  void splat(const Subject& subject, const Projection& projection, const gl::Texture& depths,
             const gl::Texture* numbers) const;

  gl::Program clear_{gl::embedded_stage("shaders/clear_image.comp")};
  gl::Program splat_{gl::embedded_stage("shaders/splat_spheres.comp")};
  gl::Program lighting_{gl::embedded_stage("shaders/grains.comp")};
};

}  // namespace spindrift
