// A program with its own window and its own OpenGL buffer, which Spindrift fills every frame.
//
//   gl_window [SCENE [BACKEND]]      Escape closes it.

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <spindrift.h>
#include <stdio.h>
#include <stdlib.h>

enum { width = 960, height = 540 };

// One triangle that covers the window.
static const char* const vertex_source =
    "#version 430\n"
    "out vec2 place;\n"
    "void main() {\n"
    "  place = 2 * vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "  gl_Position = vec4(2 * place.x - 1, 1 - 2 * place.y, 0, 1);\n"
    "}\n";

static const char* const fragment_source =
    "#version 430\n"
    "layout(std430, binding = 0) readonly buffer Noise { float samples[]; };\n"
    "layout(location = 0) uniform ivec2 size;\n"
    "in vec2 place;\n"
    "out vec4 colour;\n"
    "void main() {\n"
    "  ivec2 at = ivec2(place * size);\n"
    "  float level = 0.5 + 0.5 * samples[at.y * size.x + at.x];\n"
    "  colour = vec4(smoothstep(vec3(0.4, 0.2, -0.1), vec3(0.9, 0.85, 0.9), vec3(level)), 1);\n"
    "}\n";

static void check(spindrift_status status) {
  if (status == SPINDRIFT_OK) return;
  fprintf(stderr, "%s\n", spindrift_last_error());
  exit(EXIT_FAILURE);
}

static void attach(GLuint program, GLenum stage, const char* source) {
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &source, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

static GLFWwindow* open_window(void) {
  if (!glfwInit()) return NULL;
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
  return glfwCreateWindow(width, height, "libspindrift", NULL, NULL);
}

int main(int argc, char** argv) {
  GLFWwindow* window = open_window();
  if (window == NULL) {
    fprintf(stderr, "cannot open an OpenGL 4.3 window\n");
    return EXIT_FAILURE;
  }
  glfwMakeContextCurrent(window);

  // Everything is bound once: the library leaves it as it is.
  const GLuint program = glCreateProgram();
  attach(program, GL_VERTEX_SHADER, vertex_source);
  attach(program, GL_FRAGMENT_SHADER, fragment_source);
  glLinkProgram(program);
  glUseProgram(program);
  glUniform2i(0, width, height);
  GLuint vertex_array = 0, samples = 0;
  glGenVertexArrays(1, &vertex_array);
  glBindVertexArray(vertex_array);
  glGenBuffers(1, &samples);
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, samples);
  glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof(float) * width * height, NULL, GL_DYNAMIC_COPY);

  spindrift_backend* backend = NULL;
  spindrift_scene* scene = NULL;
  spindrift_output output = {0};
  spindrift_backend_info info;
  check(spindrift_backend_open(argc > 2 ? argv[2] : "auto", 0, SPINDRIFT_USE_GL, &backend));
  check(spindrift_scene_load(backend, argc > 1 ? argv[1] : "marble", &scene));
  check(spindrift_gl_buffer_register(backend, samples, &output.gl_buffer));
  check(spindrift_backend_describe(backend, &info));
  printf("%s on %s, transfer %s\n", info.name, info.device, info.transfer);

  while (!glfwWindowShouldClose(window) && glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
    const spindrift_grid grid = {.size = {width, height, 1}, .time = glfwGetTime()};
    check(spindrift_fill(scene, &grid, &output));
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glfwSwapBuffers(window);
    glfwPollEvents();
  }

  // While the context is still there.
  check(spindrift_gl_buffer_close(output.gl_buffer));
  check(spindrift_scene_close(scene));
  check(spindrift_backend_close(backend));
  glfwTerminate();
  return EXIT_SUCCESS;
}
