#include "engine/share/explanations.h"

#include "engine/base/text.h"
#include "engine/report/change_wording.h"
#include "engine/report/review_wording.h"
#include "engine/share/html.h"
#include "engine/view/progress.h"

#include "engine/view/field_diff.h"
#include <fmt/format.h>

namespace rehearse {
namespace {

constexpr std::size_t mostInSection = 8;

/// The first few vertices that a node waits for. Opening a hub whole for each of its many users would take n times m.
void collectNeeds(const EdgeIndex& edges, NodeId node, std::vector<NodeId>& needs) {
    std::vector<std::span<const Neighbour>> open{edges.entriesOf(node)};
    while (!open.empty() && needs.size() <= mostInSection) {
        if (open.back().empty()) {
            open.pop_back();
            continue;
        }
        const NodeId next = open.back().front().node;
        open.back() = open.back().subspan(1);
        if (next >= edges.vertexCount())
            open.emplace_back(edges.entriesOf(next));
        else if (std::ranges::find(needs, next) == needs.end())
            needs.push_back(next);
    }
}

class ResourceExplainer {
public:
    ResourceExplainer(const Sharing& sharing, const View& view)
        : sharing_(sharing), rehearsal_(sharing.rehearsal), model_(rehearsal_.model()), view_(view),
          all_(model_.resourceCount()) {}

    std::vector<Explanation> run() {
        placeOnCards();
        for (const ResourceId id : model_.resources.ids())
            addHeading(id);
        for (const Finding& finding : sharing_.review.findings)
            addFinding(finding);
        for (const NotAssessed& gap : sharing_.review.notAssessed) {
            add(gap.resource, "caution", "Not assessed");
            add(gap.resource, "plain", describeGap(gap.gap));
        }
        for (const ResourceId id : model_.resources.ids()) {
            addFields(id);
            addOperations(id);
            addNeeds(id);
        }
        return std::move(all_);
    }

private:
    void add(ResourceId id, std::string_view role, std::string text, std::optional<std::size_t> link = {}) {
        all_[id].lines.push_back({role, std::move(text), link});
    }

    void placeOnCards() {
        for (const ViewNode& node : view_.nodes)
            if (all_[node.resource].card == none)
                all_[node.resource].card = node.card;
    }

    void addHeading(ResourceId id) {
        const Change& change = rehearsal_.changeOf(id);
        add(id, "title", model_.nameOf(id));
        std::vector<std::string> facts;
        if (rehearsal_.isPlanned() && sharing_.review.obstacle != Obstacle::NoChange)
            facts.emplace_back(change.isPartOfTheChange() ? change.deed() : "unchanged");
        if (const int round = firstRoundOf(rehearsal_, id); round >= 0)
            facts.push_back(fmt::format("starts in round {}", round));
        if (all_[id].card == none)
            facts.emplace_back("not in the picture");
        add(id, "muted", join(facts, " · "));
        if (const std::string cause = describeCause(rehearsal_, id); !cause.empty())
            add(id, "plain", cause + ".");
    }

    void addFinding(const Finding& finding) {
        std::string title = fmt::format("Finding: {}", titleOf(finding.kind));
        if (const std::string length = describeLength({&finding, 1}); !length.empty())
            title += ", " + length;
        add(finding.resource, html::classOf(toneOf(finding.kind)), title);
        add(finding.resource, "plain", describeFinding(finding));
        if (finding.rootCause)
            add(finding.resource, "name", describeBlame(model_, finding), finding.rootCause->resource);
    }

    void addFields(ResourceId id) {
        if (!rehearsal_.changeOf(id).differs() || !model_.traits.tellsWhatDiffers)
            return;
        const std::vector<FieldDiff> fields = diffOf(rehearsal_, id).fields;
        if (!fields.empty())
            add(id, "section", "What changes");
        for (const FieldDiff& field : std::span(fields).first(std::min(fields.size(), mostInSection))) {
            add(id, "code", field.name);
            if (sharing_.showsValues)
                addValues(id, field);
        }
        addMore(id, fields.size());
    }

    void addValues(ResourceId id, const FieldDiff& field) {
        for (const DiffLine& line : std::span(field.lines).first(std::min(field.lines.size(), mostInSection))) {
            if (line.kind == DiffLine::Kind::Removed)
                add(id, "code bad", "- " + shortened(line.text));
            else if (line.kind == DiffLine::Kind::Added)
                add(id, "code good", "+ " + shortened(line.text));
            else
                add(id, "muted", shortened(line.text));
        }
        addMore(id, field.lines.size());
    }

    void addMore(ResourceId id, std::size_t count) {
        if (count > mostInSection)
            add(id, "muted", fmt::format("and {} more", groupedDigits(count - mostInSection)));
    }

    void addOperations(ResourceId id) {
        const std::span<const OperationId> own = rehearsal_.operations.of(id);
        if (own.empty() || rehearsal_.trace.runs.empty())
            return;
        add(id, "section", "Operations");
        for (const OperationId operation : own.first(std::min(own.size(), mostInSection))) {
            const Run& run = rehearsal_.trace.runs[operation];
            std::string line(nameOf(rehearsal_.operations.list[operation].verb));
            if (run.outcome != Outcome::Applied)
                line += fmt::format(", {}", nameOf(run.outcome));
            if (run.ran())
                line += fmt::format(": {}, at {}", formatDuration(run.end - run.start), formatDuration(run.start));
            add(id, "plain", line);
        }
        addMore(id, own.size());
    }

    void addNeeds(ResourceId id) {
        std::vector<NodeId> needs;
        collectNeeds(rehearsal_.graph().edges, id, needs);
        if (needs.empty())
            return;
        add(id, "section", "Depends on");
        for (const NodeId need : std::span(needs).first(std::min(needs.size(), mostInSection)))
            add(id, "name", model_.nameOf(need), need);
        if (needs.size() > mostInSection)
            add(id, "muted", "and more");
    }

    const Sharing& sharing_;
    const Rehearsal& rehearsal_;
    const Model& model_;
    const View& view_;
    std::vector<Explanation> all_;
};

} // namespace

std::vector<Explanation> explainResources(const Sharing& sharing, const View& view) {
    return ResourceExplainer(sharing, view).run();
}

} // namespace rehearse
