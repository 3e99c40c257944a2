// A vector among a kernel's arguments, laid out alike by the host and every target.
#pragma once

// A point or a direction, and one more number whose meaning the member's comment gives.
STRUCT(Triple) { float x, y, z, w; };
