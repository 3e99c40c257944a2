// Lets a pass report the noise's value at the pixel under the cursor.

layout(std430, binding = 2) writeonly buffer Results { float under_cursor; };
uniform vec2 cursor;

void report(float value) {
  if (TEXEL == ivec2(cursor)) under_cursor = value;
}
