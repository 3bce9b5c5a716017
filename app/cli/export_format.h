#pragma once

#include "app/cli/arguments.h"
#include "app/export/formats.h"

namespace rehearse {

/// Null if the output's ending names none that can hold what is asked for, which has been reported.
const FileFormat* chooseFormat(const Arguments& arguments, Diagnostics& diagnostics);

} // namespace rehearse
