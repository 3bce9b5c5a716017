#pragma once

#include "engine/readers/record/declarations.h"

#include <map>

namespace rehearse::record {

struct FieldType {
    enum class Kind { String, Number, Bool, Map, List, Range, Set, Output, Unreadable };

    Kind kind = Kind::Unreadable;
    bool isOptional = false;
    double low = 0;
    double high = 0;
    std::vector<Value> members{};
    SourceRange where{};

    bool isConstrained() const { return kind == Kind::Range || kind == Kind::Set; }
    bool wantsNumber() const { return kind == Kind::Number || kind == Kind::Range; }
};

/// The `type` blocks of a record.
class Types {
public:
    Types(const std::vector<syntax::Block>& blocks, Diagnostics& diagnostics);

    using Fields = std::map<std::string, FieldType>;
    const std::map<std::string, Fields>& kinds() const { return kinds_; }
    /// Null if the kind or the field has no type.
    const FieldType* typeOf(const std::string& kind, const std::string& field) const;
    std::vector<std::string> outputsOf(const std::string& kind) const;

    /// Constants are reported in the stage `type`, and computed values in the stage `value`.
    void check(const Declarations& declarations, Diagnostics& diagnostics) const;
    /// Why the platform would refuse the resource if nothing had checked it; empty if it would not.
    std::string refusalOf(const Declarations& declarations, const Scope& resource) const;

private:
    void checkScope(const Declarations& declarations, const Scope& scope, Diagnostics& diagnostics) const;

    std::map<std::string, Fields> kinds_;
    bool damaged_ = false;
};

} // namespace rehearse::record
