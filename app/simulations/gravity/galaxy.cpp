#include "simulations/gravity/galaxy.h"

namespace spindrift {
namespace {

using std::numbers::pi;

// The disc's density falls as exp(-R / disc_length) sech²(z / disc_height).
constexpr double disc_length = 0.2;
constexpr double disc_height = 0.025;
constexpr int speed_quantiles = 64;
constexpr int last_radius = RadialTable::size - 1;

double radius_at(int index) { return RadialTable::radius(index); }

// For a mass of 1.
double surface_density(double radius) {
  return std::exp(-radius / disc_length) / (2 * pi * disc_length * disc_length);
}

// The square of the speed of a circle in the disc's own field: Freeman's for a thin disc, less what
// its thickness takes away.
double disc_rotation_squared(double radius) {
  const double y = radius / (2 * disc_length);
  const double thin = 2 * y * y / disc_length *
                      (std::cyl_bessel_i(0, y) * std::cyl_bessel_k(0, y) -
                       std::cyl_bessel_i(1, y) * std::cyl_bessel_k(1, y));
  const double loss = 2 * pi * surface_density(radius) * radius * disc_height / disc_length;
  return thin * thin / (thin + loss);
}

// The distribution function, at the energy of a body at rest at each radius, up to a factor.
RadialTable eddington(const RadialTable& density, const RadialTable& depth) {
  const RadialTable fall = depth.derivative();
  const auto by_depth = [&](const RadialTable& table) {
    const RadialTable slope = table.derivative();
    return RadialTable([&](int i) { return slope[i] / fall[i]; });
  };
  const RadialTable curvature = by_depth(by_depth(density));
  return RadialTable([&](int i) {
    double sum = 0;
    for (int j = i; j < last_radius; ++j) {
      sum += (curvature[j] + curvature[j + 1]) *
             (std::sqrt(depth[i] - depth[j + 1]) - std::sqrt(depth[i] - depth[j]));
    }
    return std::max(sum, 0.0);
  });
}

}  // namespace

Galaxy::Spheroid::Spheroid(double scale, double edge) {
  const auto profile = [&](int i) {
    const double r = radius_at(i);
    return std::exp(-r * r / (edge * edge)) / (r * std::pow(r + scale, 3));
  };
  const RadialTable mass = RadialTable([&](int i) {
                             return 4 * pi * radius_at(i) * radius_at(i) * profile(i);
                           }).integral();
  density = RadialTable([&](int i) { return profile(i) / mass[last_radius]; });
  enclosed = RadialTable([&](int i) { return mass[i] / mass[last_radius]; });
}

// A body at radius i that could just reach radius j has the energy of one at rest there.
void Galaxy::Spheroid::balance(const RadialTable& depth) {
  const RadialTable distribution = eddington(density, depth);
  speeds.assign(std::size_t{RadialTable::size} * (speed_quantiles + 1), 0);
  for (int i = 0; i < last_radius; ++i) {
    const auto speed = [&](int j) { return std::sqrt(2 * (depth[i] - depth[j])); };
    std::vector<double> shares{0};
    for (int j = i; j < last_radius; ++j) {
      shares.push_back(shares.back() + (distribution[j] + distribution[j + 1]) *
                                           (std::pow(speed(j + 1), 3) - std::pow(speed(j), 3)));
    }
    for (int quantile = 1; quantile <= speed_quantiles && shares.back() > 0; ++quantile) {
      const double wanted = shares.back() * std::min(1.0 * quantile / speed_quantiles, 0.998);
      const auto above = std::ranges::lower_bound(shares, wanted);
      const int j = i + static_cast<int>(above - shares.begin());
      speeds[i * (speed_quantiles + 1) + quantile] =
          std::lerp(speed(j - 1), speed(j), (wanted - above[-1]) / (*above - above[-1]));
    }
  }
}

Body Galaxy::Spheroid::body(double inside, Random& random) const {
  const double radius = enclosed.radius_of(inside);
  const double quantile = random.uniform() * speed_quantiles;
  const std::size_t entry = std::lround(RadialTable::index_of(radius)) * (speed_quantiles + 1) +
                            static_cast<std::size_t>(quantile);
  const double speed = std::lerp(speeds[entry], speeds[entry + 1], glm::fract(quantile));
  return {.position = radius * random.direction(), .velocity = speed * random.direction()};
}

// The disc follows Hernquist's "N-body realizations of compound galaxies": its spread of velocities
// comes from Toomre's Q, its thickness and the epicycles, and that spread slows its rotation.
Galaxy::Galaxy(const GalaxyParams& params, double softening)
    : params_(params), halo_(0.9, 2.5), bulge_(0.06, 0.5), disc_enclosed_([](int i) {
        const double x = radius_at(i) / disc_length;
        return -std::expm1(-x) - x * std::exp(-x);
      }) {
  const double disc_mass = mass_of(Part::disc);
  // About what softening leaves of a cusp's pull.
  const auto softened = [&](int i) {
    return radius_at(i) / std::hypot(radius_at(i), 3 * std::min(softening, 0.05));
  };
  const RadialTable spheroids([&](int i) {
    return softened(i) *
           (mass_of(Part::halo) * halo_.enclosed[i] + mass_of(Part::bulge) * bulge_.enclosed[i]);
  });
  // To the spheroids, the disc's mass is as if it were round too.
  const RadialTable climb =
      RadialTable([&](int i) {
        return (spheroids[i] + disc_mass * disc_enclosed_[i]) / (radius_at(i) * radius_at(i));
      }).integral();
  const RadialTable depth(
      [&](int i) { return climb[last_radius] - climb[i] + 1 / radius_at(last_radius); });
  halo_.balance(depth);
  bulge_.balance(depth);

  const RadialTable circular([&](int i) {
    return spheroids[i] / radius_at(i) + disc_mass * disc_rotation_squared(radius_at(i));
  });
  const RadialTable steepening = circular.derivative();
  // The squares of the epicycles' frequency over twice that of the circle.
  const RadialTable ratio(
      [&](int i) { return 0.5 + radius_at(i) * steepening[i] / (4 * circular[i]); });
  radial_spread_ = RadialTable([&](int i) {
    const double epicycles = 2 * std::sqrt(ratio[i] * circular[i]) / radius_at(i);
    return params.toomre * 3.36 * disc_mass * surface_density(radius_at(i)) / epicycles;
  });
  turning_spread_ = RadialTable([&](int i) { return radial_spread_[i] * std::sqrt(ratio[i]); });
  vertical_spread_ = RadialTable([&](int i) {
    const double r = std::hypot(radius_at(i), disc_height);
    return std::sqrt(pi * disc_mass * surface_density(radius_at(i)) * disc_height +
                     spheroids.at(r) / (r * r * r) * pi * pi / 12 * disc_height * disc_height);
  });
  const RadialTable cooling = radial_spread_.derivative();
  rotation_ = RadialTable([&](int i) {
    const double spread = radial_spread_[i];
    const double support = spread * spread * (1 - ratio[i] - radius_at(i) / disc_length) +
                           2 * spread * radius_at(i) * cooling[i];
    return std::sqrt(std::max(circular[i] + support, 0.0));
  });
}

double Galaxy::mass_of(Part part) const {
  if (part == Part::halo) return params_.halo;
  return (1 - params_.halo) * (part == Part::bulge ? params_.bulge : 1 - params_.bulge);
}

Body Galaxy::body(Part part, double inside, Random& random) const {
  if (part == Part::disc) return disc_body(inside, random);
  return (part == Part::halo ? halo_ : bulge_).body(inside, random);
}

Body Galaxy::disc_body(double inside, Random& random) const {
  const double radius = disc_enclosed_.radius_of(inside);
  const double angle = random.angle();
  const glm::dvec3 out(std::cos(angle), 0, -std::sin(angle));
  const glm::dvec3 up(0, 1, 0);
  Body body{.position = radius * out + disc_height * std::atanh(2 * random.uniform() - 1) * up};
  body.velocity = radial_spread_.at(radius) * random.normal() * out;
  body.velocity += vertical_spread_.at(radius) * random.normal() * up;
  body.velocity +=
      (rotation_.at(radius) + turning_spread_.at(radius) * random.normal()) * glm::cross(up, out);
  return body;
}

}  // namespace spindrift
