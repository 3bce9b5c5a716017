#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/platform/table.h"
#include "engine/readers/puppet/catalog.h"
#include <fmt/format.h>
#include <map>
#include <set>

namespace rehearse::puppet {
namespace {

/// A row of resources/data/puppet_types.tsv, for one of its types.
struct AutomaticRule {
    std::string rule{};
    std::string target{};
    std::vector<std::string> parameters{};
};

const std::vector<AutomaticRule>& rulesOf(const std::string& type) {
    static const auto byType = [] {
        std::map<std::string, std::vector<AutomaticRule>> all{{"", {}}};
        for (const Row& row : builtInTable("puppet_types.tsv"))
            for (const std::string& one : row.list("types"))
                all[one].push_back({row.text("rule"), row.text("target"), row.list("parameters")});
        return all;
    }();
    return byType.at(byType.contains(type) ? type : "");
}

/// Empty above the root, and for a name that is no path.
std::string_view folderAbove(std::string_view path) {
    if (path.size() <= 1 || !contains(path, "/"))
        return {};
    return path.substr(0, std::max<std::size_t>(path.rfind('/'), 1));
}

/// Puppet's autorequire and autobefore.
class Automatic {
public:
    explicit Automatic(Catalog& catalog) : catalog_(catalog) {
        for (const Catalog::Relation& relation : catalog.relations)
            joined_.insert(std::minmax(relation.first, relation.then));
        for (NodeId id = 0; id < catalog.entries.size(); ++id) {
            const Catalog::Entry& one = catalog.entries[id];
            if (one.type == "group")
                for (const std::string& gid : textsOf(one.parameter("gid")))
                    groupByNumber_.emplace(gid, id);
            if (one.type == "file")
                filesByPath_.emplace(one.path(), id);
            for (const AutomaticRule& rule : rulesOf(one.type))
                if (rule.rule == "stands-for") // What would follow the file that it makes, follows it.
                    catalog.addName(rule.target, one.path(), id);
        }
    }

    void addFor(NodeId id) {
        id_ = id;
        for (const AutomaticRule& rule : rulesOf(entry().type)) {
            if (rule.rule == "below" || rule.rule == "below-all")
                followAncestors(rule.target, rule.rule == "below-all");
            if (rule.rule == "above")
                precedeFilesBelow();
            for (const std::string& parameter : rule.parameters)
                applyToParameter(rule, parameter);
        }
    }

private:
    const Catalog::Entry& entry() const { return catalog_.entries[id_]; }

    void relate(NodeId first, NodeId then, std::string_view what) {
        if (first != noNode && first != then && joined_.insert(std::minmax(first, then)).second)
            catalog_.relations.push_back(
                {first, then, Catalog::Relation::Kind::Automatic, "automatic: " + std::string(what)});
    }

    void applyToParameter(const AutomaticRule& rule, const std::string& parameter) {
        if (rule.rule == "runs")
            return followPrograms(parameter);
        for (const std::string& name : textsOf(entry().parameter(parameter))) {
            const bool canName = rule.target == "file" ? name.starts_with('/') : !isDigits(name);
            if (rule.rule == "named" && canName)
                relate(catalog_.find(rule.target, name), id_, parameter);
            if (rule.rule == "folder-of")
                relate(catalog_.find(rule.target, folderAbove(name)), id_, "folder of " + parameter);
            if (rule.rule == "numbered" && groupByNumber_.contains(name))
                relate(groupByNumber_.at(name), id_, parameter);
        }
    }

    /// The nearest that is managed, or each of them.
    void followAncestors(const std::string& type, bool followsAll) {
        const std::string own = entry().path();
        for (std::string_view path = folderAbove(own); !path.empty(); path = folderAbove(path)) {
            const NodeId ancestor = catalog_.find(type, path);
            relate(ancestor, id_, followsAll ? type + " above it" : "parent folder");
            if (ancestor != noNode && ancestor != id_ && !followsAll)
                return;
        }
    }

    void precedeFilesBelow() {
        std::string folder = entry().path();
        if (!folder.ends_with('/'))
            folder += '/';
        for (auto file = filesByPath_.upper_bound(folder);
             file != filesByPath_.end() && file->first.starts_with(folder); ++file)
            relate(id_, file->second, "below its mount point");
    }

    /// The file with which a line of a command starts. Only `command` may quote it, and is the title if it is not set.
    void followPrograms(const std::string& parameter) {
        const Json given = entry().parameter(parameter);
        const bool isCommand = parameter == "command";
        for (const Json one : given.isArray() && !isCommand ? given.items() : std::vector{given}) {
            std::vector<std::string> words = textsOf(one);
            if (words.empty())
                words.push_back(isCommand ? entry().title : "");
            for (const std::string_view line : split(words[0], '\n')) {
                if (line.starts_with('/'))
                    relate(catalog_.find("file", line.substr(0, line.find_first_of(" \t\r"))), id_, parameter);
                else if (line.starts_with('"') && isCommand)
                    relate(catalog_.find("file", line.substr(1, line.find('"', 1) - 1)), id_, parameter);
            }
        }
    }

    Catalog& catalog_;
    NodeId id_ = 0;
    std::set<std::pair<NodeId, NodeId>> joined_;
    std::unordered_map<std::string, NodeId> groupByNumber_;
    std::map<std::string, NodeId> filesByPath_;
};

} // namespace

void addAutomaticRelations(Catalog& catalog, Diagnostics& diagnostics) {
    Automatic automatic(catalog);
    std::vector<std::string> unknownTypes;
    for (NodeId id = 0; id < catalog.entries.size(); ++id) {
        const Catalog::Entry& entry = catalog.entries[id];
        const bool isDefined = entry.isContainer || contains(entry.type, "::");
        if (!isDefined && rulesOf(entry.type).empty())
            unknownTypes.push_back(entry.json["type"].string());
        automatic.addFor(id);
    }
    sortUnique(unknownTypes);
    if (!unknownTypes.empty())
        diagnostics.push_back(makeWarning(
            Stage::Graph, Code::IncompleteGraph,
            fmt::format("the graph may lack links: the automatic edges of {} are not known", listed(unknownTypes, 8)),
            "A run with `--graph` writes expanded_relationships.dot, which has them all. Open that."));
}

} // namespace rehearse::puppet
