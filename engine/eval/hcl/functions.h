#pragma once

#include "engine/eval/hcl/evaluate.h"

#include <limits>

// The built-in functions of the engines. Each family has a file, which ends in its table.
namespace rehearse::hcl {

/// The arguments of one call.
struct Arguments {
    Values values;
    const Context& context;
    SourceRange where;

    std::size_t size() const { return values.size(); }
    const Value& operator[](std::size_t index) const { return values[index]; }
    Values from(std::size_t first) const { return values.subspan(first); }
    std::string text(std::size_t index) const { return textOf(values[index]); }
    double number(std::size_t index) const { return numberOf(values[index]); }
    std::int64_t whole(std::size_t index) const { return wholeNumberOf(values[index]); }
    /// Call it before making so many bytes.
    void willMake(double bytes) const;
};

/// What a function must know of its arguments. With less, it gives unknown without being called.
enum class Needs {
    /// All of each. Its result is sensitive if any part of them is.
    Everything,
    /// The keys or the length of each. Its result is sensitive if one of them is as a whole.
    Shapes,
    /// It sees to all that itself.
    Nothing,
};

struct Function {
    static constexpr std::size_t any = std::numeric_limits<std::size_t>::max();

    std::string_view name{};
    std::size_t leastArguments = 0;
    std::size_t mostArguments = 0;
    /// May throw a Refusal.
    Value (*compute)(const Arguments&) = nullptr;
    Needs needs = Needs::Everything;
};

using Functions = std::span<const Function>;

Functions collectionFunctions();
Functions mapFunctions();
Functions textFunctions();
Functions patternFunctions();
Functions formatFunctions();
Functions numberFunctions();
Functions encodingFunctions();
Functions networkFunctions();
Functions fileFunctions();

/// As a reader would count them: a letter and its accents are one.
std::vector<std::string_view> charactersOf(std::string_view text);
Value listOfTexts(const std::vector<std::string>& texts);
/// As `jsonencode` writes it.
std::string encodeAsJson(const Value& value);

} // namespace rehearse::hcl
