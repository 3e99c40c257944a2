// What the options of `export` make of a grid.
#pragma once

#include "cli/options.h"
#include "io/grid_export.h"

namespace spindrift::cli {

// Throws InputError for an option that cannot be read.
GridExport grid_export_of(const Options& options, std::shared_ptr<Grid> grid);

}  // namespace spindrift::cli
