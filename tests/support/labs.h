// A fixture that runs scenes as the window does, and reads their pictures.
#pragma once

#include "lab/frame_loop.h"
#include "simulations/catalog.h"
#include "support/backends.h"

namespace spindrift::test {

using Picture = std::vector<std::uint8_t>;

inline Settings small(std::string_view preset,
                      std::initializer_list<const char*> assignments = {}) {
  Settings settings = load_scene(preset);
  if (settings.schema().scene == "flow") settings.assign("particles.count=40000");
  if (settings.schema().scene == "field") settings.assign("field.resolution=200");
  if (settings.schema().scene == "grains") settings.assign("particles.count=3000");
  settings = Reduction::smallest().applied_to(settings);
  if (settings.schema().scene == "terrain" && settings.number("erosion.amount") > 0)
    settings = resized(settings, "terrain.resolution", 128);
  for (const char* assignment : assignments) settings.assign(assignment);
  return settings;
}

inline double mean_difference(const Picture& a, const Picture& b) {
  double total = 0;
  for (std::size_t i = 0; i < a.size(); ++i) total += std::abs(a[i] - b.at(i));
  return total / static_cast<double>(a.size());
}

class InLab : public OnEachBackend {
 protected:
  void start(const Settings& settings, const Reduction& reduction = {}) {
    lab.emplace(*context, settings, std::move(backend), BackendOptions{}, reduction);
    loop.emplace(*lab);
    lab->update_now(size);
  }

  Picture frame(SimTime step = {}) {
    lab->update_now(size);
    loop->run_frame(step, nowhere);
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
    return lab->canvas().read_rgb();
  }

  glm::ivec2 size{161, 99};
  Display nowhere;
  std::optional<Lab> lab;
  std::optional<FrameLoop> loop;
};

}  // namespace spindrift::test
