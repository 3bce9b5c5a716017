#pragma once

namespace rehearse {

/// Runs a subcommand or opens the window, and gives the exit status.
int runProgram(int argc, char** argv);

} // namespace rehearse
