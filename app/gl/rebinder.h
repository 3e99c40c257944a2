// Keeps Mesa's software renderer from crashing on programs that another context has deleted.
#pragma once

#include <vector>

#include "gl/program.h"

namespace spindrift::gl {

// Mesa 22 frees a context's copy of such a program at its next flush. In doing so it unbinds the
// shader of that stage, and goes on believing it bound. Using any other program puts that right, so
// this has two that it uses in turn. Each context needs its own. On a GPU it does nothing.
class Rebinder {
 public:
  Rebinder();

  // Call before drawing, or before a dispatch, if another context may have deleted a program.
  void before_drawing();
  void before_computing();

 private:
  // Returns whether there is one.
  static bool use_the_other(std::vector<Program>& pair);

  std::vector<Program> drawing_, computing_;
};

}  // namespace spindrift::gl
