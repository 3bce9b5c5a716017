#pragma once

#include "engine/base/diagnostic.h"

#include <map>

namespace rehearse {

/// Where many warnings have one code, people are shown the first, with the others as its notes. JSON has them all.
class AlikeWarnings {
public:
    explicit AlikeWarnings(const Diagnostics& diagnostics);

    /// Whether another stands for it.
    bool isFolded(std::size_t index) const;
    /// With its count and notes, if it stands for others.
    Diagnostic shownAt(std::size_t index, std::size_t mostNotes) const;

private:
    /// Null unless it is one of many.
    const std::vector<std::size_t>* groupOf(std::size_t index) const;

    const Diagnostics& diagnostics_;
    std::map<Code, std::vector<std::size_t>> warningsByCode_;
};

} // namespace rehearse
