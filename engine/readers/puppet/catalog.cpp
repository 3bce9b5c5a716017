#include "engine/readers/puppet/catalog.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"

#include <filesystem>
#include <fmt/format.h>

namespace rehearse::puppet {
namespace {

/// Puppet ignores letter case and a leading `::` in the names of types and classes.
std::string plainName(std::string_view name) {
    if (name.starts_with("::"))
        name.remove_prefix(2);
    return lowered(name);
}

std::string keyOf(std::string_view type, std::string_view name) {
    const std::string kind = plainName(type);
    if (kind == "class")
        return kind + '[' + plainName(name);
    while (kind == "file" && name.size() > 1 && name.ends_with('/'))
        name.remove_suffix(1);
    return kind + '[' + std::string(name);
}

NodeId resolve(const Catalog& catalog, std::string_view reference) {
    const std::size_t open = reference.find('[');
    const std::size_t close = reference.rfind(']');
    if (open == std::string_view::npos || close == std::string_view::npos || close < open)
        return noNode;
    return catalog.find(reference.substr(0, open), reference.substr(open + 1, close - open - 1));
}

void readEntries(Json root, Catalog& catalog, Diagnostics& diagnostics) {
    // Schedules and filebuckets apply nothing, but may be named: as empty containers they pass order on.
    constexpr std::string_view containers[] = {"stage", "class", "node", "schedule", "filebucket"};
    for (const Json json : listIn(root, "resources").items()) {
        Catalog::Entry entry{lowered(json["type"].text()), json["title"].string(),
                             fmt::format("{}[{}]", json["type"].text(), json["title"].text()), json};
        entry.isContainer = has(containers, entry.type) || json["kind"].text() == "defined_type";
        if (entry.type.empty() || !json["title"].isText())
            diagnostics.push_back(makeError(Stage::Parse, Code::Syntax,
                                            "a resource of the catalog has no type or no title",
                                            "Compile the catalog again."));
        else if (!catalog.index.emplace(keyOf(entry.type, entry.title), countOf(catalog.entries)).second)
            diagnostics.push_back(makeError(Stage::Parse, Code::Duplicate,
                                            entry.address + " occurs twice in the catalog",
                                            "Compile the catalog again."));
        else
            catalog.entries.push_back(std::move(entry));
    }
    for (NodeId id = 0; id < catalog.entries.size(); ++id) {
        const Catalog::Entry& entry = catalog.entries[id];
        std::vector<std::string> names = textsOf(entry.parameter("alias"));
        if (entry.type == "file") {
            append(names, textsOf(entry.parameter("path")));
            names.push_back(entry.path());
        } else if (entry.type != "package" && entry.type != "exec") {
            append(names, textsOf(entry.parameter("name")));
        }
        for (const std::string& name : names)
            catalog.addName(entry.type, name, id);
    }
}

/// `Type[title]`, from any of the three ways in which an end of an edge is written.
std::string endOfEdge(Json edge, const std::string& end) {
    if (edge[end].isText())
        return edge[end].string();
    if (edge[end].isObject())
        return fmt::format("{}[{}]", edge[end]["type"].text(), edge[end]["title"].text());
    return fmt::format("{}[{}]", edge[end + "_type"].text(), edge[end + "_title"].text());
}

void readRelations(Catalog& catalog, NodeId id, Diagnostics& diagnostics) {
    using Kind = Catalog::Relation::Kind;
    const Catalog::Entry& entry = catalog.entries[id];
    for (const std::string_view name : {"before", "require", "notify", "subscribe"})
        for (const std::string& reference : textsOf(entry.parameter(name))) {
            const NodeId other = resolve(catalog, reference);
            if (other != noNode) {
                Catalog::Relation relation{id, other, Kind::Orders,
                                           fmt::format("{}: {} => {}", entry.address, name, reference)};
                if (name == "require" || name == "subscribe")
                    std::swap(relation.first, relation.then);
                if (name == "notify" || name == "subscribe")
                    relation.kind = Kind::Notifies;
                catalog.relations.push_back(std::move(relation));
                continue;
            }
            diagnostics.push_back(
                makeError(Stage::Graph, Code::UnknownReference,
                          fmt::format("{} names {} in {}, which is not in the catalog, so Puppet aborts the run",
                                      entry.address, reference, name),
                          "Use its title or an alias. A package is not found by its name, nor an exec by its command.",
                          {}, entry.address));
        }
}

} // namespace

NodeId Catalog::find(std::string_view type, std::string_view name) const {
    const NodeId* id = lookUp(index, keyOf(type, name));
    return id ? *id : noNode;
}

void Catalog::addName(std::string_view type, std::string_view name, NodeId entry) {
    index.emplace(keyOf(type, name), entry);
}

std::string Catalog::Entry::path() const {
    std::vector<std::string> names = textsOf(parameter("path"));
    append(names, textsOf(parameter("name")));
    std::string cleaned = std::filesystem::path(names.empty() ? title : names[0]).lexically_normal().string();
    if (cleaned.size() > 1 && cleaned.ends_with('/'))
        cleaned.pop_back();
    return cleaned;
}

Json listIn(Json root, std::string_view name) {
    return root[name]["data"] ? root[name]["data"] : root[name];
}

std::vector<std::string> textsOf(Json value) {
    if (value["__pvalue"])
        return textsOf(value["__pvalue"]);
    if (value.isText() || value.number())
        return {value.toValue().asText()};
    std::vector<std::string> texts;
    for (const Json item : value.items())
        append(texts, textsOf(item));
    return texts;
}

Catalog readCatalog(Json root, Diagnostics& diagnostics) {
    Catalog catalog;
    readEntries(root, catalog, diagnostics);
    for (const Json edge : listIn(root, "edges").items()) {
        if (edge["relationship"] && edge["relationship"].text() != "contains") // It repeats what a parameter says.
            continue;
        const NodeId container = resolve(catalog, endOfEdge(edge, "source"));
        const NodeId member = resolve(catalog, endOfEdge(edge, "target"));
        if (container == noNode || member == noNode) {
            diagnostics.push_back(
                makeError(Stage::Parse, Code::UnknownReference,
                          fmt::format("the catalog puts {} in {}, and lacks one of them",
                                      quote(endOfEdge(edge, "target")), quote(endOfEdge(edge, "source"))),
                          "Compile the catalog again, with `puppet catalog compile`."));
            continue;
        }
        catalog.entries[member].containers.push_back(container);
        catalog.entries[container].isContainer = true; // Older catalogs do not mark a defined type.
    }
    for (NodeId id = 0; id < catalog.entries.size(); ++id)
        readRelations(catalog, id, diagnostics);
    return catalog;
}

} // namespace rehearse::puppet
