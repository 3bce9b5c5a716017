#pragma once

#include "engine/readers/record/declarations.h"
#include "engine/readers/record/paths.h"

namespace rehearse::record {

/// Gives every field its value. An expression that reads a failed value fails too, without a report of its own.
class Evaluator {
public:
    Evaluator(Declarations& declarations, Paths& paths, Diagnostics& diagnostics)
        : declarations_(declarations), paths_(paths), diagnostics_(diagnostics) {}

    /// Evaluates each field after those that it reads, so a long chain needs no recursion.
    /// Gives that order.
    std::vector<FieldId> evaluateFields();
    std::optional<Value> evaluate(const syntax::Expression& expression);

    /// Whether it is one of some locals that were reported as defining each other.
    bool isKnotted(FieldId field) const { return knotted_[field]; }

private:
    std::optional<Value> compute(const syntax::Expression& expression);
    std::optional<std::vector<Value>> evaluateAll(const std::vector<syntax::Expression>& expressions);
    std::optional<Value> followPath(const syntax::Expression& path);
    std::optional<Value> takeSteps(std::optional<Value> value, const syntax::Expression& path, std::size_t first);
    std::optional<Value> call(const syntax::Expression& call);
    void reportKnots(const Components& order);

    Declarations& declarations_;
    Paths& paths_;
    Diagnostics& diagnostics_;
    std::vector<bool> knotted_;
};

} // namespace rehearse::record
