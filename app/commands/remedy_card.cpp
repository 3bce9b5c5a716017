#include "app/commands/remedy_card.h"

#include "app/widgets/lists.h"
#include "app/widgets/widgets.h"
#include "engine/base/text.h"
#include "engine/editing/diff.h"
#include "engine/report/remedy_wording.h"

#include <QClipboard>
#include <QGuiApplication>

namespace rehearse {
namespace {

/// What the buttons act on. It holds what it needs, since a card may outlast the picture that it was made for.
class Offer {
    Q_DECLARE_TR_FUNCTIONS(RemedyCard)

public:
    Offer(Document& document, std::optional<Patch> patch, const Amendments& own, std::function<Amendments()> whole)
        : document_(document), input_(document.scene().presentation->study->input), patch_(std::move(patch)),
          commands_(commandsOf(*input_, own)), amendments_(std::move(whole)) {
        if (patch_)
            hunks_ = hunksOf(*input_, *patch_);
    }

    void addCode(QVBoxLayout& card) const {
        if (patch_ && hunks_.empty())
            card.addWidget(makeParagraph(tr("The source has this now. Save it, and make a new plan."), "strong"));
        if (hunks_.empty() && commands_.empty())
            return;
        auto* box = new QFrame;
        box->setProperty("role", "patchBox");
        auto* lines = makeLayout<QVBoxLayout>(box, {4, 5, 4, 6}, 0);
        addHunks(*lines);
        for (const std::string& command : firstFew(commands_, mostLines))
            lines->addWidget(makeParagraph("$ " + shown(command).replace(" -target", "\n  -target"), "patch"));
        card.addWidget(box);
    }

    QWidget* makeButtons(const QString& rehearse, const char* role) const {
        auto* rows = makeLayout<QVBoxLayout>(new QWidget, {0, 3, 0, 0}, 6);
        auto* row = makeLayout<QHBoxLayout>(nullptr, {}, 6);
        row->addWidget(makeButton(rehearse, role, [offer = *this] { offer.rehearse(); }));
        if (!hunks_.empty())
            row->addWidget(makeCopyButton(tr("Copy patch"), unifiedDiff(hunks_)));
        else if (!commands_.empty())
            row->addWidget(makeCopyButton(tr("Copy commands"), join(commands_, "\n") + "\n"));
        row->addStretch();
        rows->addLayout(row);
        if (!hunks_.empty() && findSourceFolder(*input_))
            rows->addWidget(makeButton(tr("Apply to the source"), "link", [offer = *this] { offer.applyToSource(); }));
        return rows->parentWidget();
    }

private:
    static constexpr std::size_t mostLines = 14;

    void addHunks(QVBoxLayout& lines) const {
        std::size_t count = 0;
        for (const Hunk& hunk : hunks_) {
            if (count < mostLines)
                lines.addWidget(makeLine(" " + shown(hunk.describePlace()), "code"));
            for (const Hunk::Line& line : hunk.changesInBrief())
                if (++count <= mostLines)
                    lines.addWidget(
                        makeParagraph(shown(line.shown()), "patch", line.sign == '+' ? Tone::Good : Tone::Bad));
        }
        if (count > mostLines)
            lines.addWidget(makeLabel(tr(" and %1 more").arg(shown(counted(count - mostLines, "line"))), "small"));
    }

    static QPushButton* makeCopyButton(const QString& title, const std::string& text) {
        QPushButton* button =
            makeButton(title, "", [text] { QGuiApplication::clipboard()->setText(QString::fromStdString(text)); });
        QObject::connect(button, &QPushButton::clicked, button, [button] { button->setText(tr("Copied")); });
        return button;
    }

    void rehearse() const { document_.rehearseRemedy(amendments_()); }

    void applyToSource() const {
        const PlacedPatch placed = place(*input_, *patch_);
        QUndoStack& steps = document_.undoStack();
        steps.beginMacro(tr("Apply the Remedy"));
        // A record is planned anew from its text, and then needs no pretending.
        if (!input_->model.given && document_.options().amendments)
            document_.changeOptions({}, [](ApplyOptions& options) { options.amendments.reset(); });
        document_.editBuffers().insert({}, placed.sources, placed.edits);
        steps.endMacro();
    }

    Document& document_;
    std::shared_ptr<const Loaded> input_;
    std::optional<Patch> patch_;
    std::vector<Hunk> hunks_;
    std::vector<std::string> commands_;
    std::function<Amendments()> amendments_;
};

} // namespace

QWidget* makeRemedyCard(Document& document, const Remedy& remedy) {
    const Presentation& presentation = *document.scene().presentation;
    const Tone tone = remedy.isRecommended ? Tone::Good : Tone::Neutral;
    auto* frame = new QFrame;
    frame->setObjectName("remedy");
    frame->setProperty("role", "note");
    setTone(frame, tone);
    auto* card = makeLayout<QVBoxLayout>(frame, {10, 9, 10, 9}, 4);
    if (remedy.isRecommended)
        card->addWidget(makeLabel(Offer::tr("RECOMMENDED"), "kind", Tone::Good));
    else
        card->addWidget(makeLabel(Offer::tr("POSSIBLE, NOT RECOMMENDED"), "kind", Tone::Caution));
    card->addWidget(makeParagraph(shown(remedy.title), "strong"));
    card->addWidget(makeParagraph(shown(remedy.summary), "small"));
    const Remark gain = describeGain(*presentation.study->input, remedy);
    card->addWidget(makeParagraph(shown(gain.text), "small", gain.tone));
    if (!remedy.costs.empty())
        card->addWidget(makeParagraph(Offer::tr("Cost: %1").arg(shown(join(remedy.costs, " "))), "small"));

    const Offer offer(document, remedy.patch, remedy.amendments,
                      [all = presentation.alternatives, &remedy] { return all->remedies.amendmentsUpTo(remedy); });
    offer.addCode(*card);
    card->addWidget(offer.makeButtons(Offer::tr("Rehearse it"), remedy.isRecommended ? "primary" : ""));
    return frame;
}

QWidget* makeButtonsForAllRemedies(Document& document) {
    const std::shared_ptr<const Alternatives> all = document.scene().presentation->alternatives;
    const Offer offer(document, all->remedies.patch(), all->remedies.amendments(),
                      [all] { return all->remedies.amendments(); });
    return offer.makeButtons(Offer::tr("Rehearse all"), "primary");
}

} // namespace rehearse
