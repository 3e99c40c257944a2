// The part of the kernel dialect that host code needs to read a kernel's `*_args.h`.
#pragma once

using uint = unsigned int;

#define STRUCT(Name) struct Name
