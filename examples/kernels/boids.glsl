// A million boids, after Craig Reynolds. Each keeps apart from its neighbours, and with them.

PARAM(float, alignment, 9.0, 0.0, 20.0)   // How keenly each takes its neighbours' heading.
PARAM(float, cohesion, 0.8, 0.0, 5.0)     // How much it makes for their middle.
PARAM(float, separation, 1.0, 0.2, 5.0)   // How much it avoids the nearest.
PARAM(float, wind, 0.5, 0.0, 2.0)         // How much the air bends the flocks.
PARAM(float, speed, 0.3, 0.05, 0.6)

struct Particle {
  vec3 position, velocity;
  float shade;  // From 0 to 1, along the palette.
};

struct Flock {
  vec3 heading, offset, crowding;
  float count;
};

vec3 random_way(int id, float salt) {
  vec2 key = vec2(id, float(iSeed) + salt);
  float up = 2.0 * random(key) - 1.0, around = 6.2831853 * random(key + 0.5);
  return vec3(sqrt(1.0 - up * up) * vec2(cos(around), sin(around)), up).xzy;
}

Particle start(int id) {
  vec3 position = random_way(id, 0.0) * 0.95 * pow(random(vec2(id, -1.0)), 0.333);
  return Particle(position, speed * normalize(curl(position * 1.3) + 0.3 * random_way(id, 0.25)), 0.5);
}

// What this returns is added up over all the neighbours within iRadius.
Flock meet(Particle self, Particle other) {
  vec3 apart = (other.position - self.position) / iRadius;
  float nearness = 1.0 - dot(apart, apart);
  return Flock(other.velocity, apart, -apart * nearness * nearness, 1.0);
}

void update(inout Particle self, Flock flock) {
  float share = 1.0 / max(flock.count, 1.0);
  vec3 steer = alignment * (flock.heading * share - self.velocity) + cohesion * flock.offset * share +
               0.3 * separation * flock.crowding + wind * curl(vec3(self.position * 0.9) + 0.05 * iTime);
  // Far from the roost, it turns back.
  steer -= 4.0 * self.position * smoothstep(0.7, 1.1, length(self.position));
  self.velocity = speed * normalize(self.velocity + steer * iTimeDelta + 1e-6);
  self.position += self.velocity * iTimeDelta;
  self.shade = mix(self.shade, 0.5 + 0.5 * self.velocity.y / speed, 0.1);
}
