// Preloaded into the program, this stands for a move between screens, which X11 cannot show. The
// scale is 2 for as long as the current folder holds a file named `dense`.

#include <GLFW/glfw3.h>
#include <unistd.h>

#include <initializer_list>

[[gnu::visibility("default")]] void glfwGetWindowContentScale(GLFWwindow* /*window*/, float* xscale,
                                                              float* yscale) {
  for (float* scale : {xscale, yscale}) {
    if (scale != nullptr) *scale = access("dense", F_OK) == 0 ? 2 : 1;
  }
}
