// Draws the results of the arrays scene from above.

#include "simulations/arrays/arrays.h"
#include "views/map.h"
#include "views/view.h"

namespace spindrift {
namespace {

class ResultsView final : public View {
 public:
  explicit ResultsView(const SimulationType& type) : simulation_(type.make()) {}

  void configure(Backend& backend, const Settings& settings, glm::ivec2 /*size*/) override {
    const auto params = settings.as<ArraysParams>();
    Outputs outputs =
        outputs_for(backend, std::array{sizeof(float) * params.resolution * params.resolution});
    simulation_->configure(backend, settings);
    outputs_ = std::move(outputs);
    map_.configure(params.look, params.resolution, 2.0 / params.resolution);
  }

  [[nodiscard]] Simulation& simulation() override { return *simulation_; }
  void step(SimTime time) override {
    simulation_->step(time, {Target::Form::samples, outputs_.written});
  }
  void draw(const Canvas& canvas) override {
    map_.draw(outputs_.shared.front()->for_drawing(), 0, probe_, canvas);
  }

 private:
  std::unique_ptr<Simulation> simulation_;
  Map map_;
  Probe probe_;
};

}  // namespace

ViewType results_view() {
  return {"The mouse does nothing here",
          [](const SimulationType& type) -> std::unique_ptr<View> {
            return std::make_unique<ResultsView>(type);
          },
          [](const Settings& settings, const Gesture& /*gesture*/) { return settings; }};
}

}  // namespace spindrift
