#include "engine/study/study.h"

#include "engine/base/text.h"
#include "engine/study/what_ifs.h"

namespace rehearse {
Study makeStudy(const std::shared_ptr<const Loaded>& loaded, const ApplyOptions& options,
                const std::optional<ApplyOptions>& before) {
    Reviewed asAsked = simulateAndReview(options.amendments ? amended(*loaded, *options.amendments) : loaded, options);
    Study study{loaded, std::move(asAsked.rehearsal), std::move(asAsked.review)};

    const bool altersAnything = !describeOptions(options, loaded->model.traits).empty();
    if (options.amendments) {
        study.optionsBefore = options;
        study.optionsBefore.amendments.reset();
        study.before = simulateAndReview(loaded, study.optionsBefore);
    } else if (asksWhatIf(options) || (before && altersAnything)) {
        study.optionsBefore = before.value_or(asWritten(options));
        study.before = simulateAndReview(loaded, study.optionsBefore);
    }

    if (study.rehearsal.loaded->script && study.rehearsal.isPlanned()) {
        study.script = runScript(study.rehearsal, options);
        study.items = countItems(study.rehearsal);
    }
    return study;
}

const Comparison* Alternatives::find(Choice choice) const {
    const auto found = std::ranges::find(comparisons, choice, &Comparison::choice);
    return found == comparisons.end() ? nullptr : &*found;
}

const std::vector<Scenario>& Alternatives::lifecycles() const {
    static const std::vector<Scenario> noScenarios;
    const Comparison* comparison = find(Choice::Lifecycle);
    return comparison ? comparison->scenarios : noScenarios;
}

Alternatives findAlternatives(const Study& study, const ApplyOptions& options, const IsStillWanted& isStillWanted) {
    const Rehearsal& rehearsal = study.rehearsal;
    Alternatives alternatives{.comparisons = findComparisons(rehearsal, options)};
    if (study.rehearsesARemedy())
        alternatives.remedies = findRemedies(study.before->rehearsal, study.before->review, options, isStillWanted);
    else
        alternatives.remedies = findRemedies(rehearsal, study.review, options, isStillWanted);
    if (rehearsal.model().traits.isAheadOfItsApply)
        alternatives.sweep = sweepParallelism(rehearsal);
    return alternatives;
}

} // namespace rehearse
