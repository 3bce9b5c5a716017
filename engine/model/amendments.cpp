#include "engine/model/amendments.h"

#include "engine/base/containers.h"

namespace rehearse {

void Amendments::add(const Amendments& more) {
    append(moves, more.moves);
    append(newKeys, more.newKeys);
    append(createdFirst, more.createdFirst);
    append(generatedNames, more.generatedNames);
    append(forgotten, more.forgotten);
    append(settings, more.settings);
    append(earlierSettings, more.earlierSettings);
    append(addedLinks, more.addedLinks);
    append(removedLinks, more.removedLinks);
    if (more.parallelism)
        parallelism = more.parallelism;
    append(firstApply, more.firstApply);
    turns.resize(std::max(turns.size(), more.turns.size()));
    for (std::size_t turn = 0; turn < more.turns.size(); ++turn)
        append(turns[turn], more.turns[turn]);
}

std::vector<Amendments::Targets> Amendments::targetedApplies() const {
    std::vector<Targets> applies;
    if (!firstApply.empty())
        applies.push_back(firstApply);
    append(applies, turns);
    for (Targets& targets : applies)
        sortUnique(targets);
    return applies;
}

} // namespace rehearse
