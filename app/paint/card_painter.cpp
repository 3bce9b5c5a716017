#include "app/paint/card_painter.h"

#include "app/paint/graph_painter.h"
#include "app/paint/symbols.h"
#include "engine/base/containers.h"

#include <QCoreApplication>

namespace rehearse {
namespace {

// Below this, text is specks and only slows painting.
constexpr double smallestScaleWithText = 0.3;

QRectF toQt(const Box& box) {
    return {box.x, box.y, box.width, box.height};
}

class CardPainter {
    Q_DECLARE_TR_FUNCTIONS(CardPainter)

public:
    CardPainter(Surface& surface, const Scene& scene, NodeId id)
        : surface_(surface), scene_(scene), theme_(*scene.theme), card_(scene.view().cards[id]),
          rect_(toQt(scene.layout().cards[id])) {
        for (const NodeId node : card_.nodes) {
            progress_.push_back(progressOf(scene, node));
            selected_ = selected_ || scene.selection.holds(scene.view().nodes[node]);
        }
        const bool outsideCone =
            scene.cone && std::ranges::none_of(card_.nodes, [&](NodeId node) { return scene.cone->holds(node); });
        for (const NodeId node : card_.nodes)
            if (const std::size_t* pool = lookUp(scene.presentation->poolShownOn, scene.view().nodes[node].resource);
                pool && !scene.view().showsOperations)
                pool_ = &scene.rehearsal().pools[*pool];
        const bool resting = !pool_ && (all(State::Unchanged) || (scene.seconds && all(State::Waiting)));
        strength_ = outsideCone             ? (theme_.isDark ? 0.42 : 0.32)
                    : resting && !selected_ ? (all(State::Waiting) ? 0.8 : 0.66)
                                            : 1;
    }

    void paintPlain() {
        const State state = leadingState();
        const bool tellsOfState = scene_.seconds || state == State::Blocked || state == State::Unchanged;
        const QColor colour = tellsOfState ? colourOf(theme_, state) : theme_.of(card_.family);
        surface_.box(rect_, 0, theme_.tint(colour, 0.75 * strength_), selected_ ? Stroke{theme_.text, 8} : Stroke());
    }

    void paint(const Box& visible) {
        paintFrame();
        paintFamily(surface_, card_.family, rect_.topLeft() + QPointF(18, card::height / 2),
                    faded(theme_.of(card_.family)), theme_.card);
        paintCaption();
        for (std::size_t row = 0; row < card_.nodes.size(); ++row)
            if (scene_.layout().nodes[card_.nodes[row]].meets(visible))
                paintRow(row);
        if (pool_)
            paintCapacityBadge();
    }

private:
    bool all(State state) const {
        return std::ranges::all_of(progress_, [&](Progress progress) { return progress.state == state; });
    }
    QColor faded(const QColor& colour) const { return theme_.tint(colour, strength_); }
    const Change& changeOf(std::size_t row) const {
        return scene_.rehearsal().changeOf(scene_.view().nodes[card_.nodes[row]].resource);
    }

    State leadingState() const {
        for (const State state : {State::Failed, State::Blocked, State::Running, State::Partway, State::Skipped,
                                  State::RolledBack, State::Waiting, State::Done})
            if (std::ranges::find(progress_, state, &Progress::state) != progress_.end())
                return state;
        return State::Unchanged;
    }

    bool isAtFault() const {
        const NodeId resource = scene_.view().nodes[card_.nodes[0]].resource;
        return has(scene_.rehearsal().plan.protectedResources, resource) ||
               std::ranges::any_of(scene_.rehearsal().graph().cycles,
                                   [&](const auto& cycle) { return has(cycle, resource); });
    }

    void paintFrame() {
        const State state = leadingState();
        const QColor colour = colourOf(theme_, state);
        Stroke outline{faded(mix(theme_.border, theme_.muted, 0.18)), 1};
        QColor fill = faded(theme_.card);
        if (state != State::Waiting && state != State::Unchanged) {
            const bool loud =
                state == State::Running || state == State::Failed || (state == State::Blocked && isAtFault());
            outline = {faded(mix(theme_.card, colour, loud ? 1 : 0.5)), loud ? 1.7 : 1.1};
            fill = faded(mix(theme_.card, colour, state == State::Failed ? 0.12 : 0.05));
            if (state == State::Skipped || (state == State::Blocked && !loud))
                outline.dashes = {5, 3};
        }
        if (selected_)
            surface_.box(rect_.adjusted(-3, -3, 3, 3), 10, {}, {theme_.text, 1.6});
        surface_.box(rect_, 7.5, fill, outline);
    }

    /// Before the apply, what the pool will lose; during it, how many serve.
    void paintCapacityBadge() {
        Remark remark = describeLoss(*pool_);
        if (scene_.seconds) {
            const int serving = pool_->at(*scene_.seconds).serving;
            remark = {tr("%1 of %2 serving").arg(serving).arg(pool_->full).toStdString(), serving == 0 ? Tone::Bad
                                                                                          : serving < pool_->full
                                                                                              ? Tone::Caution
                                                                                              : Tone::Good};
        }
        const TextStyle style{11, theme_.ground, true, Qt::AlignHCenter};
        const double width = std::min(widthOf(shown(remark.text), style) + 16, rect_.width() + 24);
        const QRectF badge(rect_.center().x() - width / 2, rect_.top() - 12, width, 17);
        surface_.fill(badge, faded(theme_.of(remark.tone)), 8.5);
        surface_.label(badge.adjusted(4, 0, -4, 0), shown(remark.text), style);
    }

    /// What a replacement is doing, since its state alone does not tell whether the thing exists just now.
    QString activity() const {
        const Progress progress = progress_[0];
        if (scene_.view().showsOperations || progress.latest == noNode ||
            (progress.state != State::Running && progress.state != State::Partway) ||
            scene_.rehearsal().operations.ofResource.next(scene_.view().nodes[card_.nodes[0]].resource).size() < 2)
            return {};
        const QString running[] = {tr("creating"),  tr("updating"),   tr("destroying"), tr("reading"),
                                   tr("attaching"), tr("refreshing"), tr("joining"),    tr("leaving")};
        const QString ended[] = {tr("created"),  tr("updated"),   tr("destroyed"), tr("read"),
                                 tr("attached"), tr("refreshed"), tr("joined"),    tr("left the pool")};
        return (progress.state == State::Running
                    ? running
                    : ended)[static_cast<std::size_t>(scene_.rehearsal().operations.list[progress.latest].verb)];
    }

    void paintCaption() {
        QRectF line(rect_.left() + card::textInset, rect_.top() + 6, rect_.width() - card::textInset - 9, 15);
        const int size = static_cast<int>(card::captionSize);
        const OperationId operation = scene_.view().nodes[card_.nodes[0]].operation;
        if (operation == noNode && !changeOf(0).glyph().empty())
            line.setRight(line.right() - 4 -
                          surface_.label(line, shown(changeOf(0).glyph()),
                                         {12, faded(theme_.of(changeOf(0).action)), true, Qt::AlignRight, true}));
        if (const QString doing = activity(); !doing.isEmpty())
            line.setLeft(
                line.left() + 6 +
                surface_.label(
                    line, doing,
                    {size, faded(theme_.of(scene_.rehearsal().operations.list[progress_[0].latest].verb)), true}));
        if (line.width() > 44 || activity().isEmpty())
            surface_.label(line, shown(card_.caption),
                           {size,
                            faded(operation == noNode ? theme_.muted
                                                      : theme_.of(scene_.rehearsal().operations.list[operation].verb)),
                            operation != noNode});
    }

    void paintRow(std::size_t row) {
        const ViewNode& node = scene_.view().nodes[card_.nodes[row]];
        const Box& box = scene_.layout().nodes[card_.nodes[row]];
        const Progress progress = progress_[row];
        QRectF line(box.x + card::textInset, box.bottom() - 25, box.width - card::textInset - card::markerInset, 20);
        if (card_.nodes.size() > 1 && scene_.selection.holds(node))
            surface_.fill(line.adjusted(-4, 0, card::markerInset - 4, 0), mix(theme_.card, theme_.accent, 0.16), 4);
        if (row > 0 && node.operation == noNode && changeOf(row).glyph() != changeOf(0).glyph())
            surface_.label({box.x + 4, line.top(), card::textInset - 8, 20},
                           changeOf(row).isItem() ? shown(changeOf(row).glyph()) : "=",
                           {11, faded(changeOf(row).isItem() ? theme_.of(changeOf(row).action) : theme_.muted), true,
                            Qt::AlignHCenter, true});

        const TextStyle title{static_cast<int>(card::titleSize), faded(theme_.text), true};
        const QString name = shown(node.title);
        const double roomForPlace = std::max(line.width() - widthOf(name, title), line.width() * 0.3);
        QRectF rest = line;
        QString place = shown(card_.place + "/");
        if (widthOf(place, {title.size}) > roomForPlace) // The outermost module says more than the middle of the path.
            place = place.section('/', 0, 0) + (place.count('/') > 1 ? "/…/" : "/");
        if (!card_.place.empty())
            rest.setLeft(line.left() + surface_.label({line.left(), line.top(), roomForPlace, 20}, place,
                                                      {title.size, faded(theme_.muted)}));
        surface_.label(rest, name, title);

        const QPointF marker(box.right() - 16, line.center().y());
        if (strength_ > 0.5 &&
            (scene_.seconds || progress.state == State::Blocked || progress.state == State::Unchanged))
            paintState(surface_, theme_, progress, marker);
        else if (!changeOf(row).dataLoss.empty())
            paintWarningSign(surface_, marker, faded(theme_.bad), theme_.ground);
        if (progress.state == State::Running || progress.state == State::Partway) {
            const QRectF track(line.left(), line.bottom() - 1, line.width(), 2.5);
            surface_.fill(track, faded(theme_.border), 1.25);
            surface_.fill({track.topLeft(), QSizeF(track.width() * progress.fraction, track.height())},
                          faded(theme_.accent), 1.25);
        }
    }

    Surface& surface_;
    const Scene& scene_;
    const Theme& theme_;
    const Card& card_;
    QRectF rect_;
    std::vector<Progress> progress_;
    const Capacity* pool_ = nullptr;
    bool selected_ = false;
    double strength_ = 1;
};

} // namespace

void paintCard(Surface& surface, const Scene& scene, NodeId card, const Box& visible, double scale) {
    CardPainter painter(surface, scene, card);
    scale < smallestScaleWithText ? painter.paintPlain() : painter.paint(visible);
}

} // namespace rehearse
