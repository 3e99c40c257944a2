// Copies one attribute between particles' records of four floats and a packed array.
#pragma once

GROUP_OF(256)
SWITCH(TO_RECORDS)

STRUCT(AttributeArgs) {
  uint first, components;  // Within a record.
  uint numbered;           // Whether `numbers` has each particle's number, as its record's w.
  float scale;
};

KERNEL(AttributeArgs, WRITES(uint, records) WRITES(uint, array) MAY_READ(uint, numbers)) {
  CLAIM(item);
  const Uint own = each_item(item);
  Uint number = own;
  if (args.numbered != 0u) number = as_uint(to_int(as_float(gather(numbers, own * 4u + 3u))));
  for (uint i = 0u; i < args.components; ++i) {
    const Uint in_record = own * 4u + args.first + i;
    const Uint in_array = number * args.components + i;
    if (TO_RECORDS) {
      scatter(records, in_record, as_uint(as_float(gather(array, in_array)) * args.scale));
    } else {
      scatter(array, in_array, as_uint(as_float(gather(records, in_record)) * args.scale));
    }
  }
}
