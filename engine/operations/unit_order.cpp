#include "engine/operations/draft.h"

namespace rehearse::building {

void orderUnits(Draft& draft) {
    const std::vector<Root>& units = draft.model.roots;
    std::map<std::string_view, std::size_t> indexOf;
    std::vector<NodeId> starts;
    std::vector<NodeId> ends;
    for (const Root& unit : units) {
        indexOf[unit.side] = starts.size();
        starts.push_back(draft.addGate());
        ends.push_back(draft.addGate());
        draft.wait(ends.back(), starts.back(), Rule::EarlierUnit);
    }
    for (std::size_t index = 0; index < units.size(); ++index)
        for (const std::size_t earlier : units[index].waitsFor)
            draft.wait(starts[index], ends[earlier], Rule::EarlierUnit);
    for (const OperationId id : draft.result.list.ids()) {
        Operation& operation = draft.result.list[id];
        operation.lane = indexOf.at(draft.model.resources[operation.resource].side);
        draft.wait(id, starts[operation.lane], Rule::EarlierUnit);
        draft.wait(ends[operation.lane], id, Rule::EarlierUnit);
    }
}

} // namespace rehearse::building
