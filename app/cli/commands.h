// The commands. Each checks all its input before it starts work, and throws if it fails.
#pragma once

#include "cli/backend_choice.h"
#include "cli/options.h"

namespace spindrift::cli {

void run(const Options& options);
void backends(const Options& options);
void params(const Options& options);
void export_scene(const Options& options);
void bench(const Options& options);
void report(const Options& options);
void verify(const Options& options);

}  // namespace spindrift::cli
