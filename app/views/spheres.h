// Draws a box of grains as lit spheres, with shadows and ambient occlusion.
#pragma once

#include "views/camera.h"
#include "views/canvas.h"
#include "views/point_target.h"

namespace spindrift {

struct SphereImages {
  explicit SphereImages(glm::ivec2 size);

  gl::Texture numbers, depths, sun_depths;
};

class SpherePass {
 public:
  struct Subject {
    const gl::Buffer& vertices;
    std::size_t bytes;
    double radius;
    glm::vec3 ball;
    double ball_radius;
  };
  struct Look {
    Viewpoint view;
    double exposure;  // A factor.
    int taps;         // For each pixel's shadow, and again for its occlusion.
  };

  SpherePass();

  void draw(const Subject& subject, const Look& look, const PointTarget& target,
            const SphereImages& images, const gl::Texture& light) const;

 private:
  gl::Program points_{gl::embedded_stage("shaders/grain.vert"),
                      gl::embedded_stage("shaders/grain.frag")};
  gl::Program quads_;
  gl::Program lighting_{gl::embedded_stage("shaders/grains.comp")};
};

}  // namespace spindrift
