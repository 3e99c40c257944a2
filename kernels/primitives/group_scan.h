// Sums across a group, in two members that the kernel's group memory must have:
// `values[GROUP_SIZE]` and `rows[GROUP_SIZE / 16]`.
#pragma once

// The sum of the values of the items before this one. Every item of the group must call it.
GROUP_FUNCTION uint sum_before(Group group, uint value) {
  const uint row = item_in_group / 16u;
  const uint column = item_in_group % 16u;
  SHARED(values)[item_in_group] = value;
  wait_for_group();
  uint before = 0u;
  for (uint i = 0u; i < 15u; ++i) before += i < column ? SHARED(values)[16u * row + i] : 0u;
  if (column == 15u) SHARED(rows)[row] = before + value;
  wait_for_group();
  for (uint i = 0u; i < GROUP_SIZE / 16u; ++i) before += i < row ? SHARED(rows)[i] : 0u;
  return before;
}
