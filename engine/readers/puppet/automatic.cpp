#include "engine/base/text.h"
#include "engine/readers/puppet/catalog.h"

#include <algorithm>
#include <set>

namespace rehearse::puppet {
namespace {

/// Puppet's autorequire.
class Automatic {
public:
    explicit Automatic(Catalog& catalog) : catalog_(catalog) {
        for (const Catalog::Relation& relation : catalog.relations)
            joined_.insert(std::minmax(relation.first, relation.then));
        for (NodeId id = 0; id < catalog.entries.size(); ++id)
            if (catalog.entries[id].type == "group")
                for (const std::string& gid : textsOf(catalog.entries[id].parameter("gid")))
                    groupByNumber_.emplace(gid, id);
    }

    void addFor(NodeId id) {
        id_ = id;
        const std::string& type = entry().type;
        if (type == "file")
            addForFile();
        else if (type == "exec")
            addForExec();
        else if (type == "user")
            addForUser();
        else if (type == "package")
            for (const std::string_view name : {"responsefile", "adminfile", "source"})
                followNamed("file", name);
    }

private:
    const Catalog::Entry& entry() const { return catalog_.entries[id_]; }

    void follow(NodeId other, std::string_view what) {
        if (other != noNode && other != id_ && joined_.insert(std::minmax(other, id_)).second)
            catalog_.relations.push_back(
                {other, id_, Catalog::Relation::Kind::Automatic, "automatic: " + std::string(what)});
    }

    void followNamed(std::string_view type, std::string_view parameter) {
        for (const std::string& name : textsOf(entry().parameter(parameter)))
            if (type == "file" ? name.starts_with('/') : !isDigits(name))
                follow(catalog_.find(type, name), parameter);
    }

    void addForFile() {
        const std::vector<std::string> paths = textsOf(entry().parameter("path"));
        std::string_view path = paths.empty() ? entry().title : paths[0];
        NodeId ancestor = noNode;
        while (path.size() > 1 && contains(path, "/") && (ancestor == noNode || ancestor == id_)) {
            path = path.substr(0, std::max<std::size_t>(path.rfind('/'), 1));
            ancestor = catalog_.find("file", path);
        }
        follow(ancestor, "parent folder");
        followNamed("file", "target");
        followNamed("file", "ensure");
        followNamed("user", "owner");
        followNamed("group", "group");
    }

    void followPrograms(const std::string& command, std::string_view parameter) {
        for (const std::string_view line : split(command, '\n'))
            if (line.starts_with('/'))
                follow(catalog_.find("file", line.substr(0, line.find_first_of(" \t\r"))), parameter);
            else if (line.starts_with('"') && parameter == "command")
                follow(catalog_.find("file", line.substr(1, line.find('"', 1) - 1)), parameter);
    }

    void addForExec() {
        followNamed("file", "cwd");
        const std::vector<std::string> command = textsOf(entry().parameter("command"));
        followPrograms(command.empty() ? entry().title : command[0], "command");
        for (const std::string_view name : {"onlyif", "unless"}) {
            const Json guard = entry().parameter(name);
            for (const Json check : guard.isArray() ? guard.items() : std::vector{guard})
                if (const std::vector<std::string> words = textsOf(check); !words.empty())
                    followPrograms(words[0], name);
        }
        followNamed("user", "user");
    }

    void addForUser() {
        followNamed("group", "gid");
        for (const std::string& gid : textsOf(entry().parameter("gid")))
            if (const auto group = groupByNumber_.find(gid); group != groupByNumber_.end())
                follow(group->second, "gid");
        followNamed("group", "groups");
    }

    Catalog& catalog_;
    NodeId id_ = 0;
    std::set<std::pair<NodeId, NodeId>> joined_;
    std::unordered_map<std::string, NodeId> groupByNumber_;
};

} // namespace

void addAutomaticRelations(Catalog& catalog) {
    Automatic automatic(catalog);
    for (NodeId id = 0; id < catalog.entries.size(); ++id)
        automatic.addFor(id);
}

} // namespace rehearse::puppet
