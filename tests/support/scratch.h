#pragma once

#include <QTemporaryDir>
#include <map>
#include <string>

namespace rehearse::test {

/// Files on disk for as long as it lives.
class Scratch {
public:
    /// The texts, by their paths in the folder.
    explicit Scratch(const std::map<std::string, std::string>& files = {});

    std::string path(const std::string& name = {}) const;
    std::string write(const std::string& name, const std::string& bytes) const;

private:
    QTemporaryDir folder_;
};

} // namespace rehearse::test
