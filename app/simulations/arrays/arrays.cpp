#include "simulations/arrays/arrays.h"

#include "simulations/seed.h"
#include "simulations/type.h"
#include "simulations/user/examples.h"
#include "simulations/user/user_kernels.h"

namespace spindrift {
namespace {

// From -1 to 1 across the square, and up it; the distance from its centre; and random from 0 to 1.
std::vector<float> array_of(std::size_t which, std::uint32_t side) {
  std::vector<float> values(std::size_t{side} * side);
  Seeds seeds(0, 0);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const glm::dvec2 at = glm::dvec2(i % side, side - 1 - i / side) * (2.0 / (side - 1)) - 1.0;
    values[i] = static_cast<float>(which < 2    ? at[static_cast<int>(which)]
                                   : which == 2 ? glm::length(at)
                                                : seeds.next_fraction());
  }
  return values;
}

class Arrays final : public Simulation {
 public:
  void configure(Backend& backend, const Settings& settings) override {
    auto params = settings.as<ArraysParams>();
    params.kernel = or_example(params.kernel, Role::apply);
    const bool moves = !memory_ || &memory_->backend() != &backend;
    auto arrays = moves || params.resolution != params_.resolution ? decltype(arrays_)() : arrays_;
    for (std::size_t i = 0; i < params.kernel.file->require(Role::apply); ++i) {
      if (arrays.at(i)) continue;
      const std::vector<float> values = array_of(i, params.resolution);
      write_all(backend, *(arrays.at(i) = backend.allocate(std::span(values).size_bytes())),
                values);
    }
    if (moves) memory_.emplace(backend);
    arrays_ = std::move(arrays);
    params_ = std::move(params);
  }

  void step(SimTime /*time*/, const Target& target) override {
    if (target.form != Target::Form::samples) return;
    apply_user_kernel(*memory_, params_.kernel, items(),
                      {arrays_[0].get(), arrays_[1].get(), arrays_[2].get(), arrays_[3].get()},
                      *target.buffers.front());
  }

  [[nodiscard]] std::int64_t items() const override {
    return std::int64_t{params_.resolution} * params_.resolution;
  }

 private:
  ArraysParams params_;
  std::optional<ScratchPool> memory_;
  std::array<std::shared_ptr<Buffer>, KernelFile::most_arrays> arrays_;
};

std::vector<KernelId> array_kernels(const Settings& settings) {
  return {user_kernel_id(or_example(settings.kernel(), Role::apply), Role::apply)};
}

}  // namespace

void ArraysParams::describe(Binder& binder) {
  binder.user_kernel(Role::apply, kernel);
  binder.section("arrays", "Arrays");
  binder.number({"resolution", "Resolution",
                 "Elements along each side. The arrays hold x and y from -1 to 1, the distance "
                 "from the centre, and random numbers."},
                resolution, {16, 16384, Scale::logarithmic});
  binder.sets_the_size();
  look.describe(binder);
}

extern SimulationType arrays_type() {
  static constexpr auto sizes = std::to_array<SizeKey>({{"arrays.resolution", 512, 2, 24}});
  return {.schema = schema_of<ArraysParams>(),
          .summary = "Your own function of arrays, as a map",
          .item_name = "elements",
          .view = ViewKind::results,
          .outputs = {},
          .make = make_simulation<Arrays>,
          .kernels = array_kernels,
          .sizes = sizes,
          .is_users = true};
}

}  // namespace spindrift
