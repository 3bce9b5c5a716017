#pragma once

#include "engine/syntax/tree.h"
#include <map>

namespace rehearse::terraform {

/// The blocks of a module's files, by the names that references use.
struct Definitions {
    explicit Definitions(const std::vector<syntax::Block>& blocks);

    std::map<std::string, const syntax::Block*> variables;
    std::map<std::string, const syntax::Expression*> locals;
    std::map<std::string, const syntax::Block*> outputs;
    /// Resources, data sources and module calls: `a.b`, `data.a.b` and `module.a`.
    std::map<std::string, const syntax::Block*> repeatable;
};

/// The `count`, `for_each` or `lifecycle.enabled` of a block, or null.
const syntax::Attribute* findRepetition(const syntax::Block& block);

/// Whether the block sets that argument to a literal `true`, or to a literal `false`.
bool setsFlag(const syntax::Block& block, std::string_view name, bool value);

} // namespace rehearse::terraform
