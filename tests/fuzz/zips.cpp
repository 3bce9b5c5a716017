#include "tests/fuzz/zips.h"

#include <zlib.h>

namespace rehearse::test {
namespace {

std::string littleEndian(std::size_t number, int bytes) {
    std::string spelled;
    for (int i = 0; i < bytes; ++i)
        spelled += static_cast<char>(number >> (8 * i));
    return spelled;
}

} // namespace

ZipEntries entriesOfZip(const std::string& bytes) {
    Diagnostics ignored;
    const auto all = [](std::string_view) { return true; };
    return unzip(bytes, "zip", all, ignored).value();
}

std::string zipOf(const ZipEntries& entries) {
    std::vector<std::pair<std::string, std::string>> inOrder(entries.begin(), entries.end());
    std::stable_partition(inOrder.begin(), inOrder.end(), [](const auto& entry) { return entry.first == "tfplan"; });
    std::string zip;
    std::string directory;
    for (const auto& [name, bytes] : inOrder) {
        const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
        const std::string header = littleEndian(20, 2) + std::string(8, '\0') + littleEndian(checksum, 4) +
                                   littleEndian(bytes.size(), 4) + littleEndian(bytes.size(), 4) +
                                   littleEndian(name.size(), 2) + littleEndian(0, 2);
        directory.append("PK\1\2" + littleEndian(20, 2)).append(header).append(10, '\0');
        directory.append(littleEndian(zip.size(), 4)).append(name);
        zip.append("PK\3\4").append(header).append(name).append(bytes);
    }
    const std::string count = littleEndian(entries.size(), 2);
    return zip + directory + "PK\5\6" + littleEndian(0, 4) + count + count + littleEndian(directory.size(), 4) +
           littleEndian(zip.size(), 4) + littleEndian(0, 2);
}

} // namespace rehearse::test
