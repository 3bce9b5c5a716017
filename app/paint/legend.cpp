#include "app/paint/legend.h"

#include "app/paint/graph_painter.h"
#include "app/paint/symbols.h"
#include "app/paint/unit_painter.h"
#include "engine/base/text.h"

namespace rehearse {
namespace {

constexpr int legendTextSize = 12;

QString legendTextOf(EdgeKinds kinds) {
    EdgeKinds both = EdgeKind::Implicit;
    both |= EdgeKind::Explicit;
    if (kinds == both)
        return Legend::tr("both");
    if (kinds == EdgeKind::Lucky)
        return Legend::tr("unstated, lucky");
    if (kinds == EdgeKind::Race)
        return Legend::tr("unstated, a race");
    if (kinds == EdgeKind::Sequence)
        return Legend::tr("lifecycle order");
    return shown(describeKinds(kinds));
}

QString legendTextOf(const Change& change) {
    if (change.action == Action::Replace && change.createFirst)
        return Legend::tr("replace, create first");
    return shown(nameOf(change.action));
}

bool hasFailureThatSpreads(const Presentation& presentation) {
    const Trace& trace = presentation.rehearsal().trace;
    return presentation.hasFailure && trace.count(Outcome::Applied) + 1 < trace.runs.size();
}

} // namespace

Legend::Legend(const Scene& scene, Explains explains, double room) : scene_(scene), room_(room) {
    if (explains.lines)
        addLines();
    if (explains.glyphs)
        addGlyphs();
    if (explains.states && !scene.rehearsal().trace.runs.empty())
        addStatesOfTheRun();
    addStatesAtRest();
    if (explains.states)
        addUnits();
    const std::size_t leftOut = scene.view().edgesLeftOut;
    const std::size_t back = scene.view().edgesBack;
    if (back > 0 && explains.lines)
        add({.text = tr("%1 left out, %2 running back").arg(shown(counted(leftOut + back, "edge"))).arg(back)});
    else if (leftOut > 0 && explains.lines)
        add({.text = tr("%1 left out").arg(shown(counted(leftOut, "indirect edge")))});
}

void Legend::add(Entry entry) {
    constexpr double gap = 16;
    const double width = entry.symbolWidth + widthOf(entry.text, {legendTextSize});
    if (next_.x() > 0 && next_.x() + width > room_)
        next_ = {0, next_.y() + rowHeight};
    entry.place = {next_, QSizeF(width, rowHeight)};
    next_.rx() += width + gap;
    width_ = std::max(width_, entry.place.right());
    entries_.push_back(std::move(entry));
}

void Legend::addLines() {
    constexpr double lineWidth = 34;
    for (const EdgeKinds kinds : scene_.view().kinds)
        add({.text = legendTextOf(kinds), .symbolWidth = lineWidth, .kinds = kinds});
    if (scene_.view().hasCycle)
        add({.text = tr("cycle"), .symbolWidth = lineWidth, .isRedLine = true});
    else if (hasFailureThatSpreads(*scene_.presentation))
        add({.text = tr("after a failure"), .symbolWidth = lineWidth, .isRedLine = true});
}

void Legend::addGlyphs() {
    if (scene_.view().showsOperations)
        return;
    std::map<std::string_view, const Change*> glyphs;
    for (const ViewNode& node : scene_.view().nodes) {
        const Change& change = scene_.rehearsal().changeOf(node.resource);
        if (node.card != none && change.action != Action::None)
            glyphs.emplace(change.glyph(), &change);
    }
    for (const auto& [glyph, change] : glyphs) {
        const double width = widthOf(shown(glyph), glyphStyle(legendTextSize, {}, Qt::AlignLeft));
        add({.text = legendTextOf(*change), .symbolWidth = width + 6, .change = change});
    }
}

void Legend::addState(State state) {
    add({.text = shown(nameOf(state)), .symbolWidth = 22, .progress = Progress{.state = state, .fraction = 0.6}});
}

void Legend::addStatesAtRest() {
    const Rehearsal& rehearsal = scene_.rehearsal();
    const bool isStopped = rehearsal.isPlanned() && rehearsal.trace.runs.empty() && hasErrors(rehearsal.diagnostics);
    if (isStopped || !rehearsal.graph().blocked.empty())
        addState(State::Blocked);
    const bool showsAll = !scene_.view().showsOperations && !scene_.presentation->viewOptions.changesOnly;
    if (showsAll && scene_.presentation->hasUnchanged)
        addState(State::Unchanged);
}

void Legend::addStatesOfTheRun() {
    const Rehearsal& rehearsal = scene_.rehearsal();
    const Trace& trace = rehearsal.trace;
    const auto goes = [](const Change& change) {
        return change.action == Action::Destroy || (change.action == Action::Replace && !change.createFirst);
    };
    const auto stays = [](const Change& change) { return change.action != Action::Destroy; };
    const bool showsOperations = scene_.view().showsOperations;

    addState(State::Running);
    if (showsOperations || std::ranges::any_of(rehearsal.plan.changes, stays))
        addState(State::Done);
    if (!showsOperations && std::ranges::any_of(rehearsal.plan.changes, goes))
        add({.text = tr("destroyed"), .symbolWidth = 22, .progress = Progress{.isGone = true}});
    if (trace.count(Outcome::Failed) > 0)
        addState(State::Failed);
    if (trace.count(Outcome::Skipped) > 0)
        addState(State::Skipped);
    if (trace.count(Outcome::RolledBack) > 0)
        addState(State::RolledBack);
}

void Legend::addUnits() {
    if (std::ranges::none_of(scene_.view().cards, &Card::showsUnits))
        return;
    const auto addUnit = [&](const QString& text, UnitMark mark) {
        add({.text = text, .symbolWidth = 20, .unit = mark});
    };
    addUnit(tr("old"), {.old = UnitMark::Old::Serving});
    addUnit(tr("going"), {.old = UnitMark::Old::Leaving});
    addUnit(tr("gone"), {});
    addUnit(tr("being made"), {.fresh = UnitMark::New::BeingMade, .made = 0.5});
    addUnit(tr("new"), {.fresh = UnitMark::New::Serving});
}

void Legend::paint(Surface& surface, QPointF topLeft) const {
    for (const Entry& entry : entries_)
        paintEntry(surface, entry, topLeft + entry.place.topLeft() + QPointF(0, rowHeight / 2 + 0.5));
}

void Legend::paintEntry(Surface& surface, const Entry& entry, QPointF start) const {
    constexpr QPointF toBaseline(0, 4.3);
    const Theme& theme = *scene_.theme;
    const bool isHidden = entry.kinds && scene_.hiddenKinds.contains(*entry.kinds);
    double strength = 1;
    TextStyle style{legendTextSize, theme.muted};
    if (isHidden) {
        strength = 0.25;
        style.colour = theme.faint;
    }
    if (entry.kinds || entry.isRedLine) {
        const EdgeKinds kinds = entry.kinds.value_or(EdgeKinds());
        for (const Stroke& stroke : strokesOf(theme, kinds, entry.isRedLine, strength, 1.8))
            surface.line({start, start + QPointF(27, 0)}, stroke);
    }
    if (entry.progress)
        paintState(surface, theme, *entry.progress, start + QPointF(8, 0));
    if (entry.unit)
        paintUnit(surface, theme, {start + QPointF(0, -4.5), QSizeF(15, 9)}, *entry.unit);
    if (entry.change) {
        const TextStyle glyph = glyphStyle(legendTextSize, theme.of(entry.change->action), Qt::AlignLeft);
        surface.text(start + toBaseline, shown(entry.change->glyph()), glyph);
    }
    const QPointF text = start + QPointF(entry.symbolWidth, 0);
    surface.text(text + toBaseline, entry.text, style);
    if (isHidden)
        surface.line({text, text + QPointF(widthOf(entry.text, style), 0)}, {theme.faint});
}

std::optional<EdgeKinds> Legend::kindAt(QPointF point) const {
    for (const Entry& entry : entries_)
        if (entry.place.adjusted(-8, 0, 8, 0).contains(point))
            return entry.kinds;
    return std::nullopt;
}

} // namespace rehearse
