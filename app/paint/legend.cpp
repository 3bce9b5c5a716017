#include "app/paint/legend.h"

#include "app/paint/graph_painter.h"
#include "app/paint/symbols.h"
#include "engine/base/text.h"

namespace rehearse {

Legend::Legend(const Scene& scene, bool withSymbols, double room) : scene_(scene), room_(room) {
    for (const EdgeKinds kinds : scene.view().kinds) {
        EdgeKinds both = EdgeKind::Implicit;
        both |= EdgeKind::Explicit;
        add({kinds == both                 ? tr("both")
             : kinds == EdgeKind::Lucky    ? tr("unstated, lucky")
             : kinds == EdgeKind::Race     ? tr("unstated, a race")
             : kinds == EdgeKind::Sequence ? tr("lifecycle order")
                                           : shown(describeKinds(kinds)),
             kinds},
            34);
    }
    if (scene.view().hasCycle)
        add({tr("cycle"), {}, true}, 34);
    else if (scene.rehearsal().trace.count(Outcome::Failed) > 0 &&
             scene.rehearsal().trace.count(Outcome::Applied) + 1 < scene.rehearsal().trace.runs.size())
        add({tr("after a failure"), {}, true}, 34);
    if (withSymbols)
        addSymbols();
    if (scene.view().edgesLeftOut > 0)
        add({tr("%1 left out").arg(shown(counted(scene.view().edgesLeftOut, "indirect edge")))}, 0);
}

void Legend::add(Entry entry, double symbolWidth) {
    const double width = symbolWidth + widthOf(entry.text, {12});
    if (next_.x() > 0 && next_.x() + width > room_)
        next_ = {0, next_.y() + rowHeight};
    entry.place = {next_, QSizeF(width, rowHeight)};
    entry.symbolWidth = symbolWidth;
    next_.rx() += width + 16;
    width_ = std::max(width_, entry.place.right());
    entries_.push_back(std::move(entry));
}

void Legend::addSymbols() {
    std::map<std::string_view, const Change*> glyphs;
    std::set<State> states;
    for (NodeId node = 0; node < scene_.view().nodes.size(); ++node) {
        if (scene_.view().nodes[node].card == noNode)
            continue;
        const Change& change = scene_.rehearsal().changeOf(scene_.view().nodes[node].resource);
        if (change.action != Action::None && !scene_.view().showsOperations)
            glyphs.emplace(change.glyph(), &change);
        if (const State state = progressOf(scene_, node).state;
            scene_.seconds || state == State::Blocked || state == State::Unchanged)
            states.insert(state == State::Partway ? State::Running : state);
    }
    for (const auto& [glyph, change] : glyphs)
        add({.text = change->action == Action::Replace && change->createFirst ? tr("replace, create first")
                                                                              : shown(nameOf(change->action)),
             .change = change},
            widthOf(shown(glyph), {12, {}, true, Qt::AlignLeft, true}) + 6);
    for (const State state : states)
        add({.text = shown(nameOf(state)), .state = state}, 22);
}

void Legend::paint(Surface& surface, QPointF topLeft) const {
    const Theme& theme = *scene_.theme;

    for (const Entry& entry : entries_) {
        const QPointF start = topLeft + entry.place.topLeft() + QPointF(0, rowHeight / 2 + 0.5);
        const bool hidden = entry.kinds && scene_.hiddenKinds.contains(*entry.kinds);
        if (entry.kinds || entry.isCycle)
            for (const Stroke& stroke :
                 strokesOf(theme, entry.kinds.value_or(EdgeKinds()), entry.isCycle, hidden ? 0.25 : 1, 1.8))
                surface.line({start, start + QPointF(27, 0)}, stroke);
        if (entry.state)
            paintState(surface, theme, {*entry.state, 0.6}, start + QPointF(8, 0));
        if (entry.change)
            surface.text(start + QPointF(0, 4.3), shown(entry.change->glyph()),
                         {12, theme.of(entry.change->action), true, Qt::AlignLeft, true});
        const QPointF text = start + QPointF(entry.symbolWidth, 0);
        surface.text(text + QPointF(0, 4.3), entry.text, {12, hidden ? theme.faint : theme.muted});
        if (hidden)
            surface.line({text, text + QPointF(widthOf(entry.text, {12}), 0)}, {theme.faint});
    }
}

std::optional<EdgeKinds> Legend::kindAt(QPointF point) const {
    for (const Entry& entry : entries_)
        if (entry.place.adjusted(-8, 0, 8, 0).contains(point))
            return entry.kinds;
    return std::nullopt;
}

} // namespace rehearse
