#include "app/paint/legend.h"

#include "app/paint/graph_painter.h"
#include "app/paint/symbols.h"
#include "engine/base/text.h"

namespace rehearse {

Legend::Legend(const Scene& scene, bool withSymbols) : scene_(scene) {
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
        add({tr("left out: %1 that %2 from these")
                 .arg(shown(counted(scene.view().edgesLeftOut, "edge")),
                      scene.view().edgesLeftOut == 1 ? tr("follows") : tr("follow"))},
            0);
}

void Legend::add(Entry entry, double symbolWidth) {
    entry.left = width_;
    entry.symbolWidth = symbolWidth;
    width_ += symbolWidth + widthOf(entry.text, {12}) + 16;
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
    if (entries_.empty())
        return;
    surface.box({topLeft + QPointF(0.5, 0.5), size()}, 7, theme.card, {theme.border});
    for (const Entry& entry : entries_) {
        const QPointF start = topLeft + QPointF(entry.left, height / 2 + 0.5);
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

std::optional<EdgeKinds> Legend::kindAt(double x) const {
    std::optional<EdgeKinds> kinds;
    for (const Entry& entry : entries_)
        if (x >= entry.left - 8)
            kinds = entry.kinds;
    return kinds;
}

} // namespace rehearse
