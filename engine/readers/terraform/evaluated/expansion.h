#pragma once

#include "engine/eval/hcl/evaluate.h"

namespace rehearse::terraform {

/// The instances of one block in one instance of its module.
struct Expansion {
    enum class By { Nothing, Count, ForEach, Enabled };

    struct Instance {
        /// Null where the block has no keys, and unknown where its instances are.
        Value key{};
        /// Of `each.value`.
        Value value{};

        /// With its brackets, or empty.
        std::string spelledKey() const;
    };

    By by = By::Nothing;
    /// Where they are unknown, one stands for all.
    std::vector<Instance> instances{};
    /// Unknown, with its causes, if the instances are. Else null.
    Value doubt{};

    static Expansion unknown(By by, const Value& doubt);

    /// What a reference to the block gives, where `members` has a value for each instance.
    Value gather(Value::List members) const;
    /// `each` or `count`, inside that instance.
    hcl::Context::Binding bindingFor(const Instance& instance) const;
};

/// Throws hcl::Exhausted for a count past the limit.
Expansion expandBlock(const syntax::Block& block, const hcl::Context& context);

} // namespace rehearse::terraform
