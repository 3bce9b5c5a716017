#include "engine/base/files.h"

#include "engine/base/limits.h"

#include <atomic>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <filesystem>
#include <fmt/format.h>
#include <memory>
#include <unistd.h>

namespace rehearse {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code lastError() {
    return {errno, std::generic_category()};
}

Diagnostic describeUnreadable(const std::string& path, std::error_code error) {
    return makeError(Stage::Call, Code::Unreadable, fmt::format("cannot open {}: {}", path, error.message()),
                     "Check the name and that you may read it.");
}

/// Nothing for a pipe or a device.
std::optional<std::size_t> sizeOnDisk(const std::string& path) {
    std::error_code error;
    const std::size_t size = fs::file_size(path, error);
    if (error)
        return std::nullopt;
    return size;
}

void readChunk(std::FILE* file, std::size_t size, std::string& bytes) {
    const std::size_t filled = bytes.size();
    bytes.resize(filled + size);
    const std::size_t received = std::fread(bytes.data() + filled, 1, size, file);
    bytes.resize(filled + received);
}

/// Nothing if the file is larger than the limit. A failure to read is left on the stream.
std::optional<std::string> readWithinLimit(std::FILE* file, std::optional<std::size_t> expectedSize) {
    constexpr std::size_t usualChunk = 1 << 16;
    if (expectedSize && *expectedSize > limits::fileBytes)
        return std::nullopt;
    // Asking for a byte more than there is finds the end in the same read.
    std::size_t chunk = expectedSize ? *expectedSize + 1 : usualChunk;
    std::string bytes;
    while (!std::feof(file) && !std::ferror(file)) {
        readChunk(file, chunk, bytes);
        if (bytes.size() > limits::fileBytes)
            return std::nullopt;
        chunk = usualChunk;
    }
    return bytes;
}

std::optional<std::string> readOpenFile(std::FILE* file, const std::string& path, Diagnostics& diagnostics) {
    std::optional<std::string> bytes = readWithinLimit(file, sizeOnDisk(path));
    if (!bytes) {
        diagnostics.push_back(fileTooLarge(path));
        return std::nullopt;
    }
    if (std::ferror(file)) {
        diagnostics.push_back(describeUnreadable(path, lastError()));
        return std::nullopt;
    }
    return bytes;
}

bool writeAndFlush(std::FILE* file, ByteParts bytes) {
    for (const std::string_view part : bytes)
        if (std::fwrite(part.data(), 1, part.size(), file) != part.size())
            return false;
    return std::fflush(file) == 0;
}

std::error_code writeInPlace(const fs::path& path, ByteParts bytes) {
    const File file(std::fopen(path.c_str(), "wb"));
    if (!file || !writeAndFlush(file.get(), bytes))
        return lastError();
    return {};
}

/// It fails if the name is taken, and returns only once the bytes are on the disk.
std::error_code writeNewFile(const fs::path& path, ByteParts bytes) {
    const File file(std::fopen(path.c_str(), "wbx"));
    if (!file || !writeAndFlush(file.get(), bytes))
        return lastError();
    if (fsync(fileno(file.get())) != 0)
        return lastError();
    return {};
}

fs::path draftBeside(const fs::path& target) {
    static std::atomic<unsigned> draftCount; // An export and a save may be written at once.
    return target.parent_path() / fmt::format(".rehearse-{}-{}.part", getpid(), draftCount++);
}

/// A process that is killed while it writes leaves its draft behind.
void removeAbandonedDrafts(const fs::path& folder) {
    constexpr std::string_view start = ".rehearse-";
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; entry != end;
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        pid_t writer = 0;
        if (name.starts_with(start) && name.ends_with(".part"))
            std::from_chars(name.data() + start.size(), name.data() + name.size(), writer);
        if (std::error_code ignored; writer > 0 && getpgid(writer) < 0 && errno == ESRCH)
            fs::remove(entry->path(), ignored);
    }
}

std::error_code writeDraftAndRename(const fs::path& target, ByteParts bytes, fs::file_status existing) {
    std::error_code ignored;
    removeAbandonedDrafts(target.parent_path());
    const fs::path draft = draftBeside(target);
    std::error_code error = writeNewFile(draft, bytes);
    if (!error && fs::is_regular_file(existing))
        fs::permissions(draft, existing.permissions(), ignored);
    // A rename would cut a second hard link. The draft has at least shown that there is room.
    const bool isLinked = fs::is_regular_file(existing) && fs::hard_link_count(target, ignored) > 1;
    if (!error && !isLinked)
        fs::rename(draft, target, error);
    fs::remove(draft, ignored);
    if (!error && isLinked)
        error = writeInPlace(target, bytes);
    return error;
}

std::error_code replaceFile(const fs::path& path, ByteParts bytes) {
    std::error_code ignored;
    const fs::file_status existing = fs::status(path, ignored);
    if (!fs::exists(existing))
        return writeDraftAndRename(path, bytes, existing);
    if (fs::is_other(existing)) // A device or a pipe must not be replaced by a file.
        return writeInPlace(path, bytes);
    if (access(path.c_str(), W_OK) != 0)
        return lastError();
    const fs::path target = fs::canonical(path, ignored); // Keeps a symbolic link.
    return writeDraftAndRename(target, bytes, existing);
}

bool writeParts(const std::string& path, ByteParts bytes, Diagnostics& diagnostics) {
    const std::error_code error = replaceFile(path, bytes);
    if (error)
        diagnostics.push_back(makeError(Stage::Call, Code::Unwritable,
                                        fmt::format("cannot write {}: {}", path, error.message()),
                                        "Choose a folder that exists, has room and that you may write to."));
    return !error;
}

} // namespace

Diagnostic fileTooLarge(const std::string& path) {
    return makeError(Stage::Parse, Code::Limit, fmt::format("{} is larger than the limit of 1 GiB", path),
                     "Plan a part of the configuration at a time.");
}

std::optional<std::string> readFile(const std::string& path, Diagnostics& diagnostics) {
    if (path == "-")
        return readOpenFile(stdin, path, diagnostics);
    const File file(std::fopen(path.c_str(), "rb"));
    if (!file) {
        diagnostics.push_back(describeUnreadable(path, lastError()));
        return std::nullopt;
    }
    return readOpenFile(file.get(), path, diagnostics);
}

std::optional<FileId> findAmong(const Sources& inputs, const std::string& path) {
    std::error_code error;
    if (!fs::is_regular_file(path, error))
        return std::nullopt;
    for (FileId file = 0; file < inputs.size(); ++file)
        if (fs::equivalent(inputs[file].path, path, error))
            return file;
    return std::nullopt;
}

bool writeOutput(const std::string& path, ByteParts parts, const Sources& inputs, Diagnostics& diagnostics) {
    if (!findAmong(inputs, path))
        return writeParts(path, parts, diagnostics);
    diagnostics.push_back(
        wrongOption(fmt::format("{} is an input, and is left as it is", path), "Choose another name."));
    return false;
}

bool writeOutput(const std::string& path, std::string_view bytes, const Sources& inputs, Diagnostics& diagnostics) {
    return writeOutput(path, ByteParts(&bytes, 1), inputs, diagnostics);
}

bool writeFile(const std::string& path, std::string_view bytes, Diagnostics& diagnostics) {
    return writeParts(path, ByteParts(&bytes, 1), diagnostics);
}

} // namespace rehearse
