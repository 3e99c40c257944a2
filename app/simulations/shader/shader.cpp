#include "simulations/shader/shader.h"

#include <algorithm>
#include <ranges>

#include "compute/copy.h"
#include "declared/user/pixel.h"
#include "simulations/shader/pictures.h"
#include "simulations/type.h"
#include "simulations/user/examples.h"
#include "simulations/user/user_run.h"

namespace spindrift {
namespace {

auto pixel_kernel(const ShaderParams& params, const Pass& pass) {
  return with_program(kernels::user::pixel({.fast_maths = params.has_fast_maths}), params.kernel,
                      pass.program);
}

std::unique_ptr<Buffer> buffer_of(Backend& backend, const Texels& texels) {
  std::unique_ptr<Buffer> buffer = backend.allocate(std::span(texels.colours).size_bytes());
  write_all(backend, *buffer, texels.colours);
  return buffer;
}

}  // namespace

std::vector<KernelId> Shader::kernels(const Settings& settings) {
  auto params = settings.as<ShaderParams>();
  params.kernel = or_example(params.kernel, Role::shader);
  std::vector<KernelId> ids{pixel_kernel(params, params.kernel.file->image)};
  for (const auto& [index, pass] : params.kernel.file->buffers)
    ids.push_back(pixel_kernel(params, pass));
  return ids;
}

Shader::Images Shader::images_for(Backend& backend, const ShaderParams& params, glm::ivec2 size,
                                  bool keeps) const {
  const auto carried = [&](const Image& image) -> Image {
    if (&memory_->backend() == &backend) return image;
    std::shared_ptr<Buffer> copy = backend.allocate(image.texels->bytes());
    copy_between(memory_->backend(), *image.texels, backend, *copy);
    return {image.size, std::move(copy)};
  };
  const auto blank = [&](glm::ivec2 sides) -> Image {
    std::shared_ptr<Buffer> texels = backend.allocate(sizeof(glm::vec4) * sides.x * sides.y);
    backend.clear(*texels);
    return {sides, std::move(texels)};
  };

  Images images;
  for (const auto& [index, pass] : params.kernel.file->buffers)
    images.buffers[index] = keeps ? carried(images_.buffers.at(index)) : blank(size);
  if (!images.buffers.empty()) images.spare = keeps ? carried(images_.spare) : blank(size);
  images.black = memory_ ? carried(images_.black) : blank({1, 1});
  for (std::size_t i = 0; const Path& path : params.pictures) {
    if (memory_ && path == params_.pictures.at(i)) {
      images.pictures.at(i) = carried(images_.pictures.at(i));
    } else {
      const Texels texels = path.empty() ? noise_picture() : read_picture(path);
      images.pictures.at(i) = {texels.size, buffer_of(backend, texels)};
    }
    ++i;
  }
  return images;
}

void Shader::configure(Backend& backend, ShaderParams params, glm::ivec2 size) {
  params.kernel = or_example(std::move(params.kernel), Role::shader);
  const auto& passes = params.kernel.file->buffers;
  const bool keeps =
      std::ranges::equal(std::views::keys(passes), std::views::keys(images_.buffers)) &&
      (passes.empty() || size == size_);
  images_ = images_for(backend, params, size, keeps);
  if (!memory_ || &memory_->backend() != &backend) memory_.emplace(backend);
  params_ = std::move(params);
  size_ = size;
  if (!keeps) frame_ = -1;
}

void Shader::step(SimTime time, const Target& target) {
  const KernelFile& file = *params_.kernel.file;
  const int steps = file.buffers.empty() ? 1 : params_.steps;
  for (int i = 0; i < steps && (time > SimTime() || frame_ < 0); ++i) {
    if (time > SimTime()) last_step_ = time * (i + 1) / steps - time * i / steps;
    elapsed_ = ++frame_ == 0 ? SimTime() : elapsed_ + last_step_;
    is_new_click_ = !std::exchange(was_down_, params_.mouse.is_down) && was_down_;
    for (const auto& [index, pass] : file.buffers) {
      const TimedStage stage(memory_->backend(),
                             std::array{"buffer A", "buffer B", "buffer C", "buffer D"}.at(index));
      run(pass, *images_.spare.texels, false);
      std::swap(images_.buffers.at(index), images_.spare);
    }
  }
  if (target.form == Target::Form::nothing) return;
  const TimedStage stage(memory_->backend(), "image");
  run(file.image, *target.buffers.front(), target.form == Target::Form::pixels);
}

Uniforms Shader::uniforms() const {
  const Mouse& mouse = params_.mouse;
  const glm::dvec2 size = size_;
  // The click's x is negative once the button is up, and its y after the click's own frame.
  const glm::dvec2 signs(mouse.is_down ? 1 : -1, is_new_click_ ? 1 : -1);
  return {
      .time = {seconds(elapsed_), seconds(last_step_), frame_, 1 / seconds(last_step_)},
      .resolution = {size, 1, 0},
      .mouse = {glm::round(mouse.position * size), glm::round(mouse.click * size) * signs + 0.0}};
}

void Shader::run(const Pass& pass, Buffer& pixels, bool packs) {
  Uniforms given = uniforms();
  std::array<const Buffer*, 4> sources{};
  for (int i = 0; const Channel& channel : pass.channels) {
    const Image& image = channel.source == Channel::Source::buffer
                             ? images_.buffers.at(channel.buffer)
                         : channel.source == Channel::Source::picture ? images_.pictures.at(i)
                                                                      : images_.black;
    given.widths[i] = static_cast<float>(image.size.x);
    given.heights[i] = static_cast<float>(image.size.y);
    given.repeats[i] = channel.repeats ? 1 : 0;
    given.is_linear[i] = channel.is_linear ? 1 : 0;
    sources.at(i++) = image.texels.get();
  }

  const auto id = pixel_kernel(params_, pass);
  UserRun run(*memory_, id, params_.kernel, pass.program, given);
  const glm::uvec2 size = size_;
  const glm::uvec2 tiles = (size + TILE_SIDE - 1U) / TILE_SIDE;
  const uint row_items = tiles.x * TILE_SIDE * TILE_SIDE;
  const uint rows = std::max(run.items_a_launch() / row_items, 1U);
  for (uint first = 0; first < tiles.y; first += rows) {
    memory_->backend().launch(id, {row_items, std::min(rows, tiles.y - first)},
                              {run.given(), size.x, size.y, first, packs ? 1U : 0U},
                              {.stops = run.stops(),
                               .source0 = *sources[0],
                               .source1 = *sources[1],
                               .source2 = *sources[2],
                               .source3 = *sources[3],
                               .colours = packs ? nullptr : &pixels,
                               .bytes = packs ? &pixels : nullptr});
  }
  run.finish(items());
}

extern SimulationType shader_type() {
  static constexpr auto sizes = std::to_array<SizeKey>({{"shader.scale", 0.2, 2}});
  return {.schema = schema_of<ShaderParams>(),
          .summary = "Your own shader, with Shadertoy's conventions",
          .item_name = "pixels",
          .view = ViewKind::picture,
          .outputs = Shader::outputs,
          .make = make_simulation<Shader>,
          .kernels = Shader::kernels,
          .sizes = sizes,
          .is_users = true};
}

}  // namespace spindrift
