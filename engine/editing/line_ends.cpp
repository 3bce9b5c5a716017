#include "engine/editing/line_ends.h"
#include "engine/base/text.h"
#include <deque>
#include <unordered_map>

namespace rehearse {
namespace {

struct EndedLine {
    std::string_view text{};
    std::string_view end{};
};

/// What follows the last end is left out.
std::vector<EndedLine> splitIntoEndedLines(std::string_view text) {
    constexpr std::string_view ends[] = {"\r\n", "\n", "\r", "\u2029"};
    std::vector<EndedLine> lines;
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        for (const std::string_view end : ends) {
            if (at < start || !text.substr(at).starts_with(end))
                continue;
            lines.push_back({text.substr(start, at - start), end});
            start = at + end.size();
        }
    }
    return lines;
}

} // namespace

std::string withLineEndsOf(std::string_view original, std::string_view edited) {
    if (!contains(original, "\r") && !contains(original, "\u2029"))
        return std::string(edited);
    std::unordered_map<std::string_view, std::deque<std::string_view>> endsOf;
    std::ptrdiff_t leadOfCrLf = 0;
    for (const EndedLine& line : splitIntoEndedLines(original)) {
        endsOf[line.text].push_back(line.end);
        leadOfCrLf += static_cast<int>(line.end == "\r\n") - static_cast<int>(line.end == "\n");
    }
    const std::string_view usual = leadOfCrLf > 0 ? "\r\n" : "\n";

    std::string result;
    const std::vector<std::string_view> lines = split(edited, '\n');
    for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
        std::deque<std::string_view>& ends = endsOf[lines[i]];
        result.append(lines[i]).append(ends.empty() ? usual : ends.front());
        if (!ends.empty())
            ends.pop_front();
    }
    return lines.empty() ? result : result.append(lines.back());
}

} // namespace rehearse
