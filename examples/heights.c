/* The shortest use of the library: a chunk of a landscape, and the ground at one place in it. */
#include <spindrift.h>
#include <stdio.h>

int main(void) {
  static float heights[65][65];
  const spindrift_grid chunk = {{65, 65, 1}, {64, 0, 0, 0}, 0.0};
  const spindrift_output into_heights = {heights, sizeof heights, NULL, 0};

  static const float x = 10.5f, y = 20.25f;
  const spindrift_points place = {1, {&x, &y, NULL, NULL}, 0, {64, 0, 0, 0}, 0.0};
  static float height, slope[4];
  const spindrift_output into_height = {&height, sizeof height, NULL, 0};
  const spindrift_output into_slope = {slope, sizeof slope, NULL, 0};

  spindrift_backend* cpu = NULL;
  spindrift_scene* alps = NULL;
  const int failed = spindrift_backend_open("cpu", 0, 0, &cpu) ||
                     spindrift_scene_load(cpu, "alps", &alps) ||
                     spindrift_fill(alps, &chunk, &into_heights) ||
                     spindrift_sample(alps, &place, &into_height, &into_slope);
  if (failed) {
    fprintf(stderr, "%s\n", spindrift_last_error());
  } else {
    printf("corner %.6f\n", heights[0][0]);
    printf("height %.6f, slope %.6f %.6f\n", height, slope[0], slope[1]);
  }
  spindrift_scene_close(alps);
  spindrift_backend_close(cpu);
  return failed;
}
