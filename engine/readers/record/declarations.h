#pragma once

#include "engine/base/diagnostic.h"
#include "engine/base/digraph.h"
#include "engine/base/value.h"
#include "engine/readers/record/record_reader.h"
#include "engine/syntax/tree.h"

#include <string>
#include <unordered_map>
#include <vector>

namespace rehearse::record {

using FieldId = NodeId;

/// One `name = expression` that has a value.
struct FieldSlot {
    syntax::Attribute written{};
    /// `noNode` in an environment or a local.
    NodeId resource = noNode;
    /// `environment`, `local`, or the resource's address.
    std::string owner{};
    /// Filled by evaluation; nothing if that failed, which has been reported.
    std::optional<Value> value{};

    const std::string& name() const { return written.name.text; }
    const syntax::Expression& expression() const { return written.value; }
};

/// A resource, the chosen environment, or all locals together.
struct Scope {
    std::string type{};
    std::string name{};
    std::string address{};
    /// The head of its first block, and the whole of that block.
    SourceRange where{};
    SourceRange block{};
    std::size_t blockCount = 0;
    std::vector<FieldId> fields{};
    /// `linked`, `notify` and the other fields that steer the tool and are not values.
    std::vector<syntax::Attribute> steering{};
    std::vector<syntax::Attribute> lifecycle{};
    bool damaged = false;

    bool isSynthetic() const { return blockCount == 0; }
};

/// Whether a field of a resource steers the tool, and so is not one of its values.
bool steers(std::string_view field);

/// A record's blocks, sorted by what they are.
struct Declarations {
    std::vector<Scope> resources{};
    Scope environment{.type = "environment", .address = "environment"};
    Scope locals{.type = "local", .address = "local"};
    std::vector<std::string> environmentNames{};
    std::vector<FieldSlot> fields{};
    /// Fields given again by a merged declaration, with the field that each must agree with.
    std::vector<std::pair<FieldId, FieldId>> repeated{};
    /// `behavior`, `pool` and the like.
    std::vector<syntax::Block> others{};
    /// A whole block could not be parsed, so a name that seems unknown may be declared.
    bool damaged = false;

    std::unordered_map<std::string, NodeId> resourceAt{};
    /// By "OWNER.FIELD".
    std::unordered_map<std::string, FieldId> fieldAt{};

    /// `noNode` if there is none.
    FieldId findField(const Scope& scope, std::string_view name) const;
    std::vector<std::string> fieldNames(const Scope& scope) const;
};

Declarations declare(std::vector<syntax::Body> files, const RecordOptions& options, Diagnostics& diagnostics);

} // namespace rehearse::record
