#include "views/probe.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace spindrift {

void Probe::watch(std::optional<glm::vec2> cursor) {
  watching_ = true;
  cursor_ = cursor;
}

void Probe::invalidate() { surveyed_ = current_ = false; }

void Probe::begin(const gl::Program& pass, glm::ivec2 size) {
  if (pending_ && glClientWaitSync(pending_.get(), 0, 0) != GL_TIMEOUT_EXPIRED) collect();
  reading_ = std::exchange(watching_, false) && !pending_;
  if (reading_) {
    constexpr float nothing = std::numeric_limits<float>::quiet_NaN();
    glBufferSubData(results_.edit(), 0, sizeof nothing, &nothing);
  }
  results_.bind_storage(2);
  pass.set("cursor", reading_ && cursor_ ? glm::floor(*cursor_ * glm::vec2(size)) : glm::vec2(-1));
}

void Probe::end(const gl::Buffer& samples, std::size_t count) {
  if (!reading_) return;
  // A survey reads every sample, so an unchanged scene gets only a few a second.
  surveyed_ = !current_ || Clock::now() - last_survey_ > std::chrono::milliseconds(250);
  if (surveyed_) {
    last_survey_ = Clock::now();
    samples.bind_storage(0);
    survey_.use();
    survey_.set("count", static_cast<int>(count));
    constexpr GLuint group = 64;  // As in shaders/survey.comp.
    glDispatchCompute(shares / group, 1, 1);
  }
  // The results are next read back, and the samples overwritten by the gl backend's kernels.
  glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
  pending_ = gl::make_fence();
}

void Probe::collect() {
  pending_.reset();
  float value = 0;
  glGetBufferSubData(results_.edit(), 0, sizeof value, &value);
  readings_.under_cursor = std::isnan(value) ? std::nullopt : std::optional(value);
  if (!surveyed_) return;

  glGetBufferSubData(results_.edit(), sizeof value, shares * sizeof(Share), host_.data());
  glm::vec2 range{host_[0].low, host_[0].high};
  std::array<float, Readings::bins>& bins = readings_.histogram;
  bins = {};
  for (const Share& share : host_) {
    range = {std::min(range.x, share.low), std::max(range.y, share.high)};
    const float position = std::clamp(share.one * 0.5F + 0.5F, 0.0F, 0.999F);
    ++bins.at(static_cast<std::size_t>(position * Readings::bins));
  }
  const float peak = std::ranges::max(bins);
  for (float& bin : bins) bin /= peak;
  readings_.range = range;
  current_ = true;
}

}  // namespace spindrift
