#include "engine/flow_params.h"

#include "engine/noise_params.h"
#include "prelude/host.h"

#include "particles/flow_args.h"

namespace spindrift {

static_assert(static_cast<int>(Drawing::points) == DRAW_POINTS);
static_assert(static_cast<uint>(EmitterShape::sphere) == SHAPE_SPHERE &&
              static_cast<uint>(EmitterShape::ring) == SHAPE_RING);
static_assert(static_cast<uint>(ColourBy::age) == COLOUR_BY_AGE &&
              static_cast<uint>(ColourBy::origin) == COLOUR_BY_ORIGIN);

void FlowParams::describe(Binder& binder) {
  using Names = std::string_view;
  static constexpr std::array<Names, 2> drawings{"splats", "points"};
  static constexpr std::array<Names, 3> shapes{"cube", "sphere", "ring"};
  static constexpr std::array<Names, 3> colourings{"speed", "age", "origin"};

  binder.section("particles", "Particles");
  binder.number({"count", "Count", "How many particles. K, M and G stand for powers of 1024."},
                count, {1, 0x1p31, Scale::logarithmic});
  binder.choice({"draw", "Drawing",
                 "Splats are added up by the kernel that moves them. Points are GL_POINTS from a "
                 "shared vertex buffer: the classic way, and slower."},
                drawing, drawings);
  binder.number({"lifetime", "Lifetime", "Seconds until a particle is born again."}, lifetime,
                {0.1, 60, Scale::logarithmic});
  binder.choice({"colour", "Colour by", "What picks a particle's colour from the palette."},
                colour_by, colourings);
  binder.choice({"palette", "Palette", "The colours to pick from."}, palette, palette_names());

  binder.section("noise", "Flow");
  binder.number({"speed", "Speed", "How fast the flow typically runs, in units a second."}, speed,
                {0, 2});
  binder.number({"frequency", "Frequency", "Eddies a unit, in the first octave."}, frequency,
                {0.05, 16, Scale::logarithmic});
  binder.number({"octaves", "Octaves", "How many sizes of eddy are added up."}, octaves,
                {1, MAX_FLOW_OCTAVES});
  binder.number({"lacunarity", "Lacunarity", "Each octave's frequency over the one before."},
                lacunarity, {1, 4});
  binder.number({"gain", "Gain", "Each octave's speed over the one before."}, gain, {0, 1});
  binder.number({"evolution", "Evolution", "How often each eddy reverses and returns, a second."},
                evolution, {0, 0.5});
  binder.number({"rise", "Rise", "A steady upward current, in units a second."}, rise, {-1, 1});
  describe_seed(binder, seed);

  binder.section("emitter", "Emitter");
  binder.choice({"shape", "Shape", "Where particles are born."}, shape, shapes);
  binder.number({"radius", "Radius", "Half the emitter's width."}, radius,
                {0.01, 4, Scale::logarithmic});
  binder.number(
      {"thickness", "Thickness", "Of a sphere's shell or a ring's tube, over its radius."},
      thickness, {0, 1});
  binder.number({"height", "Height", "How far the emitter is above the centre."}, height, {-2, 2});
}

}  // namespace spindrift
