#include "engine/base/text.h"
#include "engine/report/text_report.h"

#include "engine/graph/value_cycles.h"
#include <algorithm>
#include <fmt/format.h>

namespace rehearse {
namespace {

/// "14 resources: 0 errors, 2 warnings"
std::string describeFindings(const Loaded& loaded) {
    const Diagnostics& diagnostics = loaded.diagnostics;
    const auto errors =
        static_cast<std::size_t>(std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity));
    const std::size_t warnings = diagnostics.size() - errors;
    const std::string resources = counted(countWithoutValues(loaded.model), "resource");
    return fmt::format("{}: {}, {}", resources, counted(errors, "error"), counted(warnings, "warning"));
}

} // namespace

std::string TextReport::check(const Loaded& loaded) const {
    std::string text = style_.line(describeFindings(loaded), TextInk::Bold);
    if (loaded.model.metrics && isWhole(loaded.diagnostics))
        for (const std::string& sentence : describeMetrics(*loaded.model.metrics))
            text += style_.line(sentence);
    if (!loaded.requirements.list.empty())
        text += style_.line(describeRequirements(loaded));
    return text;
}

} // namespace rehearse
