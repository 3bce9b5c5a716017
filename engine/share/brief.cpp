#include "engine/share/brief.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/report/headline.h"
#include "engine/report/remedy_wording.h"
#include "engine/report/review_wording.h"
#include "engine/review/reach.h"
#include "engine/share/without_values.h"

#include <fmt/format.h>

namespace rehearse {
namespace {

// Nobody reads more, and what each entry reaches may take a walk through the whole graph.
constexpr std::size_t mostEntries = 100;
constexpr std::size_t mostRemedies = 25;

std::string capitalised(std::string text) {
    if (!text.empty())
        text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text;
}

class BriefWriter {
public:
    explicit BriefWriter(const Sharing& sharing)
        : sharing_(sharing), rehearsal_(sharing.rehearsal), review_(sharing.review), model_(rehearsal_.model()),
          reach_(rehearsal_) {}

    Brief write() {
        addHeadline();
        addTally();
        addCaveats();
        addFindings();
        addGaps();
        addRemedies();
        addNotes();
        return std::move(brief_);
    }

private:
    void addHeadline() {
        const Headline headline = headlineOf(rehearsal_, review_);
        brief_.verdict = headline.verdict;
        if (brief_.verdict.text.empty())
            brief_.verdict = {"There is no verdict"};
        if (review_.obstacle != Obstacle::Errors && review_.obstacle != Obstacle::NoChange)
            brief_.facts = {headline.changes, headline.duration, headline.downtime.text};
        // Those of an apply that went through would make light of one that stops half way.
        if (review_.aftermath && rehearsal_.trace.count(Outcome::Failed) == 0)
            brief_.facts = {headline.changes};
        std::erase(brief_.facts, "");
    }

    void addTally() {
        std::map<FindingKind, std::size_t> counts;
        for (const Finding& finding : review_.findings)
            ++counts[finding.kind];
        for (const auto& [kind, count] : counts)
            brief_.tally.push_back(describeCount(kind, count));
        if (!review_.notAssessed.empty())
            brief_.tally.push_back(groupedDigits(review_.notAssessed.size()) + " not assessed");
    }

    void addCaveats() {
        if (!sharing_.settings.empty())
            brief_.caveats.push_back(
                {fmt::format("Settings of this rehearsal: {}.", sharing_.settings), Tone::Caution});
        if (review_.obstacle != Obstacle::None)
            brief_.caveats.push_back({std::string(describeObstacle(review_.obstacle))});
        if (const Remark aftermath = describeAftermath(review_); !aftermath.text.empty())
            brief_.caveats.push_back(aftermath);
        addDiagnostics();
    }

    /// Errors, and the warning that links may be missing. Other warnings are for the author, and only counted.
    void addDiagnostics() {
        constexpr std::size_t mostErrors = 3;
        std::vector<std::string> errors;
        std::size_t warnings = 0;
        bool hasHole = false;
        for (const Diagnostic& diagnostic : diagnosticsBesideFindings(rehearsal_)) {
            if (tellsOfAHole(diagnostic))
                hasHole = true;
            else if (diagnostic.severity != Severity::Error)
                ++warnings;
            else
                errors.push_back(describeError(diagnostic));
        }
        // Without their messages, two on one line may read the same.
        errors.erase(std::unique(errors.begin(), errors.end()), errors.end());
        for (std::size_t index = 0; index < std::min(errors.size(), mostErrors); ++index)
            brief_.caveats.push_back({errors[index], Tone::Bad});
        if (errors.size() > mostErrors)
            brief_.caveats.push_back(
                {fmt::format("And {}.", counted(errors.size() - mostErrors, "more error")), Tone::Bad});
        if (hasHole)
            brief_.caveats.push_back(
                {"The input does not tell all links, so the order may be incomplete.", Tone::Caution});
        if (warnings > 0)
            brief_.notes.push_back(
                fmt::format("The input has {}, which the program lists.", counted(warnings, "warning")));
    }

    /// A message about the text may quote it, and that of a log may quote a value.
    std::string describeError(const Diagnostic& error) const {
        const bool mayQuote = error.stage < Stage::Graph || review_.obstacle == Obstacle::Replay;
        std::string text = "Error " + std::string(nameOf(error.code));
        if (error.where)
            text += " at " + placeWithoutFolder(rehearsal_.loaded->sources, *error.where);
        else if (!error.address.empty())
            text += " at " + error.address;
        if (mayQuote && !sharing_.showsValues)
            return text + ".";
        return fmt::format("{}: {}.", text, error.message);
    }

    void addFindings() {
        const GateResult* gate = sharing_.gate;
        const std::vector<FindingGroup> groups = gate ? gate->withAllowedLast(review_.groups) : review_.groups;
        for (const FindingGroup group : groups)
            if (hasRoomForEntry())
                brief_.entries.push_back(entryOf(group));
    }

    bool hasRoomForEntry() {
        const bool hasRoom = brief_.entries.size() < mostEntries;
        if (!hasRoom)
            ++brief_.entriesLeftOut;
        return hasRoom;
    }

    Remark labelOf(FindingGroup group) const {
        const std::span<const Finding> alike = review_.findingsOf(group);
        Remark label{capitalised(std::string(titleOf(alike[0].kind))), toneOf(alike[0].kind)};
        if (const std::string length = describeLength(alike); !length.empty())
            label.text += ", " + length;
        if (sharing_.gate && sharing_.gate->allowsAll(group))
            label = {label.text + ", allowed", Tone::Neutral};
        return label;
    }

    std::string describeCauseOf(const Finding& finding) const {
        constexpr std::size_t mostFields = 4;
        if (finding.rootCause)
            return fmt::format("Follows from {}. ", describeRootCause(model_, *finding.rootCause));
        if (finding.fields.empty())
            return {};
        const std::string fields = listed(finding.fields, mostFields);
        const auto changes = [&](const std::string& field) {
            return rehearsal_.changeOf(finding.resource).touches(field);
        };
        if (std::ranges::all_of(finding.fields, changes))
            return fmt::format("Cause: the change of {}. ", fields);
        return fmt::format("Cause: its {}. ", fields);
    }

    BriefEntry entryOf(FindingGroup group) {
        const std::span<const Finding> alike = review_.findingsOf(group);
        const Finding& first = alike[0];
        BriefEntry entry{.label = labelOf(group), .title = titleOf(model_, alike), .resource = first.resource};
        entry.sentence = describeCauseOf(first) + describeFinding(first);
        entry.source = describeSource(first.source);
        if (sharing_.showsValues)
            entry.values = describeBlamedValues(rehearsal_, first);
        entry.reach = describeReach(model_, reach_.of(alike));
        return entry;
    }

    void addGaps() {
        for (const GapGroup& group : groupGaps(model_, review_)) {
            const NotAssessed& first = review_.notAssessed[group.entries[0]];
            if (hasRoomForEntry())
                brief_.entries.push_back({.label = {"Not assessed", Tone::Caution},
                                          .title = group.title,
                                          .resource = first.resource,
                                          .sentence = describeGap(first.gap)});
        }
    }

    void addRemedies() {
        const Remedies& remedies = sharing_.remedies;
        const bool isHarmful = review_.verdict == Verdict::Fails || review_.verdict == Verdict::Disrupts;
        const bool recommendsAny = remedies.recommendsAny();
        if (!isHarmful && !recommendsAny)
            return;
        brief_.outlook = describeOutlook(*rehearsal_.loaded, remedies);
        for (const Remedy& remedy : remedies.list) {
            if (remedy.isRecommended != recommendsAny)
                continue;
            if (brief_.remedies.size() < mostRemedies)
                brief_.remedies.push_back({remedy.summary, remedy.costs, remedy.isRecommended, diffOf(remedy)});
            else
                ++brief_.remediesLeftOut;
        }
        brief_.commands = commandsOf(*rehearsal_.loaded, remedies.amendments());
        if (const std::string_view next = describeNextStep(model_.traits); recommendsAny && !next.empty())
            brief_.notes.emplace_back(next);
    }

    std::vector<std::string> diffOf(const Remedy& remedy) const {
        std::vector<std::string> lines;
        if (!remedy.patch)
            return lines;
        for (const Hunk& hunk : hunksOf(*rehearsal_.loaded, *remedy.patch)) {
            lines.push_back(fmt::format("@@ {} @@", hunk.describePlace()));
            for (const Hunk::Line& line : hunk.changesInBrief())
                lines.push_back(sharing_.showsValues ? line.shown() : lineWithoutValues(line.shown()));
        }
        return lines;
    }

    void addNotes() {
        if (review_.verdict == Verdict::Safe && rehearsal_.operations.count() > 0)
            brief_.notes.emplace(brief_.notes.begin(), describeLimitOfSafe(model_.traits));
    }

    const Sharing& sharing_;
    const Rehearsal& rehearsal_;
    const Review& review_;
    const Model& model_;
    Reach reach_;
    Brief brief_;
};

} // namespace

Brief briefOf(const Sharing& sharing) {
    return BriefWriter(sharing).write();
}

} // namespace rehearse
