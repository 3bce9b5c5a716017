#pragma once

#include "engine/readers/record/declarations.h"
#include "engine/readers/record/types.h"

#include <unordered_set>

namespace rehearse::record {

/// What a path leads to: a field that is written somewhere, or else an output of the resource.
struct PathTarget {
    /// `none` for a path into the environment or the locals.
    ResourceId resource = none;
    /// `none` for an output.
    FieldId field = none;
    /// How many of the path's steps lead there. The rest pick a part of the field's value.
    std::size_t stepsUsed = 0;
};

/// Finds what the paths of a record lead to, and explains those that lead nowhere.
class Paths {
public:
    /// No field may be added afterwards.
    Paths(const Declarations& declarations, const Types& types, Diagnostics& diagnostics);

    // These say nothing about a path that leads nowhere.
    std::optional<PathTarget> find(const syntax::Expression& path) const;
    /// The written field that a path reads, or `none`.
    FieldId fieldOf(const syntax::Expression& path) const;
    /// The resource that an expression reads, if it is a path into one; else `none`.
    ResourceId resourceOf(const syntax::Expression& expression) const;

    /// Reports why a path leads nowhere.
    void reportUnknown(const syntax::Expression& path);
    void reportNamesNoResource(SourceRange where);

    // These report it, and give `none`, if there is no such resource.
    ResourceId requireResource(const std::string& address, SourceRange where);
    /// For an entry of `linked` and the like, bare or quoted.
    ResourceId requireResource(const syntax::Expression& entry);

private:
    /// What the first names of a path stand for.
    struct Start {
        /// Null if they name nothing.
        const Owner* owner = nullptr;
        ResourceId resource = none;
        std::size_t stepsUsed = 0;
    };

    Start startOf(const syntax::Expression& path) const;
    std::vector<std::string> outputsOf(const Start& start) const;
    void reportUnknownResource(const std::string& address, SourceRange where);

    const Declarations& declarations_;
    const Types& types_;
    Diagnostics& diagnostics_;
    /// Most paths read an output such as `id`. This tells so without a look at the resource.
    std::unordered_set<std::string_view> writtenNames_;
    std::size_t unknownResourceCount_ = 0;
};

/// Whether a path into a resource ends with the address. It then stands for the resource's id.
bool isBareAddress(const syntax::Expression& path);

/// A path as text, such as `module.app.aws_instance.web["a"]`, or the text of a string. Nothing for other expressions.
std::optional<std::string> spelledAddress(const syntax::Expression& expression);

} // namespace rehearse::record
