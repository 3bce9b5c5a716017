#pragma once

#include "engine/base/diagnostic.h"
#include "engine/base/digraph.h"
#include "engine/base/json.h"

#include <unordered_map>

namespace rehearse::puppet {

/// A catalog as it is written: its entries in their order, and how they relate.
struct Catalog {
    struct Entry {
        /// In lower case.
        std::string type{};
        std::string title{};
        /// `Type[title]`
        std::string address{};
        Json json{};
        bool isContainer = false;
        std::vector<NodeId> containers{};

        Json parameter(std::string_view name) const { return json["parameters"][name]; }
        /// Its `path`, else its `name`, else its title, without any `//`, `.` and `..`.
        std::string path() const;
    };
    struct Relation {
        enum class Kind { Automatic, Orders, Notifies };
        NodeId first = 0;
        NodeId then = 0;
        Kind kind = Kind::Orders;
        std::string why{};
    };

    std::vector<Entry> entries{};
    std::vector<Relation> relations{};
    /// By title, alias, path or name, each as `keyOf` spells it.
    std::unordered_map<std::string, NodeId> index{};

    /// As Puppet matches a reference; `noNode` if nothing does.
    NodeId find(std::string_view type, std::string_view name) const;
    /// Unless another has it.
    void addName(std::string_view type, std::string_view name, NodeId entry);
};

/// With its written relations.
Catalog readCatalog(Json root, Diagnostics& diagnostics);
/// Warns of the types whose automatic edges are not known.
void addAutomaticRelations(Catalog& catalog, Diagnostics& diagnostics);
/// A list of the catalog, which PuppetDB puts under `data`.
Json listIn(Json root, std::string_view name);

/// A string or a number, or each of a list of them, unwrapped if sensitive.
std::vector<std::string> textsOf(Json value);

} // namespace rehearse::puppet
