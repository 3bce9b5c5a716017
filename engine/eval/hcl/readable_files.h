#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace rehearse::hcl {

/// The files that an expression may look at: those below some folders, and no others.
class ReadableFiles {
public:
    /// Relative paths start from `start`.
    explicit ReadableFiles(std::filesystem::path start) : start_(std::move(start)) {}

    void allow(const std::filesystem::path& folder);
    /// Where it really lies, with links followed. Nothing if that is outside the folders.
    std::optional<std::filesystem::path> locate(const std::filesystem::path& path) const;

private:
    std::filesystem::path start_;
    std::vector<std::filesystem::path> folders_;
};

/// Absolute, with links followed as far as they exist, and with no slash at its end.
std::filesystem::path realPathOf(const std::filesystem::path& path);

} // namespace rehearse::hcl
