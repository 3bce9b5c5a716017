#include "app/document/disk_state.h"

#include "engine/base/files.h"
#include "engine/input/decode.h"

#include <QFileInfo>

namespace rehearse {
namespace {

bool isMissingFromDisk(const std::string& path) {
    return path != "-" && !QFileInfo::exists(QString::fromStdString(path));
}

} // namespace

std::optional<std::string> readFromDisk(const std::string& path) {
    if (path == "-")
        return std::nullopt;
    Diagnostics ignored;
    std::optional<std::string> bytes = readFile(path, ignored);
    if (!bytes)
        return std::nullopt;
    return decode(std::move(*bytes), path, ignored);
}

DiskState lookAtDisk(const std::vector<std::string>& paths, const Sources& sources) {
    DiskState disk;
    for (const std::string& path : paths)
        disk[path] = {.isMissing = isMissingFromDisk(path), .text = readFromDisk(path)};
    for (FileId file = 0; file < sources.size(); ++file) {
        const SourceFile& source = sources[file];
        if (source.isEditable() && !disk.contains(source.path))
            disk[source.path].isMissing = isMissingFromDisk(source.path);
    }
    return disk;
}

} // namespace rehearse
