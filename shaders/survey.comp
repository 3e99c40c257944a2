// Each invocation finds the range of its share of the samples, and picks one for the histogram.

layout(local_size_x = 64) in;
layout(std430, binding = 0) readonly buffer Samples { float samples[]; };
layout(std430, binding = 2) writeonly buffer Results { float under_cursor, shares[]; };
uniform int count;

void main() {
  uint id = gl_GlobalInvocationID.x, everyone = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
  uint pick, unused;
  umulExtended(id * 0x9E3779B1u, uint(count), pick, unused);
  float one = samples[pick], low = one, high = one;
  for (uint i = id; i < uint(count); i += everyone) {
    low = min(low, samples[i]);
    high = max(high, samples[i]);
  }
  shares[3u * id] = low;
  shares[3u * id + 1u] = high;
  shares[3u * id + 2u] = one;
}
