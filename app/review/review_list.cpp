#include "app/review/review_list.h"

#include "app/commands/actions.h"
#include "app/document/exploring.h"
#include "app/review/entry_card.h"
#include "app/widgets/lists.h"
#include "app/widgets/widgets.h"
#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/report/review_wording.h"

#include "engine/view/the_change.h"
#include <QAction>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>
#include <QVBoxLayout>

namespace rehearse {

namespace {

constexpr std::size_t mostEntries = 40;
constexpr std::size_t mostHarmlessListed = 12;

QString labelOfGroup(std::span<const Finding> alike) {
    const QString kind = shown(titleOf(alike[0].kind)).toUpper();
    const std::string length = describeLength(alike);
    // The timeline gives a bound for it, which "unknown" would seem to deny.
    const bool isUnknown =
        alike[0].kind == FindingKind::Outage &&
        !std::ranges::all_of(alike, [](const Finding& finding) { return finding.seconds.has_value(); });
    return length.empty() || isUnknown ? kind : kind + "  ·  " + shown(length);
}

} // namespace

ReviewList::ReviewList(Document& document, const Actions& actions)
    : document_(document), actions_(actions), layout_(makeLayout<QVBoxLayout>(new QWidget, {10, 10, 10, 12}, 6)) {
    setObjectName("review");
    setAccessibleName(tr("Review"));
    layout_->parentWidget()->setObjectName("reviewEntries");
    setWidget(layout_->parentWidget());
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&document, &Document::opened, this, [this] { verticalScrollBar()->setValue(0); });
    connect(&document, &Document::presented, this, &ReviewList::rebuild);
    connect(&document, &Document::selectionChanged, this, &ReviewList::showSelection);
}

int ReviewList::heightWanted(int width, int most) const {
    const int whole = widget()->heightForWidth(width);
    if (entries_.empty() || whole <= most * 4 / 5)
        return std::min(whole, most);

    const int inside = width - layout_->contentsMargins().left() - layout_->contentsMargins().right() -
                       verticalScrollBar()->sizeHint().width();
    int bottom = layout_->contentsMargins().top();
    int wanted = most;
    for (int index = 0; index < layout_->count(); ++index) {
        const QLayoutItem* item = layout_->itemAt(index);
        bottom +=
            (item->hasHeightForWidth() ? item->heightForWidth(inside) : item->sizeHint().height()) + layout_->spacing();
        const bool isAnEntry = std::ranges::count(entries_, item->widget(), &Entry::card) > 0;
        if (isAnEntry && bottom <= most)
            wanted = bottom;
    }
    return wanted;
}

void ReviewList::chooseFirst() {
    if (!entries_.empty())
        entries_[0].card->click();
}

void ReviewList::rebuild() {
    if (document_.isOpen() && listed_.lock() == document_.scene().presentation->study)
        return;
    clearLayout(layout_);
    entries_.clear();
    listed_.reset();
    if (!document_.isOpen())
        return;
    listed_ = document_.scene().presentation->study;

    const Review& review = document_.scene().review();
    const Traits& traits = document_.scene().rehearsal().model().traits;
    if (review.obstacle != Obstacle::None)
        layout_->addWidget(makeParagraph(shown(describeObstacle(review.obstacle)), "muted"));
    if (const Remark aftermath = describeAftermath(review); !aftermath.text.empty())
        layout_->addWidget(makeParagraph(shown(aftermath.text), "small", aftermath.tone));
    addFindings();
    if (review.verdict == Verdict::Safe)
        layout_->addWidget(makeParagraph(shown(describeLimitOfSafe(traits)), "small"));
    addGaps();
    addHarmless();
    addMissingLinks();
    addUnchanged();
    layout_->addStretch();
    showSelection();
}

void ReviewList::addSection(const QString& title) {
    layout_->addWidget(makeLabel(title.toUpper(), "section"));
}

void ReviewList::addRest(std::size_t count, std::size_t shownCount) {
    if (count > shownCount)
        layout_->addWidget(makeLabel(tr("and %1 more").arg(shown(groupedDigits(count - shownCount))), "small"));
}

void ReviewList::addEntry(EntryCard* card, std::vector<ResourceId> resources, const std::string& pool) {
    connect(card, &QAbstractButton::clicked, this, [this, first = resources[0], pool] {
        if (has(document_.scene().presentation->pools, pool))
            document_.setPool(pool);
        revealResource(document_, first);
        showSelection();
    });
    layout_->addWidget(card);
    entries_.push_back({card, std::move(resources)});
}

void ReviewList::addFindings() {
    const Review& review = document_.scene().review();
    const Rehearsal& rehearsal = document_.scene().rehearsal();
    std::vector<BlockCount> blocks;
    for (const FindingGroup group : firstFew(review.groups, mostEntries)) {
        blocks.push_back({titleOf(rehearsal.model(), review.findingsOf(group))});
        for (const Finding& finding : review.findingsOf(group))
            blocks.back().instances.push_back(finding.resource);
    }
    blocks = withShortTitles(rehearsal.model(), std::move(blocks));

    for (std::size_t index = 0; index < blocks.size(); ++index) {
        const FindingGroup group = review.groups[index];
        const std::span<const Finding> alike = review.findingsOf(group);
        const Finding& first = alike[0];
        std::string pool;
        if (first.pool && *first.pool < rehearsal.operations.pools.size())
            pool = rehearsal.operations.pools[*first.pool].name;

        const QString title = shown(blocks[index].title);
        QString text = shown(describeBriefly(rehearsal.model(), first));
        // That a mere update does harm needs its reason, echo or not.
        if (first.rootCause && rehearsal.changeOf(first.resource).action == Action::Update)
            text = shown(describeFinding(first));
        addEntry(new EntryCard(labelOfGroup(alike), toneOf(first.kind), title, text), blocks[index].instances, pool);
    }
    addRest(review.groups.size(), mostEntries);
}

void ReviewList::addGaps() {
    const Review& review = document_.scene().review();
    const Model& model = document_.scene().rehearsal().model();
    const std::vector<GapGroup>& groups = document_.scene().presentation->gaps;
    for (const GapGroup& group : firstFew(groups, mostEntries)) {
        std::vector<ResourceId> resources;
        for (const std::size_t entry : group.entries)
            resources.push_back(review.notAssessed[entry].resource);
        const QString text = shown(describeGap(review.notAssessed[group.entries[0]].gap));
        addEntry(new EntryCard(tr("NOT ASSESSED"), Tone::Caution, shown(group.title), text), std::move(resources), {});
    }
    addRest(groups.size(), mostEntries);
    if (!groups.empty() && model.traits.hasProviderValues)
        layout_->addWidget(makeButton(tr("Add your own facts…"), "link", [this] { actions_.addFacts->trigger(); }));
}

void ReviewList::addHarmless() {
    const Rehearsal& rehearsal = document_.scene().rehearsal();
    const std::vector<BlockCount>& blocks = document_.scene().presentation->harmless;
    if (blocks.empty())
        return;
    addSection(tr("Harmless"));
    auto* list = makeLayout<QVBoxLayout>(nullptr, {}, 0);
    for (const BlockCount& block : firstFew(blocks, mostHarmlessListed)) {
        const QString text = shown(rehearsal.changeOf(block.first).glyph()) + "  " + shown(block.title);
        list->addWidget(makeButton(text, "link", [this, first = block.first] { revealResource(document_, first); }));
    }
    layout_->addLayout(list);
    addRest(blocks.size(), mostHarmlessListed);
}

void ReviewList::addMissingLinks() {
    const Rehearsal& rehearsal = document_.scene().rehearsal();
    if (!rehearsal.model().traits.takesCompanions || std::ranges::none_of(rehearsal.diagnostics, tellsOfAHole))
        return;
    layout_->addWidget(
        makeParagraph(tr("Links may be missing, so the real order may be longer."), "small", Tone::Caution));
    auto* row = makeLayout<QHBoxLayout>(nullptr, {}, 12);
    row->addWidget(makeButton(tr("Add the source folder…"), "link", [this] { actions_.addSource->trigger(); }));
    row->addWidget(makeButton(tr("Add the graph…"), "link", [this] { actions_.addGraph->trigger(); }), 1);
    layout_->addLayout(row);
}

void ReviewList::addUnchanged() {
    const std::string unchanged = describeWhatStays(document_.scene().rehearsal());
    if (!unchanged.empty())
        layout_->addWidget(makeButton(shown(unchanged), "link", [this] { showEverything(document_); }));
}

void ReviewList::showSelection() {
    for (const Entry& entry : entries_)
        entry.card->setChecked(has(entry.resources, document_.scene().selection.resource));
}

} // namespace rehearse
