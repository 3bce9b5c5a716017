#pragma once

#include <functional>
#include <string>
#include <vector>

namespace rehearse::test {

/// A record and a random change to it: resources come, go, are updated, replaced and resized, and pools change members.
/// Each side is a list of blocks, and has no cycle.
struct RandomChange {
    std::vector<std::string> before{};
    std::vector<std::string> after{};
    /// Numbers for the property's own choices.
    unsigned pick = 0;
    std::size_t parallelism = 0;
    bool eager = false;

    std::string oldRecord() const;
    std::string newRecord() const;
    std::string arguments() const;
};

/// Checks with RapidCheck, from a fixed seed. The property gives what is wrong, or nothing; so does this, with the
/// smallest case that it could find.
std::string forRandomChanges(const std::function<std::string(const RandomChange&)>& property, int cases = 300);

} // namespace rehearse::test
