#include "app/paint/card_words.h"

#include "engine/base/text.h"
#include "engine/view/cards.h"

#include <QCoreApplication>

namespace rehearse {
namespace {

struct CardTexts {
    Q_DECLARE_TR_FUNCTIONS(CardPainter)
};

struct VerbForms {
    QString running;
    QString ended;
};

VerbForms formsOf(Verb verb) {
    switch (verb) {
    case Verb::Create:
        return {CardTexts::tr("creating"), CardTexts::tr("created")};
    case Verb::Update:
        return {CardTexts::tr("updating"), CardTexts::tr("updated")};
    case Verb::Destroy:
        return {CardTexts::tr("destroying"), CardTexts::tr("destroyed")};
    case Verb::Read:
        return {CardTexts::tr("reading"), CardTexts::tr("read")};
    case Verb::Attach:
        return {CardTexts::tr("attaching"), CardTexts::tr("attached")};
    case Verb::Refresh:
        return {CardTexts::tr("refreshing"), CardTexts::tr("refreshed")};
    case Verb::Add:
        return {CardTexts::tr("joining"), CardTexts::tr("joined")};
    case Verb::Remove:
        return {CardTexts::tr("leaving"), CardTexts::tr("has left")};
    }
    return {};
}

} // namespace

QString describeActivity(const Scene& scene, const Card& card, const CardStatus& status) {
    // What one unit does is not true of the others.
    if (card.isSummary() || card.showsUnits || scene.view().showsOperations)
        return {};
    const Progress& progress = status.progress[0];
    const bool isUnderWay = progress.state == State::Running || progress.state == State::Partway;
    const auto isInStep = [&](const Progress& other) { return other.state == progress.state; };
    if (!isUnderWay || progress.latest == none || !std::ranges::all_of(status.progress, isInStep))
        return {};
    const Operations& operations = scene.rehearsal().operations;
    const ResourceId resource = scene.view().nodes[card.nodes[0]].resource;
    if (operations.of(resource).size() < 2)
        return {};
    const VerbForms forms = formsOf(operations.list[progress.latest].verb);
    return progress.state == State::Running ? forms.running : forms.ended;
}

QString describeFoldProgress(const Fold& fold, const CardStatus& status) {
    const std::size_t changing = status.progress.size() - status.count(State::Unchanged);
    const std::size_t failed = status.count(State::Failed);
    const std::size_t skipped = status.count(State::Skipped);
    const std::size_t done = status.count(State::Done);
    if (changing == 0)
        return CardTexts::tr("unchanged");
    if (failed > 0)
        return CardTexts::tr("%1 failed").arg(shown(groupedDigits(failed)));
    if (skipped > 0)
        return CardTexts::tr("%1 skipped").arg(shown(groupedDigits(skipped)));
    if (done > 0 && done < changing)
        return CardTexts::tr("%1 done").arg(shown(groupedDigits(done)));
    return shown(describeRounds(fold));
}

Remark describeCapacity(const Scene& scene, const Capacity& pool) {
    if (!scene.seconds)
        return describeLoss(pool);
    return describeServing(pool, *scene.seconds);
}

} // namespace rehearse
