// Runs a user's shader: its buffers in order, and then its image.
#pragma once

#include <optional>

#include "simulations/shader/shader_params.h"
#include "simulations/simulation.h"

namespace spindrift {

struct Uniforms;

// Its first frame is at time zero.
class Shader final : public Simulation {
 public:
  static constexpr std::array outputs{
      Output{.name = "colour", .kind = Output::Kind::picture, .components = 4}};
  static std::vector<KernelId> kernels(const Settings& settings);

  // It starts again if it has buffers and their size changes, since they would lose their meaning.
  void configure(Backend& backend, ShaderParams params, glm::ivec2 size);
  void configure(Backend& backend, const Settings& settings) override {
    configure(backend, settings.as<ShaderParams>(), size_);
  }
  void set_picture_size(glm::ivec2 size) override { configure(memory_->backend(), params_, size); }

  void step(SimTime time, const Target& target) override;
  [[nodiscard]] std::int64_t items() const override { return std::int64_t{size_.x} * size_.y; }

 private:
  struct Image {
    glm::ivec2 size{0};
    std::shared_ptr<Buffer> texels;
  };
  struct Images {
    std::map<int, Image> buffers;
    Image spare;  // What a buffer's pass writes, before the two change places.
    std::array<Image, 4> pictures;
    Image black;
  };

  [[nodiscard]] Images images_for(Backend& backend, const ShaderParams& params, glm::ivec2 size,
                                  bool keeps) const;
  [[nodiscard]] Uniforms uniforms() const;
  void run(const Pass& pass, Buffer& pixels, bool packs);

  std::optional<ScratchPool> memory_;
  ShaderParams params_;
  glm::ivec2 size_{1};
  Images images_;
  SimTime elapsed_{}, last_step_ = fixed_step;
  std::int64_t frame_ = -1;
  bool was_down_ = false, is_new_click_ = false;
};

}  // namespace spindrift
