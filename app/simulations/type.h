// All that the rest of the program knows of a kind of simulation, before it makes one.
#pragma once

#include "simulations/simulation.h"
#include "simulations/verify.h"

namespace spindrift {

// app/views has one of each. `glow` draws any particles; the others each know their simulation.
enum class ViewKind { glow, spheres, map, terrain, clouds, solid, picture, results };

// Sets just that parameter.
Settings with_number(Settings settings, std::string_view key, double value);

// A parameter that sets how much work a frame is, and not what the scene is.
struct SizeKey {
  std::string_view key;
  double least;
  int power = 1;     // The work grows as this power of its value,
  double bytes = 0;  // and each unit of that takes at most this much memory.
  // The same scene with another value.
  Settings (*resized)(Settings settings, std::string_view key, double value) = with_number;
};

struct SimulationType;
// A few thousand of its particles after a step, or a corner of its grid, with the default settings.
std::vector<Check> check_outputs(const SimulationType& type, Backend& backend);

struct SimulationType {
  const Schema& schema;  // One that has attributes must have `particles.count`.
  std::string_view summary;
  std::string_view showcase = schema.scene;  // The preset that the panel opens it with.
  std::string_view item_name = "particles";
  ViewKind view = ViewKind::glow;
  std::span<const Output> outputs;
  std::string_view exported = "position";  // The attributes that an export has by default.
  std::unique_ptr<Simulation> (*make)();
  // Those that a step launches, so that the window can compile them in the background.
  std::vector<KernelId> (*kernels)(const Settings& settings);
  bool uses_primitives = false;  // Whether theirs are needed too.
  // What may be reduced for a slow device.
  std::span<const SizeKey> sizes;
  bool reuses_results = false;  // Whether a step keeps what has not changed, unless told not to.
  double later_cost = 1;  // How many times as long as its first steps the later ones may take.
  // What `verify` compares between backends.
  std::vector<Check> (*check)(const SimulationType& type, Backend& backend) = check_outputs;
  // Whether its work is all a user's kernel, or else an example. `verify` and `bench` leave it out
  // unless they are asked, since on the CPU it needs a compiler.
  bool is_users = false;

  [[nodiscard]] bool has(Output::Kind kind) const;
  [[nodiscard]] std::vector<Output> attributes() const;
  // Ignores letter case. Throws InputError, listing those that there are.
  [[nodiscard]] Output attribute(std::string_view name) const;
  // Zero if it has no attributes. If they come from a file, only its simulation knows.
  [[nodiscard]] std::int64_t particle_count(const Settings& settings) const;
  // All that a step launches there.
  [[nodiscard]] std::vector<KernelId> kernels_on(Backend& backend, const Settings& settings) const;
  // The file that its particles come from, or an empty path.
  [[nodiscard]] Path particle_file(const Settings& settings) const;
  // Throws InputError if writing this would replace a file that the scene reads.
  void require_other_file(const Settings& settings, const Path& written) const;
};

template <class Kind>
std::unique_ptr<Simulation> make_simulation() {
  return std::make_unique<Kind>();
}

}  // namespace spindrift
