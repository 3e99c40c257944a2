/* The shortest use of the library: a chunk of a landscape, and the ground at one place in it. */
#include <spindrift.h>
#include <stdio.h>

int main(void) {
  static float heights[65][65];
  const spindrift_grid chunk = {{65, 65, 1}, {64, 0, 0, 0}, 0.0};
  const spindrift_output into_heights = {heights, sizeof heights, NULL, 0};

  spindrift_backend* cpu = NULL;
  spindrift_scene* alps = NULL;
  spindrift_sampler* ground = NULL;
  const int failed = spindrift_backend_open("cpu", 0, 0, &cpu) ||
                     spindrift_scene_load(cpu, "alps", &alps) ||
                     spindrift_fill(alps, &chunk, &into_heights) ||
                     spindrift_sampler_open(alps, chunk.origin, chunk.time, &ground);
  if (failed) {
    fprintf(stderr, "%s\n", spindrift_last_error());
  } else {
    float slope[4];
    const float height = spindrift_sampler_gradient(ground, 10.5f, 20.25f, 0, 0, slope);
    printf("corner %.6f\n", heights[0][0]);
    printf("height %.6f, slope %.6f %.6f\n", height, slope[0], slope[1]);
  }
  spindrift_sampler_close(ground);
  spindrift_scene_close(alps);
  spindrift_backend_close(cpu);
  return failed;
}
