#include "simulations/gravity/gravity_params.h"

#include "simulations/gravity/bodies.h"
#include "simulations/seed.h"

namespace spindrift {
namespace {

void describe_galaxy(Binder& binder, GalaxyParams& galaxy) {
  binder.number({"halo", "Halo", "The share of a galaxy's mass that is dark matter."}, galaxy.halo,
                {0, 0.95});
  binder.number({"bulge", "Bulge", "The share of its stars that are in the bulge."}, galaxy.bulge,
                {0, 0.9});
  binder.number({"toomre", "Toomre Q",
                 "How much the disc's stars stray from circles. Near 1 it grows arms and a bar."},
                galaxy.toomre, {0.5, 3});
}

void describe_orbit(Binder& binder, OrbitParams& orbit) {
  binder.number({"ratio", "Mass ratio", "The second galaxy's mass over the first one's."},
                orbit.ratio, {0.05, 1});
  binder.number({"pericentre", "Pericentre", "How close they would pass, if they were points."},
                orbit.pericentre, {0.05, 3});
  binder.number({"eccentricity", "Eccentricity", "0 is a circle and 1 a parabola."},
                orbit.eccentricity, {0, 2});
  binder.number({"separation", "Separation", "How far apart they start, if the orbit allows it."},
                orbit.separation, {1, 10});
  binder.numbers({"first_tilt", "First tilt",
                  "Degrees between the first disc and the orbit, and the bearing of that tilt."},
                 orbit.first_tilt, {-180, 180});
  binder.numbers({"second_tilt", "Second tilt", "The same for the second disc."}, orbit.second_tilt,
                 {-180, 180});
}

}  // namespace

void StartParams::describe(Binder& binder) {
  static constexpr std::array<std::string_view, 5> kinds{"plummer", "galaxy", "collision",
                                                         "collapse", "web"};
  binder.section("particles", "Bodies");
  binder.path({"file", "File", "Bodies to start from: CSV, .npy or tipsy, in any units."}, file);
  const bool made = file.empty();
  binder.only_if(made);
  binder.choice({"start", "Start",
                 "A Plummer sphere, a disc galaxy, two of them, a cold collapse or a cosmic web."},
                kind, kinds);
  binder.number({"count", "Count", "How many bodies. Their mass is 1 in all."}, count,
                {2, most_bodies, Scale::logarithmic});
  describe_seed(binder, seed);
  binder.only_if(made && kind == StartKind::collapse);
  binder.number({"virial_ratio", "Virial ratio",
                 "Twice the kinetic energy over the potential energy; 1 is a balance."},
                virial_ratio, {0, 1});

  binder.section("galaxy", "Galaxy");
  binder.only_if(made && (kind == StartKind::galaxy || kind == StartKind::collision));
  describe_galaxy(binder, galaxy);
  binder.section("orbit", "Orbit");
  binder.only_if(made && kind == StartKind::collision);
  describe_orbit(binder, orbit);
  binder.section("web", "Web");
  binder.only_if(made && kind == StartKind::web);
  binder.number({"frequency", "Frequency", "The noise's largest cells, across the ball's radius."},
                web.frequency, {0.5, 16, Scale::logarithmic});
  binder.number({"contrast", "Contrast", "How much the density varies at first."}, web.contrast,
                {0.01, 1, Scale::logarithmic});
  binder.always();
}

StartParams StartParams::essentials() const {
  StartParams kept;
  kept.file = file;
  if (!file.empty()) return kept;
  kept.kind = kind;
  kept.count = count;
  kept.seed = seed;
  if (kind == StartKind::collapse) kept.virial_ratio = virial_ratio;
  if (kind == StartKind::galaxy || kind == StartKind::collision) kept.galaxy = galaxy;
  if (kind == StartKind::collision) kept.orbit = orbit;
  if (kind == StartKind::web) kept.web = web;
  return kept;
}

void GravityParams::describe(Binder& binder) {
  static constexpr std::array<std::string_view, 3> colours{"component", "speed", "density"};
  static constexpr std::array<std::string_view, 2> visibilities{"hidden", "shown"};
  static constexpr std::array<std::string_view, 2> subjects{"nothing", "mass"};
  constexpr Range any_units{0, 1e60, Scale::magnitude};
  start.describe(binder);
  binder.restarts_the_scene(binder.parameters_so_far());

  binder.section("gravity", "Gravity");
  binder.number({"constant", "Constant", "G, in the bodies' own units."}, constant, any_units);
  binder.number({"softening", "Softening", "Plummer's length, within which pulls fade."}, softening,
                any_units);
  binder.number({"step", "Step", "The time that passes in one step."}, step, any_units);
  binder.number({"steps", "Steps", "How many steps are taken in 1/60 s."}, steps,
                {1, 1000, Scale::logarithmic});
  binder.number({"accuracy", "Accuracy", "The relative force error that 99% of bodies stay under."},
                accuracy, {1e-4, 0.1, Scale::logarithmic});

  binder.section("view", "View");
  binder.choice({"colour", "Colour", "What picks a body's colour."}, colour_by, colours);
  palette.describe(binder, "The colours to pick from.");
  binder.choice({"dark_matter", "Dark matter", "It is always shown if there is nothing else."},
                shows_dark_matter, visibilities);
  binder.number({"tree", "Tree", "Outlines the tree's nodes this far below its root; 0 for none."},
                tree_level, {0, 7});
  binder.choice({"follow", "Follow", "Whether the camera moves with the centre of mass."}, follows,
                subjects);
}

}  // namespace spindrift
