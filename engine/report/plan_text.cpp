#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/report/text_report.h"

#include "engine/report/plan_rows.h"
#include "engine/view/field_diff.h"
#include <fmt/format.h>

namespace rehearse {
namespace {

constexpr std::size_t mostFieldNames = 12;

/// A line under the address of a change.
std::string detailLine(const TerminalStyle& style, std::string_view text, TextInk ink) {
    return "      " + style.line(text, ink);
}

std::string addressLine(const TerminalStyle& style, const Rehearsal& rehearsal, ResourceId id) {
    const Change& change = rehearsal.plan.changes[id];
    std::string text = style.paint(fmt::format("{:>3}", change.glyph()), textInkOf(change.action));
    text += " " + style.paint(rehearsal.model().nameOf(id), TextInk::Bold);
    const std::string cause = describeCause(rehearsal, id);
    if (!cause.empty())
        text += style.paint("  " + cause, TextInk::Dim);
    return text + "\n";
}

std::string rejectionLine(const TerminalStyle& style, const Plan& plan, ResourceId id) {
    if (has(plan.protectedResources, id))
        return detailLine(style, "protected by prevent_destroy", TextInk::Red);
    return detailLine(style, "waits: the plan is rejected", TextInk::Yellow);
}

bool isTooLongForALine(const std::string& values) {
    constexpr std::size_t longest = 160;
    return values.size() > longest;
}

std::string linesOfDiff(const TerminalStyle& style, const FieldDiff& diff) {
    using Kind = DiffLine::Kind;
    static const std::map<Kind, std::pair<std::string, TextInk>> looks{{Kind::Place, {"", TextInk::Dim}},
                                                                       {Kind::Removed, {"  - ", TextInk::Red}},
                                                                       {Kind::Added, {"  + ", TextInk::Green}},
                                                                       {Kind::Kept, {"    ", TextInk::Dim}},
                                                                       {Kind::Remark, {"    ", TextInk::Dim}}};
    std::string text;
    for (const DiffLine& line : diff.lines)
        text += detailLine(style, looks.at(line.kind).first + line.text, looks.at(line.kind).second);
    return text;
}

/// Of a long value, only what differs is shown, below the short ones.
std::string listFieldValues(const TerminalStyle& style, const Rehearsal& rehearsal, ResourceId id) {
    const Change& change = rehearsal.plan.changes[id];
    const TextCell indent{"  "};
    TextTable table;
    std::optional<ChangeDiff> diff;
    std::string longOnes;
    for (const FieldChange& field : change.fields) {
        std::string values = describeValues(field, change.action);
        if (change.differs() && isTooLongForALine(values) && !field.after.unknown() && !field.after.isNull()) {
            if (!diff)
                diff = diffOf(rehearsal, id);
            if (const auto own = std::ranges::find(diff->fields, field.name, &FieldDiff::name);
                own != diff->fields.end()) {
                values = "differs as below";
                longOnes += linesOfDiff(style, *own);
            } else if (has(diff->sameInEffect, field.name)) {
                values = "the same in effect";
            }
        }
        table.add(
            {indent, {field.name}, {values}, {field.forcesReplacement() ? "forces replacement" : "", TextInk::Red}});
    }
    return style.table(table) + longOnes;
}

/// A new object has many fields that are known only after the apply, and their names tell nothing.
std::string listFieldNames(const TerminalStyle& style, const Change& change) {
    std::vector<std::string> names;
    for (const FieldChange& field : change.fields)
        if (!field.after.unknown() || change.action == Action::Update || field.forcesReplacement())
            names.push_back(field.name);
    if (names.empty())
        return {};
    return detailLine(style, listed(names, mostFieldNames), TextInk::Dim);
}

std::string linesOfChange(const TerminalStyle& style, const Rehearsal& rehearsal, ResourceId id, bool withValues) {
    const Change& change = rehearsal.plan.changes[id];
    std::string text = addressLine(style, rehearsal, id);
    if (!change.dataLoss.empty())
        text += detailLine(style, "data loss: " + describeDataLoss(change), TextInk::Red);
    if (rehearsal.plan.rejected)
        text += rejectionLine(style, rehearsal.plan, id);
    if (withValues)
        return text + listFieldValues(style, rehearsal, id);
    return text + listFieldNames(style, change);
}

} // namespace

std::string TextReport::plan(const Rehearsal& rehearsal, bool showValues) const {
    const bool withValues = showValues || !rehearsal.model().traits.hidesValues;
    std::string text;
    for (const ResourceId id : rehearsal.plan.changes.ids())
        if (rehearsal.plan.changes[id].isPartOfTheChange())
            text += linesOfChange(style_, rehearsal, id, withValues);
    TextTable besides;
    for (const RowBesides& row : listRowsBesides(rehearsal.model(), withValues))
        besides.add({{row.title, TextInk::Bold}, {row.deed}, {row.detail, TextInk::Dim}});
    if (!besides.isEmpty())
        text += (text.empty() ? "" : "\n") + style_.table(besides);
    if (!text.empty())
        text += "\n";

    std::string summary = describeChanges(rehearsal);
    if (rehearsal.plan.rejected)
        summary += "; rejected";
    text += style_.line(summary, TextInk::Bold);
    if (const std::size_t skipped = rehearsal.loaded->skippedLines; skipped > 0)
        text += style_.line(fmt::format("Skipped: {} around the JSON.", counted(skipped, "line")), TextInk::Dim);
    if (!withValues)
        text += style_.line("Values are hidden; --show-values shows those that are not sensitive.", TextInk::Dim);
    return text;
}

} // namespace rehearse
