#include "app/paint/card_status.h"

#include "app/paint/graph_painter.h"
#include "engine/base/containers.h"
#include "engine/view/cards.h"

namespace rehearse {
namespace {

State leadingStateOf(const CardStatus& status) {
    constexpr State byUrgency[] = {State::Failed,  State::Blocked, State::Running,
                                   State::Partway, State::Skipped, State::RolledBack};
    for (const State state : byUrgency)
        if (status.count(state) > 0)
            return state;
    const bool someWait = status.count(State::Waiting) > 0;
    const bool someAreDone = status.count(State::Done) > 0;
    if (someWait && someAreDone)
        return State::Partway;
    if (someWait)
        return State::Waiting;
    if (someAreDone)
        return State::Done;
    return State::Unchanged;
}

const Capacity* worstPoolOn(const Scene& scene, const Card& card) {
    if (scene.view().showsOperations)
        return nullptr;
    const std::vector<Capacity>& worstFirst = scene.rehearsal().pools;
    std::optional<std::size_t> worst;
    for (const NodeId node : card.nodes) {
        const std::size_t* pool = lookUp(scene.presentation->poolShownOn, scene.view().nodes[node].resource);
        if (!pool)
            continue;
        // Before the apply its one badge is for the worst, and that is the loss of its data.
        if (!scene.seconds && !scene.rehearsal().changeOf(scene.view().nodes[node].resource).dataLoss.empty())
            continue;
        // A fold tells only of a loss, since it may hold many pools.
        if (card.fold && !worstFirst[*pool].losesCapacity())
            continue;
        if (!worst || *pool < *worst)
            worst = *pool;
    }
    if (!worst)
        return nullptr;
    return &worstFirst[*worst];
}

double strengthOf(const Scene& scene, CardId id, const CardStatus& status) {
    const bool isOutsideCone = scene.cone && !scene.cone->holds(id);
    const Change* change = status.leadingChange;
    const bool isAtWork = status.state == State::Running || status.state == State::Partway;
    // What is replaced is what the picture is about, whatever is selected.
    const bool isReplaced = change && change->action == Action::Replace;
    if (isOutsideCone && !isAtWork && !isReplaced)
        return scene.theme->isDark ? 0.42 : 0.32;
    if (status.pool || status.isSelected || status.error)
        return 1;
    const std::size_t all = status.progress.size();
    if (scene.seconds && status.count(State::Waiting) == all)
        return 0.8;
    if (status.count(State::Unchanged) == all && !(change && change->isPartOfTheChange()))
        return 0.66;
    return 1;
}

} // namespace

CardStatus::CardStatus(const Scene& scene, CardId id) {
    const Card& card = scene.view().cards[id];
    progress.reserve(card.nodes.size());
    for (const NodeId node : card.nodes)
        progress.push_back(progressOf(scene, node));
    state = leadingStateOf(*this);
    leadingChange = leadingChangeOf(scene.rehearsal(), scene.view(), card);
    pool = worstPoolOn(scene, card);
    isGone = std::ranges::all_of(progress, &Progress::isGone);
    for (const NodeId node : card.nodes)
        if (const Stage* stage = lookUp(scene.presentation->errorOn, scene.view().nodes[node].resource))
            error = *stage;
    const bool isChosen = scene.cone && scene.cone->chosen[id];
    const std::string& group = scene.selection.group;
    const bool isPartOfOpenGroup = !group.empty() && (!card.fold || card.fold->group.key != group);
    isSelected = isChosen && !isPartOfOpenGroup;
    strength = strengthOf(scene, id, *this);
}

std::size_t CardStatus::count(State wanted) const {
    return static_cast<std::size_t>(std::ranges::count(progress, wanted, &Progress::state));
}

} // namespace rehearse
