// Parses the command line and runs the command.
#pragma once

namespace spindrift::cli {

void print_failure(const char* why);

// Returns the exit status: 0 done, 1 failed while running, 2 bad usage or input.
int run_command_line(int argc, const char* const* argv,
                     void (*show_failure)(const char*) = print_failure);

}  // namespace spindrift::cli
