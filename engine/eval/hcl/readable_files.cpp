#include "engine/eval/hcl/readable_files.h"

#include "engine/base/containers.h"

namespace rehearse::hcl {

namespace fs = std::filesystem;

fs::path realPathOf(const fs::path& path) {
    std::error_code ignored;
    const fs::path real = fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, ignored), ignored);
    return real.has_filename() ? real : real.parent_path();
}

void ReadableFiles::allow(const fs::path& folder) {
    const fs::path real = realPathOf(folder);
    if (!real.empty() && !has(folders_, real))
        folders_.push_back(real);
}

std::optional<fs::path> ReadableFiles::locate(const fs::path& path) const {
    if (path.string().starts_with('~') || path.string().find('\0') != std::string::npos)
        return std::nullopt;
    const fs::path real = realPathOf(start_ / path);
    const auto holdsIt = [&](const fs::path& folder) {
        return std::mismatch(folder.begin(), folder.end(), real.begin(), real.end()).first == folder.end();
    };
    if (std::ranges::none_of(folders_, holdsIt))
        return std::nullopt;
    return real;
}

} // namespace rehearse::hcl
