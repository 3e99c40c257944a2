// Bodies that attract one another, stepped by leapfrog.
#pragma once

#include "simulations/gravity/gravity_params.h"
#include "simulations/gravity/monitor.h"

namespace spindrift {

class Gravity final : public Simulation {
 public:
  static constexpr Range any_float{-3e38, 3e38};
  static constexpr std::array outputs{
      Output{.name = "position", .components = 3, .range = any_float},
      Output{.name = "velocity", .components = 3, .range = any_float},
      Output{.name = "mass", .range = {0, any_float.max}},
      Output{.name = "acceleration", .components = 3, .range = any_float}};

  void configure(Backend& backend, const Settings& settings) override {
    configure(backend, settings.as<GravityParams>());
  }
  void configure(Backend& backend, const GravityParams& params);
  // Goes on from these bodies, with the same parameters.
  void begin(Start start);

  void step(SimTime time, const Target& target) override;
  [[nodiscard]] int substeps() const override { return params_.steps; }
  [[nodiscard]] std::int64_t items() const override { return store_->count(); }
  [[nodiscard]] BodyStore& store() { return *store_; }

  void read(std::string_view attribute, std::size_t slab, Buffer& to) override {
    store_->read(attribute, slab, storage_of(attribute), to);
  }
  void read_stored(std::string_view attribute, std::size_t slab, Buffer& to) override {
    store_->read(attribute, slab, {}, to);
  }
  [[nodiscard]] Storage storage_of(std::string_view attribute) const override {
    return store_->storage_of(attribute);
  }
  void write(std::string_view attribute, std::size_t slab, Buffer& from) override;
  [[nodiscard]] Census census() const override;

  void measure() override { monitor_.measure(*store_); }
  [[nodiscard]] std::span<const Gauge> gauges() const override { return monitor_.gauges(); }

 private:
  void begin_on(Backend& backend, Start start);

  GravityParams params_;
  Start start_;  // Without its bodies.
  std::unique_ptr<BodyStore> store_;
  std::unique_ptr<Buffer> palette_;
  Monitor monitor_;
  StepClock clock_;
};

}  // namespace spindrift
