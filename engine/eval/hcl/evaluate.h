#pragma once

#include "engine/eval/hcl/readable_files.h"
#include "engine/eval/hcl/values.h"
#include "engine/syntax/tree.h"

// Works out the expressions of Terraform's language, as far as source alone tells. Nothing is run.
namespace rehearse::hcl {

/// Thrown where a limit of the input is passed, which ends the whole evaluation.
struct Exhausted {
    std::string message{};
    SourceRange where{};
};

/// What one evaluation has used, with all the named values that it led to.
struct Effort {
    std::size_t steps = 0;
    std::size_t depth = 0;
};

/// What gives names their values: a module, or a file of Terragrunt.
class Scope {
public:
    struct Found {
        Value value{};
        /// How many steps of the path belong to the name, as one does in `var.zones[0]`.
        std::size_t steps = 0;
    };

    virtual ~Scope() = default;
    /// May throw a Refusal.
    virtual Found find(const syntax::Expression& path) = 0;
    /// A function that only this place has. Nothing for any other.
    virtual std::optional<Value> call(std::string_view /*function*/, Values /*arguments*/) { return std::nullopt; }
};

/// Where an expression is evaluated.
struct Context {
    /// A name that a loop, `each` or `count` binds, on top of those around it.
    struct Binding {
        std::string_view name{};
        Value value{};
        const Binding* outer = nullptr;
    };

    /// Null where no name has a value.
    Scope* scope = nullptr;
    Effort& effort;
    /// Null where no file may be read.
    const ReadableFiles* files = nullptr;
    const Binding* bindings = nullptr;

    Context with(const Binding& binding) const { return {scope, effort, files, &binding}; }
};

/// Throws a Refusal, or Exhausted. What cannot be known is unknown, and is never guessed.
Value evaluate(const syntax::Expression& expression, const Context& context);
/// The same, but a refusal gives an unknown value that carries the reason.
Value evaluateOrUnknown(const syntax::Expression& expression, const Context& context);
/// For an expression that refers to nothing.
Value evaluateAlone(const syntax::Expression& expression);

// The parts of `evaluate`.

Value evaluateUnary(const syntax::Expression& unary, const Context& context);
Value evaluateBinary(const syntax::Expression& binary, const Context& context);
Value evaluateConditional(const syntax::Expression& conditional, const Context& context);
Value takeSteps(Value value, std::span<const syntax::Expression> steps, const Context& context);
Value evaluateLoop(const syntax::Expression& loop, const Context& context);
Value evaluateTemplate(const syntax::Expression& text, const Context& context);
Value evaluateCall(const syntax::Expression& call, const Context& context);
/// Throws Exhausted for a value past the limit of size.
void checkWeight(std::size_t weight, SourceRange where);

} // namespace rehearse::hcl
