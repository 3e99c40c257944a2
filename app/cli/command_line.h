// Parses the command line and runs the command.
#pragma once

namespace spindrift::cli {

// Returns the exit status: 0 done, 1 failed while running, 2 bad usage or input.
int run_command_line(int argc, const char* const* argv);

}  // namespace spindrift::cli
