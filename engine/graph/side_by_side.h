#pragma once

#include "engine/base/diagnostic.h"
#include "engine/model/model.h"

namespace rehearse {

/// One of several inputs that each bring their own changes.
struct Side {
    /// What stands before each of its addresses.
    std::string name{};
    Model model{};
    Diagnostics diagnostics{};
};

/// One model with a group for each side, and no order between them.
Model sideBySide(std::vector<Side> sides, Diagnostics& diagnostics);

} // namespace rehearse
