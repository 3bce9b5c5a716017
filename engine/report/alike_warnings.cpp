#include "engine/report/alike_warnings.h"

#include "engine/base/text.h"

#include <fmt/format.h>

namespace rehearse {

AlikeWarnings::AlikeWarnings(const Diagnostics& diagnostics) : diagnostics_(diagnostics) {
    for (std::size_t index = 0; index < diagnostics.size(); ++index)
        if (diagnostics[index].severity == Severity::Warning)
            warningsByCode_[diagnostics[index].code].push_back(index);
}

const std::vector<std::size_t>* AlikeWarnings::groupOf(std::size_t index) const {
    constexpr std::size_t mostShownApart = 6;
    if (diagnostics_[index].severity != Severity::Warning)
        return nullptr;
    const std::vector<std::size_t>& group = warningsByCode_.at(diagnostics_[index].code);
    return group.size() > mostShownApart ? &group : nullptr;
}

bool AlikeWarnings::isFolded(std::size_t index) const {
    return groupOf(index) && groupOf(index)->front() != index;
}

Diagnostic AlikeWarnings::shownAt(std::size_t index, std::size_t mostNotes) const {
    Diagnostic shown = diagnostics_[index];
    const std::vector<std::size_t>* group = groupOf(index);
    if (!group)
        return shown;
    shown.message += fmt::format(" (and {} like it)", groupedDigits(group->size() - 1));
    for (std::size_t other = 1; other < group->size() && other <= mostNotes; ++other)
        shown.notes.push_back({diagnostics_[(*group)[other]].message, diagnostics_[(*group)[other]].where});
    return shown;
}

} // namespace rehearse
