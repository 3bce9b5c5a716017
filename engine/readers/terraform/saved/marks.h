#pragma once

#include "engine/readers/terraform/saved/message.h"

namespace rehearse::terraform::saved {

struct PathStep {
    /// The name of an attribute, a key or an index, as JSON. Empty for any key or index.
    std::string json{};
    bool isKey = false;
};
using Path = std::vector<PathStep>;

std::vector<Path> readPaths(const std::vector<Message>& paths);
/// As the list of lists that `replace_paths` is.
std::string spellPaths(const std::vector<Path>& paths);

/// The mirror of a value that says true at these paths. Both are JSON.
std::string marksAt(const std::string& value, const std::vector<Path>& paths);

/// The same for the new object of a replacement, which the engines save without the marks of the provider's schema.
/// What the old object has marked is marked here under any key, and so is each string whose name suggests a secret.
std::string marksOfReplacement(const std::string& value, std::vector<Path> paths, const std::vector<Path>& ofOld);

} // namespace rehearse::terraform::saved
