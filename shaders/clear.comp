// Zeroes a buffer. GPUs made for computing do glClearBufferData about as slowly as they rasterise.

layout(local_size_x = 256) in;
layout(std430, binding = 0) writeonly buffer Words { uint words[]; };

void main() {
  uint stride = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
  for (uint i = gl_GlobalInvocationID.x; i < uint(words.length()); i += stride) words[i] = 0u;
}
