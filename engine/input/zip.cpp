#include "engine/input/zip.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include <fmt/format.h>
#include <zip.h>

namespace rehearse {
namespace {

using Archive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

Archive openArchive(std::string_view bytes) {
    zip_source_t* const source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    Archive archive(source ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr, zip_discard);
    if (!archive)
        zip_source_free(source);
    return archive;
}

zip_stat_t describeEntry(zip_t* archive, zip_uint64_t index) {
    zip_stat_t entry;
    zip_stat_init(&entry);
    zip_stat_index(archive, index, 0, &entry);
    return entry;
}

/// Empty if it passes none.
std::string_view findPassedLimit(zip_t* archive, zip_uint64_t count) {
    constexpr zip_uint64_t mostEntries = 100'000;
    if (count > mostEntries)
        return "the limit of 100,000 entries";
    zip_uint64_t room = limits::fileBytes;
    for (zip_uint64_t index = 0; index < count; ++index) {
        const zip_uint64_t size = describeEntry(archive, index).size;
        if (size > room)
            return "the limit of 1 GiB when it is unpacked";
        room -= size;
    }
    return {};
}

/// It takes memory only for what is really there, whatever the entry declares.
std::optional<std::string> unpackEntry(zip_t* archive, const zip_stat_t& entry) {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive, entry.index, 0), zip_fclose);
    std::string content;
    std::array<char, 1 << 16> piece{};
    while (file && content.size() <= entry.size) {
        const zip_int64_t count = zip_fread(file.get(), piece.data(), piece.size());
        if (count == 0 && content.size() == entry.size)
            return content;
        if (count <= 0)
            break;
        content.append(piece.data(), static_cast<std::size_t>(count));
    }
    return std::nullopt;
}

} // namespace

std::string_view firstEntryOfZip(std::string_view bytes) {
    constexpr std::size_t lengthAt = 26;
    constexpr std::size_t nameAt = 30;
    if (!bytes.starts_with("PK\3\4") || bytes.size() < nameAt || bytes[lengthAt + 1] != '\0')
        return {};
    return bytes.substr(nameAt, static_cast<unsigned char>(bytes[lengthAt]));
}

Diagnostic describeDamage(const std::string& path, std::string_view entry, std::string_view fault) {
    const std::string where = entry.empty() ? "" : fmt::format(" in its entry {}", quote(shortened(entry)));
    return makeError(Stage::Parse, Code::Syntax, fmt::format("{} is damaged{}: {}", path, where, fault),
                     "Copy it again as a binary file, or make a new plan.");
}

std::optional<ZipEntries> unzip(std::string_view bytes, const std::string& path,
                                const std::function<bool(std::string_view)>& isWanted, Diagnostics& diagnostics) {
    const Archive archive = openArchive(bytes);
    if (!archive) {
        diagnostics.push_back(describeDamage(path, {}, "it is cut off, or its list of entries is broken"));
        return std::nullopt;
    }
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive.get(), 0));
    if (const std::string_view limit = findPassedLimit(archive.get(), count); !limit.empty()) {
        diagnostics.push_back(makeError(Stage::Parse, Code::Limit, fmt::format("{} holds more than {}", path, limit),
                                        "Plan a part at a time."));
        return std::nullopt;
    }

    ZipEntries entries;
    for (zip_uint64_t index = 0; index < count; ++index) {
        const zip_stat_t entry = describeEntry(archive.get(), index);
        if (!entry.name || !isWanted(entry.name))
            continue;
        std::optional<std::string> content = unpackEntry(archive.get(), entry);
        if (!content) {
            diagnostics.push_back(describeDamage(path, entry.name, "its checksum or its size is wrong"));
            return std::nullopt;
        }
        entries[entry.name] = std::move(*content);
    }
    return entries;
}

} // namespace rehearse
