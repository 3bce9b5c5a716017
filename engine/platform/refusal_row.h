#pragma once

#include "engine/platform/condition.h"
#include "engine/platform/table.h"

namespace rehearse {

/// When a cloud says no: a row of resources/data/refusals.tsv, or of the user's. docs/facts.md explains each column.
struct RefusalRow {
    enum class Rule { InUse, Unique, Merges, Reserved, Protected, NonEmpty, Invalid };
    enum class Scope { Region, Account, Global };

    /// One path, or several of which any will do.
    using Alternatives = std::vector<ValuePath>;

    /// A place in another type that holds on to the object.
    struct User {
        std::string type{};
        ValuePath field{};
        /// It has made members outside the state, which may hold on too.
        bool hasUnseenMembers = false;
        /// What must hold for it to count. Only `invalid` reads this.
        Condition when{};
    };

    Rule rule = Rule::InUse;
    std::string type{};
    /// What others know the object by, its identity, or those whose values are not accepted.
    std::vector<Alternatives> fields{};
    Condition when{};
    std::vector<User> users{};
    Scope scope = Scope::Region;
    bool isSlowToDestroy = false;
    /// The argument from which a name is generated, if the type has one, and the longest value that it takes.
    std::string prefixField{};
    std::size_t longestPrefix = 0;
    std::string source{};

    /// The field in whose place the prefix goes: the last of the identity.
    const std::string& nameField() const { return fields.back().front().front(); }
    bool isAboutDestroys() const { return rule == Rule::InUse || rule == Rule::Protected || rule == Rule::NonEmpty; }
    /// Whether it is about two objects with one identity.
    bool isAboutNames() const { return rule == Rule::Unique || rule == Rule::Merges || rule == Rule::Reserved; }
};

inline constexpr std::string_view refusalColumns[] = {"rule",  "type", "fields", "when",  "users",
                                                      "scope", "slow", "prefix", "source"};

/// Throws BadTable.
RefusalRow parseRefusalRow(const Row& row);

/// The one name that the refusals use for a type which has several. resources/data/aliases.tsv lists them.
std::string mainNameOf(std::string_view type);

} // namespace rehearse
