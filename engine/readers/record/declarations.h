#pragma once

#include "engine/base/ids.h"
#include "engine/base/value.h"
#include "engine/syntax/tree.h"

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

namespace rehearse::record {

using FieldId = Id<struct FieldKind>;

/// One `name = expression` that has a value.
struct FieldSlot {
    syntax::Attribute written{};
    /// `none` in an environment or a local.
    ResourceId resource = none;
    /// `environment`, `local`, or the resource's address.
    std::string ownerAddress{};
    /// Filled by evaluation; nothing if that failed, which has been reported.
    std::optional<Value> value{};

    const std::string& name() const { return written.name.text; }
    /// "machine.web.size"
    std::string fullName() const { return ownerAddress + "." + name(); }
    const syntax::Expression& expression() const { return written.value; }
    bool isOfResource() const { return resource != none; }
    bool isAttachment() const { return isOfResource() && name() == "attached"; }
};

/// What fields belong to: a resource, the chosen environment, or all locals together.
struct Owner {
    std::string type{};
    std::string name{};
    std::string address{};
    /// The head of its first block, and the whole of that block.
    SourceRange where{};
    SourceRange block{};
    std::size_t blockCount = 0;
    std::vector<FieldId> fields{};
    std::map<std::string, FieldId, std::less<>> fieldAt{};
    /// `linked`, `notify` and the other fields that steer the tool and are not values.
    std::vector<syntax::Attribute> steering{};
    std::vector<syntax::Attribute> lifecycle{};
    bool damaged = false;

    /// No block declares it, as with an injected subnet.
    bool isSynthetic() const { return blockCount == 0; }
    /// `none` if it has no such field.
    FieldId findField(std::string_view field) const;
};

/// A field that a merged declaration gives again. The two values must agree.
struct RepeatedField {
    FieldId first = none;
    FieldId again = none;
};

/// Whether a field of a resource steers the tool, and so is not one of its values.
bool steers(std::string_view field);

/// A record's blocks, sorted by what they are.
struct Declarations {
    IdVector<ResourceId, Owner> resources{};
    Owner environment{.type = "environment", .address = "environment"};
    Owner locals{.type = "local", .address = "local"};
    std::vector<std::string> environmentNames{};
    IdVector<FieldId, FieldSlot> fields{};
    std::vector<RepeatedField> repeated{};
    /// `behavior`, `pool` and the like.
    std::vector<syntax::Block> others{};
    /// A whole block could not be parsed, so a name that seems unknown may be declared.
    bool damaged = false;

    std::unordered_map<std::string, ResourceId> resourceAt{};

    /// `none` if there is no such resource.
    ResourceId findResource(const std::string& address) const;

    std::vector<std::string> fieldNames(const Owner& owner) const;
    /// Whether it belongs to a resource that no block declares.
    bool isSynthetic(const FieldSlot& field) const;
};

} // namespace rehearse::record
