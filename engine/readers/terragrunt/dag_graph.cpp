#include "engine/readers/terragrunt/dag_graph.h"
#include "engine/base/text.h"
#include <re2/re2.h>

namespace rehearse::terragrunt {

bool isDagGraph(std::string_view text) {
    static const RE2 unit(R"("[^"]*" (?:\[color=red\])?;)");
    static const RE2 link(R"("[^"]*" -> "[^"]*";)");
    const std::vector<std::string_view> lines = split(trimmed(text), '\n');
    if (lines.size() < 2 || trimmed(lines.front()) != "digraph {" || trimmed(lines.back()) != "}")
        return false;
    bool namesAUnit = false;
    for (std::size_t i = 1; i + 1 < lines.size(); ++i) {
        const std::string line(trimmed(lines[i]));
        if (RE2::FullMatch(line, unit))
            namesAUnit = true;
        else if (!line.empty() && !RE2::FullMatch(line, link))
            return false;
    }
    return namesAUnit;
}

Model modelOfDagGraph(const DotGraph& dot) {
    Model model{.traits = {.schedule = Schedule::Eager, .addressesHoldModules = false, .tool = "Terragrunt"}};
    for (const std::string& name : dot.names)
        model.resources.push_back(
            {.address = name, .type = "unit", .name = name, .block = name, .after = Declaration()});
    const OriginId origin = model.addOrigin(std::string(originInDagGraph));
    for (const Arc arc : dot.arcs)
        model.links.push_back({arc.from, arc.to, EdgeKind::Recorded, origin});
    model.assumptions.emplace_back("A graph of units does not tell what is in them, so each is one thing to create.");
    return model;
}

} // namespace rehearse::terragrunt
