#pragma once

#include "engine/readers/record/types.h"

namespace rehearse::record {

/// What a path leads to: a field that is written somewhere, or else an output of the resource.
struct PathTarget {
    NodeId resource = noNode;
    FieldId field = noNode;
    /// How many of the path's steps lead there. The rest pick a part of the field's value.
    std::size_t stepsUsed = 0;
};

class Paths {
public:
    Paths(const Declarations& declarations, const Types& types, Diagnostics& diagnostics)
        : declarations_(declarations), types_(types), diagnostics_(diagnostics) {}

    /// Says nothing about a path that leads nowhere.
    std::optional<PathTarget> find(const syntax::Expression& path) const;
    /// Reports why a path leads nowhere.
    void reportUnknown(const syntax::Expression& path);
    /// The resource that an entry of `linked` and the like names, bare or quoted. Reports it if there is none.
    NodeId resourceNamedBy(const syntax::Expression& entry);

private:
    const Scope* scopeOf(const syntax::Expression& path, PathTarget& target) const;
    std::vector<std::string> outputsOf(const Scope& scope) const;
    void reportUnknownResource(const std::string& address, SourceRange where);

    const Declarations& declarations_;
    const Types& types_;
    Diagnostics& diagnostics_;
    std::size_t suggestions_ = 0;
};

/// A path as text, such as `module.app.aws_instance.web["a"]`, or the text of a string. Nothing for other expressions.
std::optional<std::string> spelledAddress(const syntax::Expression& expression);

} // namespace rehearse::record
