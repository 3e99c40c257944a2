// Particle life: six kinds that like and dislike each other, and so build cells that crawl.
#pragma set particles.count=48K
#pragma set particles.radius=0.07
#pragma set particles.palette=prism
#pragma set particles.draw=spheres
#pragma set particles.size=0.005
#pragma set camera.distance=2.6
#pragma set camera.height=-1.1
#pragma set camera.pitch=42
#pragma set light.exposure=0.3
#pragma set light.bloom=0.1

PARAM(int, rules, 4, 0, 99)            // Each number is another world.
PARAM(float, strength, 1.0, 0.1, 3.0)  // Of all the likes and dislikes.
PARAM(float, core, 0.4, 0.25, 0.6)     // The share of the radius within which all repel.

const float kinds = 6.0;

// Its shade is its kind.
struct Particle {
  vec3 position, velocity;
  float shade;
};

Particle start(int id) {
  vec3 key = vec3(id, iSeed, 0.0);
  vec3 position = 2.0 * vec3(random(key), random(key + 0.25), random(key + 0.5)) - 1.0;
  return Particle(vec3(0.93, 0.06, 0.93) * position - vec3(0.0, 0.93, 0.0), vec3(0.0), mod(float(id), kinds) / (kinds - 1.0));
}

vec3 meet(Particle self, Particle other) {
  vec3 apart = (other.position - self.position) / iRadius;
  float gap = length(apart) + 1e-6;
  // It need not be liked in return, which is what keeps them moving.
  float liking = self.shade == other.shade ? 0.6 : 1.8 * random(vec3(self.shade, other.shade, rules)) - 1.0;
  float pull = gap < core ? 3.0 * (gap / core - 1.0) : liking * (1.0 - abs(2.0 * gap - 1.0 - core) / (1.0 - core));
  return apart * pull / gap;
}

void update(inout Particle self, vec3 pull) {
  // They keep to a shallow dish on the floor.
  vec3 wall = -200.0 * (self.position - clamp(self.position, vec3(-0.95, -0.985, -0.95), vec3(0.95, -0.92, 0.95)));
  self.velocity = 0.8 * self.velocity + (5.0 * strength * iRadius * pull + wall) * iTimeDelta;
  self.velocity /= max(length(self.velocity) * iTimeDelta / (0.15 * iRadius), 1.0);
  self.position += self.velocity * iTimeDelta;
}
