#pragma once

#include "engine/base/source.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace rehearse::syntax {

struct Expression {
    enum class Kind {
        /// Could not be parsed, which has been reported.
        Invalid,
        Null,
        Bool,
        Number,
        String,
        /// Literal parts, interpolations and directives.
        Template,
        List,
        /// Keys and values in turn.
        Map,
        /// `text` is the first name; the parts are steps.
        Path,
        /// Steps taken from something other than a name, which is the first part.
        Traversal,
        /// The steps: `.text`, `[part]` and `[*]`.
        Attribute,
        Index,
        Splat,
        /// `text` is the function.
        Call,
        /// Operators and conditionals. Nothing evaluates them, so their operands lie flat; `text` is the first sign.
        Operation,
        /// `text` holds the bound names, apart by a space. They are in scope in every part but the first.
        For,
    };

    Kind kind = Kind::Invalid;
    SourceRange range{};
    std::string text{};
    double number = 0;
    std::vector<Expression> parts{};
};

struct Label {
    std::string text{};
    SourceRange range{};
};

struct Attribute {
    Label name{};
    Expression value{};
};

struct Block;

struct Body {
    std::vector<Attribute> attributes{};
    std::vector<Block> blocks;
    /// Something in it could not be parsed, so what seems to be missing may be there.
    bool damaged = false;

    const Expression* find(std::string_view name) const;
};

struct Block {
    Label keyword{};
    std::vector<Label> labels{};
    Body body{};
    /// From the keyword to just after the closing brace.
    SourceRange range{};
};

/// Visits each path that does not start with a name bound by a `for`.
void forEachPath(const Expression& expression, const std::function<void(const Expression& path)>& visit);

/// The first name of a path and the attributes that follow it, up to its first other step.
std::vector<std::string_view> leadingNames(const Expression& path);

/// Whether it is built of literals alone.
bool isConstant(const Expression& expression);

} // namespace rehearse::syntax
