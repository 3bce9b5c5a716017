#include "tests/support/scratch.h"

#include <filesystem>
#include <fstream>

namespace rehearse::test {

Scratch::Scratch(const std::map<std::string, std::string>& files) {
    for (const auto& [name, bytes] : files)
        write(name, bytes);
}

std::string Scratch::path(const std::string& name) const {
    return folder_.filePath(QString::fromStdString(name)).toStdString();
}

std::string Scratch::write(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
}

} // namespace rehearse::test
