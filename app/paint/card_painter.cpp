#include "app/paint/card_painter.h"

#include "app/paint/card_words.h"
#include "app/paint/graph_painter.h"
#include "app/paint/symbols.h"
#include "app/paint/unit_painter.h"
#include "engine/base/text.h"
#include "engine/view/cards.h"
#include "engine/view/reasons.h"

#include <fmt/format.h>

namespace rehearse {
namespace {

// Of a card's badge and ring.
constexpr double cardOverhang = 14;

class CardPainter {
public:
    CardPainter(Surface& surface, const Scene& scene, CardId id, const Viewport& viewport)
        : surface_(surface), scene_(scene), theme_(*scene.theme), card_(scene.view().cards[id]), viewport_(viewport),
          rect_(viewport.place(scene.layout().cards[id])), status_(scene, id),
          captionSize_(viewport.legible(card::captionSize)), isTight_(captionSize_ > tightAbove),
          textInset_(isTight_ ? tightInset : card::textInset) {}

    bool standsOut() const { return status_.standsOut(); }

    void paintPatch() {
        QColor colour = theme_.of(card_.family);
        if (const Change* change = status_.leadingChange)
            colour = theme_.of(*change);
        if (showsState(scene_, status_.state))
            colour = status_.isGone ? theme_.border : colourOf(theme_, status_.state);
        double leastPixels = 0.6;
        double strength = 0.75 * status_.strength;
        if (standsOut()) {
            leastPixels = 4;
            strength = 1;
        }
        Stroke ring;
        if (status_.isSelected)
            ring = {theme_.text, 1.5 / viewport_.scale};
        const double lacking = std::max(0.0, leastPixels / viewport_.scale - rect_.height()) / 2;
        surface_.box(rect_.adjusted(0, -lacking, 0, lacking), 0, theme_.tint(colour, strength), ring);
    }

    void paint() {
        paintFrame();
        paintIcon();
        paintCaption();
        if (card_.isSummary())
            paintFold(*card_.fold);
        else if (card_.isStack())
            paintTitleOfFold(*card_.fold);
        else
            paintRows();
        if (!card_.reason.empty())
            paintReason();
        if (card_.showsUnits)
            paintUnitStrip();
        if (status_.error)
            paintBadge({fmt::format("{} error", nameOf(*status_.error)), Tone::Bad});
        else if (status_.pool)
            paintBadge(describeCapacity(scene_, *status_.pool));
    }

private:
    static constexpr double cornerRadius = 7.5;
    static constexpr double lineHeight = 20;
    /// Text that is enlarged beyond this gets the room of the icon.
    static constexpr int tightAbove = 12;
    static constexpr double tightInset = 22;

    struct Frame {
        QColor fill;
        Stroke outline;
    };

    QColor faded(const QColor& colour) const { return theme_.tint(colour, status_.strength); }
    /// Only a selection elsewhere fades text. A card that is merely quiet must still be read.
    QColor inkOf(const QColor& colour) const { return status_.strength <= 0.5 ? faded(colour) : colour; }

    const ViewNode& nodeOf(std::size_t row) const { return scene_.view().nodes[card_.nodes[row]]; }
    const Change& changeOf(std::size_t row) const { return scene_.rehearsal().changeOf(nodeOf(row).resource); }

    Presence presence() const {
        return card_.isSummary() ? Presence::Certain
                                 : scene_.rehearsal().model().resources[nodeOf(0).resource].presence;
    }

    /// Nothing for what is unchanged. In playback a create is not green until it is done.
    std::optional<QColor> colourOfAction() const {
        const Change* change = status_.leadingChange;
        if (!change || !change->isPartOfTheChange())
            return std::nullopt;
        if (scene_.seconds && change->action == Action::Create)
            return std::nullopt;
        return theme_.of(*change);
    }

    TextStyle captionStyleOf(OperationId operation) const {
        const Verb verb = scene_.rehearsal().operations.list[operation].verb;
        return {.size = captionSize_, .colour = faded(theme_.of(verb)), .bold = true};
    }

    Frame frameOfState() const {
        const QColor colour = colourOf(theme_, status_.state);
        const auto shade = [&](double share) { return faded(mix(theme_.card, colour, share)); };
        const Stroke loud{shade(1), 1.7};
        const Stroke quiet{shade(0.5), 1.1};
        if (status_.error)
            return {faded(mix(theme_.card, theme_.bad, 0.08)), {faded(theme_.bad), 1.7}};
        if (status_.isGone)
            return {theme_.ground, {faded(theme_.faint), 1.2, {4, 4}}};
        switch (status_.state) {
        case State::Unchanged:
        case State::Waiting:
            if (const std::optional<QColor> action = colourOfAction())
                return {faded(mix(theme_.card, *action, 0.1)), {faded(mix(theme_.card, *action, 0.8)), 1.2}};
            return {faded(theme_.card), {faded(mix(theme_.border, theme_.muted, 0.18)), 1}};
        case State::Failed:
            return {shade(0.12), loud};
        case State::Running:
            return {shade(0.05), loud};
        case State::Blocked:
            if (scene_.presentation->atFault.contains(nodeOf(0).resource))
                return {shade(0.05), loud};
            [[fallthrough]];
        case State::Skipped:
            return {shade(0.05), {quiet.colour, quiet.width, {5, 3}}};
        default:
            return {shade(0.05), quiet};
        }
    }

    void paintFrame() {
        Frame frame = frameOfState();
        if (presence() != Presence::Certain && presence() != Presence::ValueOnACycle)
            frame.outline.dashes = {5, 3};
        if (presence() == Presence::Unknown)
            frame.outline.colour = faded(theme_.caution);
        if (presence() == Presence::Absent)
            frame.fill = theme_.ground;
        double ringBelow = 3;
        if (card_.fold) {
            paintSheetsBehind(frame);
            ringBelow = 10;
        }
        if (status_.isSelected)
            surface_.box(rect_.adjusted(-3, -3, 3, ringBelow), 10, {}, {theme_.text, 1.6});
        surface_.box(rect_, cornerRadius, frame.fill, frame.outline);
    }

    void paintSheetsBehind(const Frame& frame) {
        for (const double depth : {2, 1}) {
            const QRectF sheet = rect_.adjusted(5 * depth, 0, -5 * depth, 3.5 * depth);
            surface_.box(sheet, cornerRadius, frame.fill, {frame.outline.colour, 1});
        }
    }

    /// In The change, a colour on what stays would pass for news.
    bool isOnlyContext() const {
        return scene_.presentation->viewOptions.changesOnly && status_.state == State::Unchanged && !colourOfAction();
    }

    void paintIcon() {
        const QPointF centre;
        const double inset = isTight_ ? 12 : 18;
        const double scale = isTight_ ? 0.75 : 1;
        surface_.push(rect_.topLeft() + QPointF(inset, card::height / 2), scale);
        if (status_.isGone)
            paintFamily(surface_, card_.family, centre, faded(theme_.border), theme_.ground);
        else if (card_.isSummary() && card_.family == Family::Neutral)
            paintFoldSign(surface_, centre, faded(theme_.muted));
        else if (isOnlyContext() || presence() == Presence::Absent)
            paintFamily(surface_, card_.family, centre, faded(theme_.faint), theme_.card);
        else
            paintFamily(surface_, card_.family, centre, faded(theme_.of(card_.family)), theme_.card);
        surface_.pop();
    }

    void paintUnitStrip() {
        constexpr double height = 9;
        const QRectF strip(rect_.left() + 10, rect_.bottom() - card::unitStripHeight, rect_.width() - 18, height);
        const double seconds = scene_.seconds.value_or(-1);
        paintUnits(surface_, theme_, strip, unitMarksAt(scene_.rehearsal(), nodeOf(0).resource, seconds));
    }

    void paintBadge(const Remark& remark) {
        const QString text = shown(remark.text);
        const TextStyle style = tagStyle(theme_, viewport_.legible(11));
        const double width = std::min(widthOf(text, style) + 16, rect_.width() + 24);
        const QRectF badge(rect_.center().x() - width / 2, rect_.top() - 13, width,
                           std::max(badgeHeight, style.size + 3.0));
        surface_.fill(badge, faded(theme_.of(remark.tone)), badgeHeight / 2);
        surface_.label(badge.adjusted(4, 0, -4, 0), text, style);
    }

    /// The glyph on the right and the activity on the left come first. The caption gets what they leave.
    void paintCaption() {
        QRectF line(rect_.left() + textInset_, rect_.top() + 6, rect_.width() - textInset_ - 9, 15);
        const bool isOperation = !card_.isSummary() && nodeOf(0).operation != none;
        const bool isResource = !card_.isSummary() && !isOperation;
        const QString activity = describeActivity(scene_, card_, status_);
        constexpr double widestGlyph = 28;
        const bool fitsBoth =
            !isTight_ && widthOf(activity, {.size = captionSize_, .bold = true}) + widestGlyph <= line.width();
        const bool hasRoomForGlyph = activity.isEmpty() || fitsBoth;
        const bool isUnknown = presence() == Presence::Unknown;
        if (isResource && hasRoomForGlyph && !changeOf(0).glyph().empty()) {
            const QColor colour = isUnknown ? theme_.caution : theme_.of(changeOf(0).action);
            const TextStyle style = glyphStyle(viewport_.legible(12), faded(colour), Qt::AlignRight);
            const double used = surface_.label(line, isUnknown ? "?" : shown(changeOf(0).glyph()), style);
            line.setRight(line.right() - 4 - used);
        }
        if (!activity.isEmpty()) {
            const double used = surface_.label(line, activity, captionStyleOf(status_.progress[0].latest));
            line.setLeft(line.left() + 6 + used);
        }
        TextStyle style{captionSize_, inkOf(theme_.muted)};
        if (isOperation)
            style = captionStyleOf(nodeOf(0).operation);
        const QString caption = shown(card_.caption);
        // Beside an activity a shortened caption would read as part of it.
        if (activity.isEmpty() || widthOf(caption, style) <= line.width())
            surface_.label(line, caption, style);
    }

    void paintReason() {
        const double bottom = rect_.bottom() - (card_.showsUnits ? card::unitStripHeight : 0);
        const QRectF line(rect_.left() + textInset_, bottom - card::reasonHeight - 6, rect_.width() - textInset_ - 6,
                          card::reasonHeight);
        QString text = shown(card_.reason);
        TextStyle style{captionSize_, inkOf(mix(theme_.of(changeOf(0)), theme_.text, 0.15))};
        if (presence() != Presence::Certain)
            style.colour = inkOf(presence() == Presence::Unknown ? theme_.caution : theme_.muted);
        if (const std::string_view error = loggedErrorOf(scene_.rehearsal(), nodeOf(0).resource); !error.empty()) {
            style.colour = inkOf(theme_.bad);
            if (scene_.showsValues)
                text = shown(error.substr(0, error.find('\n')));
        }
        surface_.label(line, text, style);
    }

    /// The mark of a state takes its room only once there is one.
    double roomAfterTitle() const {
        const bool mayHaveMark = scene_.seconds || status_.state != State::Waiting || losesData();
        return mayHaveMark || !isTight_ ? card::markerInset : 8;
    }

    bool losesData() const { return card_.fold ? card_.fold->losesData : !changeOf(0).dataLoss.empty(); }

    void paintRows() {
        for (std::size_t row = 0; row < card_.nodes.size(); ++row) {
            const Box& box = scene_.layout().nodes[card_.nodes[row]];
            if (box.meets(viewport_.visible))
                paintRow(row, box);
        }
    }

    void paintRow(std::size_t row, const Box& box) {
        const ViewNode& node = nodeOf(row);
        const Change& change = changeOf(row);
        const double width = box.width - textInset_ - roomAfterTitle();
        const QRectF line(box.x + textInset_, box.bottom() - 25, width, lineHeight);
        if (card_.nodes.size() > 1 && scene_.selection.holds(node)) {
            const QRectF highlight = line.adjusted(-4, 0, card::markerInset - 4, 0);
            surface_.fill(highlight, mix(theme_.card, theme_.accent, 0.16), 4);
        }
        const bool differsFromFirst = row > 0 && node.operation == none && change.glyph() != changeOf(0).glyph();
        if (differsFromFirst)
            paintRowGlyph({box.x + 4, line.top(), textInset_ - 8, lineHeight}, change);
        paintTitle(line, node.title, status_.progress[row].isGone);
        const bool losesData = !change.dataLoss.empty();
        paintProgress(line, status_.progress[row], losesData);
    }

    void paintRowGlyph(const QRectF& place, const Change& change) {
        QString glyph = "=";
        QColor colour = theme_.muted;
        if (change.isItem()) {
            glyph = shown(change.glyph());
            colour = theme_.of(change.action);
        }
        surface_.label(place, glyph, glyphStyle(captionSize_, faded(colour), Qt::AlignHCenter));
    }

    double shareDone() const {
        const std::size_t changing = status_.progress.size() - status_.count(State::Unchanged);
        const auto parts = static_cast<double>(std::max<std::size_t>(changing, 1));
        double done = 0;
        for (const Progress& progress : status_.progress)
            done += progress.fraction / parts;
        return done;
    }

    QRectF titleLine() const {
        const double width = rect_.width() - textInset_ - roomAfterTitle();
        return {rect_.left() + textInset_, rect_.top() + card::height - 25, width, lineHeight};
    }

    void paintTitleOfFold(const Fold& fold) {
        const QRectF line = titleLine();
        paintTitle(line, fold.group.title(), status_.isGone);
        paintProgress(line, {.state = status_.state, .fraction = shareDone(), .isGone = status_.isGone},
                      fold.losesData);
    }

    /// What is in it, and how far that has come.
    void paintFold(const Fold& fold) {
        paintTitleOfFold(fold);
        QRectF line = titleLine().translated(0, card::rowHeight);
        line.setRight(rect_.right() - 9);
        for (const auto& [kind, number] : fold.actions) {
            const auto& [action, glyph] = kind;
            const TextStyle style{.size = viewport_.legible(12), .colour = faded(theme_.of(action)), .bold = true};
            const double used = surface_.label(line, shown(glyph) + shown(groupedDigits(number)), style);
            line.setLeft(line.left() + 7 + used);
        }
        TextStyle style{captionSize_, inkOf(theme_.muted)};
        if (!fold.actions.empty())
            style.align = Qt::AlignRight;
        surface_.label(line, firstNarrowerThan(line.width(), {describeFoldProgress(fold, status_)}, style), style);
    }

    /// The longest form of the card's place that fits, or else the shortest.
    QString placeWithin(double room, const TextStyle& style) const {
        QString place;
        for (const std::string& form : shortFormsOf(card_.place)) {
            place = shown(form + "/");
            if (widthOf(place, style) <= room)
                break;
        }
        return place;
    }

    void paintTitle(QRectF line, const std::string& text, bool isGone) {
        const int size = viewport_.legible(card::titleSize);
        const bool isQuiet = isGone || status_.state == State::Unchanged;
        const TextStyle titleStyle{.size = size, .colour = inkOf(isQuiet ? theme_.muted : theme_.text), .bold = true};
        const QString title = shown(text);
        if (!card_.place.empty()) {
            const TextStyle placeStyle{size, inkOf(theme_.muted)};
            const double room = std::max(line.width() - widthOf(title, titleStyle), line.width() * 0.3);
            const QRectF rect(line.left(), line.top(), room, lineHeight);
            const double used = surface_.label(rect, placeWithin(room, placeStyle), placeStyle);
            line.setLeft(line.left() + used);
        }
        const double used = surface_.label(line, title, titleStyle);
        const QPointF middle(line.left(), line.center().y() + 0.5);
        if (isGone)
            surface_.line({middle, middle + QPointF(used, 0)}, {titleStyle.colour, 1.2});
    }

    /// A mark after the line, and a bar below it.
    void paintProgress(const QRectF& line, Progress progress, bool losesData) {
        const QPointF marker(rect_.right() - 16, line.center().y());
        const bool isFaint = status_.strength <= 0.5;
        // Its colour says that it moves or is imported, which "unchanged" would deny.
        const bool isOnlyRelisted = progress.state == State::Unchanged && colourOfAction();
        if (!isFaint && !isOnlyRelisted && showsState(scene_, progress.state))
            paintState(surface_, theme_, progress, marker);
        else if (losesData)
            paintWarningSign(surface_, marker, faded(theme_.bad), theme_.ground);
        const bool isUnderWay = progress.state == State::Running || progress.state == State::Partway;
        if (!isUnderWay || card_.showsUnits)
            return;
        constexpr double thickness = 2.5;
        const QRectF track(line.left(), line.bottom() - 1, line.width(), thickness);
        const QRectF done(track.topLeft(), QSizeF(track.width() * progress.fraction, thickness));
        surface_.fill(track, faded(theme_.border), thickness / 2);
        surface_.fill(done, faded(theme_.accent), thickness / 2);
    }

    Surface& surface_;
    const Scene& scene_;
    const Theme& theme_;
    const Card& card_;
    const Viewport& viewport_;
    QRectF rect_;
    CardStatus status_;
    int captionSize_;
    bool isTight_;
    double textInset_;
};

} // namespace

void paintCards(Surface& surface, const Scene& scene, const Viewport& viewport) {
    const Box area = viewport.visible.grown(cardOverhang);
    std::vector<CardPainter> onTop;
    for (const CardId card : scene.view().cards.ids()) {
        if (!scene.layout().cards[card].meets(area))
            continue;
        CardPainter painter(surface, scene, card, viewport);
        if (viewport.showsText())
            painter.paint();
        else if (painter.standsOut())
            onTop.push_back(std::move(painter));
        else
            painter.paintPatch();
    }
    for (CardPainter& painter : onTop)
        painter.paintPatch();
}

bool showsProgress(const Scene& scene, const Viewport& viewport) {
    if (!scene.seconds)
        return false;
    const Box area = viewport.visible.grown(cardOverhang);
    for (const CardId card : scene.view().cards.ids()) {
        if (!scene.layout().cards[card].meets(area))
            continue;
        const CardStatus status(scene, card);
        if (status.count(State::Running) > 0 || status.pool)
            return true;
    }
    return false;
}

} // namespace rehearse
