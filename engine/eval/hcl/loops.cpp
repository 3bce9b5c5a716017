#include "engine/base/text.h"
#include "engine/eval/hcl/evaluate.h"

namespace rehearse::hcl {
namespace {

using syntax::Expression;
using Kind = Expression::Kind;

/// A `for` of any kind, one pass at a time.
class Loop {
public:
    Loop(const Expression& loop, const Context& context)
        : loop_(loop), context_(context), names_(split(loop.text, ' ')) {}

    Value run() {
        const Value collection = evaluate(loop_.parts[0], context_);
        if (isShapeless(collection))
            return unknownFrom(collection);
        isSensitive_ = collection.isSensitive();
        if (collection.map()) {
            for (const auto& [key, entry] : *collection.map())
                pass(Value(key), entry);
        } else {
            double index = 0;
            for (const Value& item : itemsOf(collection))
                pass(collection.shape() == Shape::Set ? item : Value(index++), item);
        }
        return undecided_.empty() ? result().withSensitivity(isSensitive_) : unknownFrom(undecided_);
    }

private:
    void pass(const Value& key, const Value& value) {
        const Context::Binding ofKey{names_.front(), key, context_.bindings};
        const Context::Binding ofValue{names_.back(), value, &ofKey};
        const Context inside = context_.with(ofValue);
        const std::size_t conditionAt = loop_.kind == Kind::MapFor ? 3 : 2;
        if (conditionAt < loop_.parts.size()) {
            const Value condition = evaluate(loop_.parts[conditionAt], inside);
            if (!decides(condition) || !flagOf(condition))
                return;
        }
        const Value first = evaluate(loop_.parts[1], inside);
        if (loop_.kind == Kind::MapFor)
            addEntry(first, inside);
        else if (loop_.kind == Kind::ListFor || decides(first))
            items_.push_back(weighed(first));
    }

    void addEntry(const Value& key, const Context& inside) {
        if (!decides(key))
            return;
        Value::List& group = groups_[textOf(weighed(key))];
        if (!groupsByKey() && !group.empty())
            throw Refusal{"a `for` that gives one key twice"};
        group.push_back(weighed(evaluate(groupsByKey() ? loop_.parts[2].parts[0] : loop_.parts[2], inside)));
    }

    /// For a value that the result's keys or length hang on. False if it is unknown.
    bool decides(const Value& value) {
        isSensitive_ = isSensitive_ || value.isSensitive();
        if (value.unknown())
            undecided_.push_back(value);
        return !value.unknown();
    }

    Value weighed(const Value& value) {
        weight_ += value.weight();
        checkWeight(weight_, loop_.range);
        return value;
    }

    bool groupsByKey() const { return loop_.parts[2].kind == Kind::Ellipsis; }

    Value result() {
        if (loop_.kind == Kind::ListFor)
            return Value(std::move(items_));
        if (loop_.kind == Kind::ForDirective) {
            std::string text;
            for (const Value& item : items_)
                text += textOf(item);
            return Value(std::move(text));
        }
        Value::Map entries;
        for (auto& [key, group] : groups_)
            entries.emplace_back(key, groupsByKey() ? Value(std::move(group)) : group[0]);
        return Value(std::move(entries));
    }

    const Expression& loop_;
    const Context& context_;
    std::vector<std::string_view> names_;
    Value::List items_;
    std::map<std::string, Value::List> groups_;
    Value::List undecided_;
    std::size_t weight_ = 0;
    bool isSensitive_ = false;
};

/// A `~` strips the space beside it, but no further than through one line end.
std::string strippedLiteral(const Expression& literal) {
    constexpr std::string_view space = " \t\r\n";
    std::string text = literal.text;
    if (literal.stripsStart) {
        const std::size_t lineEnd = std::min(text.find('\n'), text.size() - 1);
        text.erase(0, std::min(text.find_first_not_of(space), lineEnd + 1));
    }
    if (literal.stripsEnd && !text.empty()) {
        const std::size_t lineStart = std::string_view(text).substr(0, text.size() - 1).rfind('\n') + 1;
        text.erase(std::max(text.find_last_not_of(space) + 1, lineStart));
    }
    return text;
}

Value evaluateIfDirective(const Expression& directive, const Context& context) {
    const Value condition = evaluate(directive.parts[0], context);
    if (condition.unknown())
        return unknownFrom(condition);
    const std::size_t taken = flagOf(condition) ? 1 : 2;
    return derivedFrom(condition,
                       taken < directive.parts.size() ? evaluate(directive.parts[taken], context) : Value(""));
}

} // namespace

Value evaluateLoop(const Expression& loop, const Context& context) {
    return Loop(loop, context).run();
}

Value evaluateTemplate(const Expression& text, const Context& context) {
    if (text.kind == Kind::IfDirective)
        return evaluateIfDirective(text, context);
    if (text.kind == Kind::Template && text.parts.size() == 1) // "${x}" is x, of whatever type.
        return evaluate(text.parts[0], context);

    std::string result;
    Value::List undecided;
    bool isSensitive = false;
    for (const Expression& part : text.parts) {
        const bool isStripped = part.kind == Kind::String && !part.text.empty();
        const Value value = isStripped ? Value(strippedLiteral(part)) : evaluate(part, context);
        isSensitive = isSensitive || value.isSensitive();
        if (value.unknown())
            undecided.push_back(value);
        else
            result += textOf(value);
        checkWeight(result.size(), text.range);
    }
    return undecided.empty() ? Value(std::move(result)).withSensitivity(isSensitive) : unknownFrom(undecided);
}

} // namespace rehearse::hcl
