#pragma once

#include "engine/base/json.h"
#include "engine/readers/terraform/address.h"

#include "engine/syntax/tree.h"
#include <map>

namespace rehearse::terraform {

/// Every Terraform input runs this way unless told otherwise.
constexpr Traits traits{.schedule = Schedule::Eager,
                        .parallelism = 10,
                        .keepsLogs = true,
                        .knowsItsStart = true,
                        .fieldsAreWritten = false,
                        .hidesValues = true,
                        .hasDataSources = true,
                        .tool = "Terraform"};

struct Reference {
    enum class Kind { Resource, Local, Variable, Module, Output };

    Kind kind = Kind::Resource;
    /// The block's address inside its module, or the name of the local, variable or module call.
    std::string name{};
    std::string output{};
    /// A literal instance key, as Step::text; empty if there is none.
    std::string key{};
    /// The argument or nested block that holds it.
    std::string field{};
    Origin origin{};

    bool isDependsOn() const { return field == "depends_on"; }
};

using References = std::vector<Reference>;

/// Nothing for what makes no order: `each`, `count`, `path`, `self` and `terraform`.
std::optional<Reference> referenceFrom(const std::vector<Step>& steps);

/// Whether an argument or a nested block is the engine's own, and no attribute of the object.
bool isMetaArgument(const std::string& name);

struct Block {
    /// Inside its module.
    std::string address{};
    References references{};
    /// Into Configuration::providers.
    NodeId provider = noNode;
    bool hasConditions = false;
    bool isInCheck = false;
    Lifecycle lifecycle{};
    std::optional<std::uint32_t> literalCount{};
    std::optional<SourceRange> where{};
    std::uint32_t blockEnd = 0;

    // These are as in Resource.
    std::string providerKey{};
    bool hasProvisioner = false;
    std::shared_ptr<const std::vector<std::string>> configuredFields{};
};

struct Provider {
    NodeId module = 0;
    std::string name{};
    References references{};
};

/// One module call, or the root module. Calls of the same source are apart.
struct Module {
    std::string path{};
    NodeId parent = noNode;
    std::map<std::string, NodeId> children{};
    /// Of the call's `count`, `for_each` and `depends_on`, and of each of its arguments. These are read in the parent.
    References callReferences{};
    std::map<std::string, References> arguments{};

    std::vector<Block> blocks{};
    std::map<std::string, References> locals{};
    std::map<std::string, References> outputs{};
    /// With the references of their validations.
    std::map<std::string, References> variables{};
    /// Its source is not on disk, so only the call is known.
    bool isMissing = false;

    std::optional<SourceRange> where{};
    /// If it was read from source: the blocks of its files, which its calls share, and where they lie.
    std::shared_ptr<const std::vector<syntax::Block>> written{};
    std::string folder{};
};

/// What refers to what, whether it was read from source or from a plan.
struct Configuration {
    /// The root first, and each parent before its children.
    std::vector<Module> modules{};
    std::vector<Provider> providers{};
    /// That of the root module, if it was read from source on disk.
    std::optional<std::string> folder{};
};

/// A plan's `configuration` lacks locals, dynamic blocks, connections and lifecycles.
Configuration configurationOfPlan(Json configuration);

} // namespace rehearse::terraform
