// A short swarm to start from: rings of dust, stirred by a moon.
#pragma set particles.palette=starlight
#pragma set camera.pitch=28

PARAM(float, moon, 0.0001, 0.0, 0.001)  // Its mass. Each PARAM is a slider, and this is its tooltip.

// It must have a position. It may have a velocity, a shade, and anything else that you add.
struct Particle {
  vec3 position, velocity;
  float shade;
};

Particle start(int id) {
  float radius = mix(0.4, 1.4, random(vec2(id, 0.0))), angle = 6.2831853 * random(vec2(id, 1.0));
  radius += 0.02 * perlin(vec2(radius * 22.0, 0.5));
  vec3 out_way = vec3(cos(angle), 0.0, sin(angle));
  return Particle(radius * out_way, sqrt(0.2 / radius) * out_way.zyx * vec3(1, 0, -1), 1.4 - radius);
}

vec3 pull(vec3 arm, float mass) { return mass * arm * pow(dot(arm, arm) + 0.0004, -1.5); }

// To let particles feel each other, add a function `meet`, as boids.glsl does.
void update(inout Particle self) {
  vec3 moon_at = vec3(cos(0.447 * iTime), 0.0, -sin(0.447 * iTime));
  self.velocity += (pull(-self.position, 0.2) + pull(moon_at - self.position, moon)) * iTimeDelta;
  self.position += self.velocity * iTimeDelta;
}
