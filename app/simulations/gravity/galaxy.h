// A disc galaxy in equilibrium, with a bulge and a dark halo. Its mass and the constant of gravity
// are 1, and it turns about the y axis.
#pragma once

#include "simulations/gravity/bodies.h"
#include "simulations/gravity/gravity_params.h"
#include "simulations/gravity/radial_table.h"
#include "simulations/gravity/random.h"

namespace spindrift {

class Galaxy {
 public:
  enum class Part { halo, bulge, disc };

  Galaxy(const GalaxyParams& params, double softening);

  [[nodiscard]] double mass_of(Part part) const;
  // A body that has `inside` of that part's mass nearer to the centre than itself. It has no mass.
  [[nodiscard]] Body body(Part part, double inside, Random& random) const;

 private:
  // Hernquist's profile with its edge tapered, and isotropic speeds from Eddington's formula.
  struct Spheroid {
    Spheroid(double scale, double edge);
    void balance(const RadialTable& depth);
    [[nodiscard]] Body body(double inside, Random& random) const;

    RadialTable density, enclosed;  // For a mass of 1.
    std::vector<double> speeds;     // Their quantiles at each of the tables' radii.
  };

  [[nodiscard]] Body disc_body(double inside, Random& random) const;

  GalaxyParams params_;
  Spheroid halo_, bulge_;
  RadialTable disc_enclosed_, rotation_, radial_spread_, turning_spread_, vertical_spread_;
};

}  // namespace spindrift
