#include "engine/base/tables.h"

#include "engine/base/text.h"

namespace rehearse {

std::vector<std::vector<std::string_view>> builtInTable(std::string_view name) {
    std::vector<std::vector<std::string_view>> rows;
    for (const std::string_view line : split(builtInText(name), '\n'))
        if (!line.empty() && line.front() != '#')
            rows.push_back(split(line, '\t'));
    rows.erase(rows.begin());
    return rows;
}

} // namespace rehearse
