// Particles on the Lorenz attractor.
//   spindrift --kernel lorenz.h --set noise.speed=0 --set emitter.radius=0.05 --set
//   particles.lifetime=40

PARAM(float, sigma, 10.0f, 1.0f, 20.0f)
PARAM(float, rho, 28.0f, 1.0f, 40.0f)
PARAM(float, beta, 2.667f, 0.5f, 5.0f)
PARAM(float, pace, 0.15f, 0.0f, 0.4f)  // The attractor's time for each second.

const float scale = 16.0f;

// Without inertia a force is a velocity, so this is the three equations themselves.
vec3 force(vec3 position, vec3 velocity, float t) {
  vec3 p = vec3(position.x, -position.z, position.y) * scale + vec3(0.0f, 0.0f, rho - 3.0f);
  vec3 change = vec3(sigma * (p.y - p.x), p.x * (rho - p.z) - p.y, p.x * p.y - beta * p.z);
  return vec3(change.x, change.z, -change.y) * (pace / scale);
}
