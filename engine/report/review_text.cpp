#include "engine/report/text_report.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/report/headline.h"
#include "engine/report/review_wording.h"
#include "engine/review/reach.h"

#include "engine/report/remedy_wording.h"
#include <fmt/format.h>

namespace rehearse {

namespace {

/// A gate is read in a log, so the rest is left to --json.
constexpr std::size_t mostGroupsPrinted = 25;

class ReviewWriter {
public:
    ReviewWriter(const TerminalStyle& style, const Rehearsal& rehearsal, const Review& review, const GateResult& gate,
                 const Remedies& remedies, bool showValues)
        : style_(style), rehearsal_(rehearsal), model_(rehearsal.model()), review_(review), gate_(gate),
          remedies_(remedies), showValues_(showValues || !model_.traits.hidesValues), reach_(rehearsal) {}

    std::string write() {
        writeVerdict();
        writeFindings();
        writeGaps();
        writeEnding();
        return std::move(text_);
    }

private:
    void writeVerdict() {
        const Headline headline = headlineOf(rehearsal_, review_);
        const std::string sentence = headline.verdict.text.empty() ? "There is no verdict" : headline.verdict.text;
        text_ += style_.paint(sentence, headline.verdict.tone == Tone::Neutral ? TextInk::Bold
                                                                               : textInkOf(headline.verdict.tone));
        text_ += style_.line(fmt::format("  [{}]", nameOf(review_.verdict)), TextInk::Dim);
        if (review_.obstacle != Obstacle::NoChange)
            text_ += style_.line(headline.changes + (headline.duration.empty() ? "" : "  ·  " + headline.duration));
        if (review_.obstacle != Obstacle::None)
            text_ += style_.line(describeObstacle(review_.obstacle));
        if (const Remark aftermath = describeAftermath(review_); !aftermath.text.empty())
            text_ += style_.line(aftermath.text, textInkOf(aftermath.tone));
    }

    void writeHeading(std::string_view kind, TextInk ink, const std::string& title, std::vector<std::string> facts) {
        std::erase(facts, "");
        text_ += style_.paint(fmt::format("{:<13}", kind), ink) + style_.paint(title, TextInk::Bold);
        text_ += facts.empty() ? "\n" : style_.line("  " + join(facts, "  ·  "));
    }

    void writeDetail(const std::string& detail, TextInk ink = TextInk::Plain) {
        if (!detail.empty())
            text_ += std::string(13, ' ') + style_.line(detail, ink);
    }

    static std::string describeAllowed(std::size_t allowed, std::size_t all) {
        if (allowed == 0)
            return {};
        return allowed == all ? "allowed" : fmt::format("{} allowed", allowed);
    }

    void writeFindings() {
        std::vector<FindingGroup> groups = review_.groups;
        if (groups.size() > mostGroupsPrinted)
            groups = gate_.withAllowedLast(review_.groups);
        for (std::size_t i = 0; i < std::min(groups.size(), mostGroupsPrinted); ++i)
            writeGroup(groups[i]);
        writeRest(groups.size());
    }

    void writeGroup(FindingGroup group) {
        const std::span<const Finding> alike = review_.findingsOf(group);
        const Finding& first = alike[0];
        const std::size_t allowed = gate_.countAllowed(group);
        const TextInk ink = allowed == group.count ? TextInk::Dim : textInkOf(toneOf(first.kind));
        text_ += "\n";
        writeHeading(titleOf(first.kind), ink, titleOf(model_, alike),
                     {describeLength(alike), describeBlame(model_, first), describeAllowed(allowed, group.count)});
        writeDetail(describeFinding(first));
        if (showValues_)
            writeValues(first);
        writeDetail(describeReach(model_, reach_.of(alike)));
        writeDetail("Source: " + describeSource(first.source), TextInk::Dim);
        const Remedy* remedy = remedies_.findFor(model_, first);
        writeDetail(describeRemedyOf(model_, remedies_, first),
                    remedy && remedy->isRecommended ? TextInk::Green : TextInk::Dim);
    }

    void writeValues(const Finding& finding) {
        for (const std::string& line : describeBlamedValues(rehearsal_, finding))
            writeDetail(line);
    }

    void writeGaps() {
        const std::vector<GapGroup> groups = groupGaps(model_, review_);
        if (!groups.empty())
            text_ += "\n";
        for (std::size_t i = 0; i < std::min(groups.size(), mostGroupsPrinted); ++i) {
            const std::vector<std::size_t>& entries = groups[i].entries;
            const Gap& gap = review_.notAssessed[entries[0]].gap;
            const auto allowed = std::ranges::count_if(entries, [&](std::size_t at) { return gate_.isGapAllowed[at]; });
            writeHeading("not assessed", TextInk::Yellow, groups[i].title,
                         {listed(gap.fields, 4), describeAllowed(static_cast<std::size_t>(allowed), entries.size())});
            const bool nextSaysTheSame = i + 1 < std::min(groups.size(), mostGroupsPrinted) &&
                                         review_.notAssessed[groups[i + 1].entries[0]].gap.reason == gap.reason;
            if (!nextSaysTheSame)
                writeDetail(gap.reason);
        }
        writeRest(groups.size());
    }

    void writeRest(std::size_t groups) {
        if (groups > mostGroupsPrinted)
            text_ +=
                style_.line(fmt::format("And {} more; --json lists all.", groupedDigits(groups - mostGroupsPrinted)));
    }

    void writeEnding() {
        std::string ending;
        if (gate_.stopping > 0)
            ending = fmt::format("Stopped by {}. Accept what is meant with --allow ADDRESS.",
                                 counted(gate_.stopping, "finding"));
        else if (!review_.notAssessed.empty() && model_.traits.hasProviderValues)
            ending = "Add what you know with --facts FILE.";
        else if (review_.verdict == Verdict::Safe && rehearsal_.operations.count() > 0)
            ending = describeLimitOfSafe(model_.traits);
        if (!ending.empty())
            text_ += "\n" + style_.line(ending, gate_.stopping > 0 ? TextInk::Bold : TextInk::Dim);
        if (remedies_.recommendsAny())
            text_ += style_.line("`rehearse remedy` gives the safe way in full, with its costs and its patch.");
    }

    const TerminalStyle& style_;
    const Rehearsal& rehearsal_;
    const Model& model_;
    const Review& review_;
    const GateResult& gate_;
    const Remedies& remedies_;
    bool showValues_;
    Reach reach_;
    std::string text_;
};

} // namespace

std::string TextReport::review(const Rehearsal& rehearsal, const Review& review, const GateResult& gate,
                               const Remedies& remedies, bool showValues) const {
    return ReviewWriter(style_, rehearsal, review, gate, remedies, showValues).write();
}

} // namespace rehearse
