#include "simulations/flow/flow_params.h"

#include "prelude/host.h"
#include "simulations/mesh_file.h"
#include "simulations/seed.h"

#include "core/format.h"
#include "particles/flow_args.h"

namespace spindrift {

static_assert(static_cast<int>(Drawing::points) == DRAW_POINTS);
static_assert(static_cast<uint>(EmitterShape::sphere) == SHAPE_SPHERE &&
              static_cast<uint>(EmitterShape::ring) == SHAPE_RING &&
              static_cast<uint>(EmitterShape::plane) == SHAPE_PLANE &&
              static_cast<uint>(EmitterShape::point) == SHAPE_POINT);
static_assert(static_cast<uint>(ColourBy::age) == COLOUR_BY_AGE &&
              static_cast<uint>(ColourBy::origin) == COLOUR_BY_ORIGIN);
static_assert(std::tuple_size_v<decltype(Forces::attractors)> == MAX_ATTRACTORS);

void EmitterParams::describe(Binder& binder, bool inertial) {
  static constexpr std::array<std::string_view, 6> shapes{"box",   "sphere", "ring",
                                                          "plane", "point",  "logo"};
  static constexpr std::array<std::string_view, 3> weights{"auto", "alpha", "brightness"};
  static constexpr std::array<std::string_view, 2> colourings{"own", "palette"};
  binder.section("emitter", "Emitter");
  binder.path({"file", "File",
               "A PNG or JPEG picture, or an OBJ, glTF, PLY or STL mesh, in the shape's place."},
              file);
  binder.only_if(file.empty());
  binder.choice({"shape", "Shape", "Where particles are born."}, shape, shapes);
  binder.only_if(!file.empty() && !is_mesh_file(file));
  binder.choice(
      {"by", "Emit by", "What makes a picture emit. Auto takes its alpha, if it has any."}, by,
      weights);
  binder.only_if(has_points());
  binder.choice({"colours", "Colours", "Whether particles keep the file's colours, if it has any."},
                uses_palette, colourings);
  binder.only_if(has_points() || shape != EmitterShape::point);
  binder.number({"radius", "Radius", "Half the emitter's width."}, radius,
                {0.001, 4, Scale::logarithmic});
  binder.numbers({"stretch", "Stretch", "Multiplies the radius along x, y and z."}, stretch,
                 {0, 4});
  binder.only_if(!has_points() && shape != EmitterShape::point && shape != EmitterShape::box);
  binder.number({"thickness", "Thickness", "Of a shell, a tube or a plane, over its radius."},
                thickness, {0, 1});
  binder.always();
  binder.position(position);
  binder.number(
      {"pull", "Pull home", "The stiffness of a spring from each particle to where it was born."},
      pull, {0, 100, Scale::logarithmic});
  binder.only_if(inertial);
  binder.numbers({"velocity", "Velocity", "With inertia: how fast particles set off."}, velocity,
                 {-8, 8});
  binder.number({"scatter", "Scatter", "With inertia: the most speed that chance adds to that."},
                scatter, {0, 4});
  binder.always();
}

void Forces::describe(Binder& binder) {
  binder.section("forces", "Forces");
  binder.number(
      {"inertia", "Inertia",
       "A particle's mass. At 0 it follows the forces at once, and needs half the memory."},
      inertia, {0, 4});
  binder.number({"drag", "Drag", "A steady force gives a speed of that force over this."}, drag,
                {0.01, 10, Scale::logarithmic});
  binder.numbers({"gravity", "Gravity", "A steady force along x, y and z."}, gravity, {-4, 4});
  binder.number({"vortex", "Vortex", "A force around the y axis, strongest at the core's edge."},
                vortex, {-4, 4});
  binder.number({"core", "Core", "The radius within which the vortex and attractors ease off."},
                core, {0.02, 2, Scale::logarithmic});

  for (std::size_t i = 0; i < attractors.size(); ++i) {
    Attractor& attractor = attractors.at(i);
    binder.section(formatted("attractor{}", i + 1), formatted("Attractor {}", i + 1));
    binder.number({"strength", "Strength", "Its pull at a distance of 1. Below 0 it repels."},
                  attractor.strength, {-2, 2});
    binder.only_if(attractor.strength != 0);
    binder.position(attractor.position);
    binder.always();
  }

  binder.section("obstacle", "Obstacle");
  binder.number({"radius", "Radius", "Of a dark sphere that the flow goes around; 0 for none."},
                obstacle.radius, {0, 2});
  binder.only_if(obstacle.radius > 0);
  binder.position(obstacle.position, obstacle.radius);
  binder.always();
}

void FlowParams::describe(Binder& binder) {
  static constexpr std::array<std::string_view, 2> drawings{"splats", "points"};
  static constexpr std::array<std::string_view, 3> colourings{"speed", "age", "origin"};

  binder.user_kernel(Role::force, kernel);
  binder.section("particles", "Particles");
  binder.number({"count", "Count", "How many particles. K, M and G stand for powers of 1024."},
                count, {1, 0x1p31, Scale::logarithmic});
  binder.sets_the_size();
  binder.choice({"draw", "Drawing",
                 "Splats are added up by the kernel that moves them. Points are GL_POINTS from a "
                 "shared vertex buffer: the classic way, and slower."},
                drawing, drawings);
  binder.number({"lifetime", "Lifetime", "Seconds until a particle is born again."}, lifetime,
                {0.1, 1000, Scale::logarithmic});
  binder.choice({"colour", "Colour by", "What picks a particle's colour from the palette."},
                colour_by, colourings);
  palette.describe(binder, "The colours to pick from.");

  binder.section("noise", "Noise");
  binder.number({"speed", "Speed", "How fast it typically runs at a drag of 1, in units a second."},
                speed, {0, 2});
  binder.number({"frequency", "Frequency", "Eddies a unit, in the first octave."}, frequency,
                {0.05, 16, Scale::logarithmic});
  binder.number({"octaves", "Octaves", "How many sizes of eddy are added up."}, octaves,
                {1, MAX_FLOW_OCTAVES});
  binder.only_if(octaves > 1);
  binder.number({"lacunarity", "Lacunarity", "Each octave's frequency over the one before."},
                lacunarity, {1, 4});
  binder.number({"gain", "Gain", "Each octave's speed over the one before."}, gain, {0, 1});
  binder.always();
  binder.number({"evolution", "Evolution", "How often each eddy reverses and returns, a second."},
                evolution, {0, 0.5});
  describe_seed(binder, seed);

  forces.describe(binder);
  emitter.describe(binder, inertial());
}

}  // namespace spindrift
