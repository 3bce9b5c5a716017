#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rehearse {

using FileId = std::uint32_t;

/// A half-open range of UTF-8 bytes in a decoded file.
struct SourceRange {
    FileId file = 0;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    auto operator<=>(const SourceRange&) const = default;
};

/// Records and Terraform source share HCL's native syntax. A record may also separate fields by a comma or a space.
enum class Dialect { Record, Hcl };

inline constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";

/// How the bytes of a file differ from its text. A patch must fit the bytes.
enum class Coding {
    Same,
    WithByteOrderMark,
    Other,
    /// It lies inside another file, such as a saved plan, so its path leads nowhere.
    Packed,
};

struct SourceFile {
    std::string path;
    std::string text;
    /// False for plans, states and logs: any of their lines may hold a secret.
    bool quotable = true;
    /// Nothing for a file in any other syntax.
    std::optional<Dialect> dialect;
    std::vector<std::uint32_t> lineStarts;
    Coding coding = Coding::Same;
    /// For source text: how many characters come before each kilobyte, so that a long line is not counted again and
    /// again.
    std::vector<std::size_t> charactersBefore{};

    bool isEditable() const { return quotable && coding != Coding::Packed; }
    bool canBePatched() const { return isEditable() && coding != Coding::Other; }
};

/// Lines and columns count from 1; a column counts characters.
struct Place {
    std::string_view path{};
    std::size_t line = 1;
    std::size_t column = 1;
    /// Empty in a file that may not be quoted.
    std::string_view lineText{};
};

/// The decoded files that ranges point into. Adding one leaves views of the others valid, and copies share them.
class Sources {
public:
    FileId add(std::string path, std::string text, bool quotable = true, std::optional<Dialect> dialect = {},
               Coding coding = Coding::Same);
    const SourceFile& operator[](FileId file) const { return *files_[file]; }
    std::size_t size() const { return files_.size(); }

    Place locate(SourceRange range) const;
    std::string_view textOf(SourceRange range) const;
    /// "FILE:LINE:COLUMN"
    std::string describe(SourceRange range) const;

private:
    std::vector<std::shared_ptr<const SourceFile>> files_;
};

} // namespace rehearse
