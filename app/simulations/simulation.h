// What a simulation must do. Views, exports, the library, `bench` and `verify` see only this.
#pragma once

#include <functional>

#include "params/settings.h"
#include "simulations/gauge.h"
#include "simulations/grid.h"
#include "simulations/lens.h"
#include "simulations/time.h"

namespace spindrift {

// Particles lie in slabs of this many: 128 MiB, the most that every OpenGL driver of note binds.
inline constexpr std::int64_t slab_size = 1 << 23;
// How many particles each slab holds, for a total of `count`.
std::vector<std::uint32_t> slab_counts(std::int64_t count);

// What OpenGL reads of a particle: a position, then RGBA bytes.
struct ParticleVertex {
  glm::vec3 position;
  std::uint32_t colour;
};

// Where a step leaves what is to be drawn.
struct Target {
  enum class Form {
    nothing,
    samples,   // A grid's floats, and for a terrain any bytes of flow, sediment and water.
    vertices,  // A buffer of ParticleVertex for each slab.
    pixels,    // A picture's RGBA bytes, with the bottom row first.
    colours,   // The same as floats.
    light      // Particles added up as seen through `lens`, laid out as particles/light.h says.
  };

  Form form = Form::nothing;
  std::span<Buffer* const> buffers{};
  Lens lens{};
};

// Something that a simulation gives out.
struct Output {
  enum class Kind { grid, field, attribute, picture, surface };

  std::string_view name;
  Kind kind = Kind::attribute;
  int components = 1;
  Range range{-1e6, 1e6};  // What may be written to an attribute.
};

// What makes an attribute's stored floats its values, which a float may be too coarse to hold.
struct Storage {
  double scale = 1;
  glm::dvec3 offset{0};
};

// What astronomers sort bodies into, in the order that the bodies come.
enum class Family { gas, dark, stars };

// What a snapshot says of its bodies as a whole.
struct Census {
  std::array<std::int64_t, 3> counts{};  // Of each family.
  double time = 0, softening = 0;
};

// Velocities at any positions, in units a second.
using VectorField = std::function<std::vector<glm::vec3>(Backend&, std::span<const glm::vec3>)>;

// A triangle is three vertices, anticlockwise from outside. Those that it shares are the same bits.
using Surface = std::function<std::vector<ParticleVertex>(Backend&)>;

// What a step may leave out. It matters only where results can outlast a step.
struct Effort {
  bool reuses = true;    // Whether it keeps what has not changed.
  bool finishes = true;  // If not, slow work is shown rough at first, and refined by later steps.
};

class Simulation : NonMovable {
 public:
  virtual ~Simulation() = default;

  // Called before the first step and whenever either argument changes. It keeps the state, on the
  // new backend if need be. If it throws, nothing has changed.
  virtual void configure(Backend& backend, const Settings& settings) = 0;
  // Memory is often promised first and found missing later. So this may refuse settings before a
  // caller allocates such a target.
  virtual void require_room(const Backend& backend, const Settings& settings,
                            Target::Form form) const;

  void set_effort(Effort effort) { effort_ = effort; }
  // A step of no time moves nothing, and still fills the target.
  virtual void step(SimTime time, const Target& target) = 0;
  void advance(SimTime time) { step(time, {}); }
  // How many steps of its own it takes in 1/60 s.
  [[nodiscard]] virtual int substeps() const { return 1; }
  // The time that one of those covers, rounded up.
  [[nodiscard]] SimTime substep() const {
    return (fixed_step - SimTime(1)) / substeps() + SimTime(1);
  }
  // How many samples or particles a step works on.
  [[nodiscard]] virtual std::int64_t items() const = 0;
  // Settings that start where this run now stands, as far as settings can. It may be running a
  // reduced copy of `whole`.
  [[nodiscard]] virtual Settings starting_here(const Settings& whole) const { return whole; }

  // The rest are for the outputs that its type lists, and otherwise throw.

  // In place of `configure` and `step`, it moves on only what the next three depend on.
  virtual void coast(const Settings& /*settings*/, SimTime /*time*/) {}
  // With these settings, `ahead` of where the run stands. None needs `configure`.
  [[nodiscard]] virtual std::unique_ptr<Grid> grid(const Settings& settings, SimTime ahead) const;
  [[nodiscard]] virtual VectorField field(const Settings& settings, SimTime ahead) const;
  [[nodiscard]] virtual Surface surface(const Settings& settings, SimTime ahead) const;

  // After `configure`.
  virtual void set_picture_size(glm::ivec2 size);

  // One slab's floats, packed in the order of the particles' numbers, as the last whole step left
  // them. An attribute that the settings do not let it keep is an InputError to write.
  virtual void read(std::string_view attribute, std::size_t slab, Buffer& to);
  virtual void write(std::string_view attribute, std::size_t slab, Buffer& from);
  // The same before `storage_of` is applied.
  virtual void read_stored(std::string_view attribute, std::size_t slab, Buffer& to) {
    read(attribute, slab, to);
  }
  [[nodiscard]] virtual Storage storage_of(std::string_view /*attribute*/) const { return {}; }
  [[nodiscard]] virtual Census census() const { return {}; }

  // Adds a reading to each of its gauges, if it has any. It waits for the device.
  virtual void measure() {}
  [[nodiscard]] virtual std::span<const Gauge> gauges() const { return {}; }

 protected:
  Effort effort_;
};

// Gives `sink` every particle's position, in pieces and in order.
using PositionSink = std::function<void(std::span<const glm::vec3>)>;
void read_positions(Simulation& simulation, Backend& backend, const PositionSink& sink);

}  // namespace spindrift
