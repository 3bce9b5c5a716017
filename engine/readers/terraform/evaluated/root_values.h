#pragma once

#include "engine/readers/inputs.h"
#include "engine/readers/terraform/evaluated/definitions.h"

namespace rehearse::terraform {

/// What is given for a variable of the root module, and by what.
struct RootValue {
    Value value{};
    std::string origin{};
};
using RootValues = std::map<std::string, RootValue>;

/// Where the values come from, each winning over those before it.
struct ValueSources {
    /// A unit's `inputs`, or null.
    Value inputs{};
    /// Those whose .tfvars files are read without being named.
    std::vector<std::string> folders{};
    std::vector<Evaluating::Variables> options{};
};

RootValues gatherRootValues(const Definitions& root, const ValueSources& from, Inputs& inputs,
                            Diagnostics& diagnostics);

/// Whether --var takes its value as it is, and not as an expression.
bool takesPlainText(const syntax::Block& variable);

} // namespace rehearse::terraform
