#pragma once

#include "engine/base/source.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

// What a record or a Terraform file says, as blocks, attributes and expressions, each with its place.
namespace rehearse::syntax {

/// One node of an expression. Its kind tells what `text` and `parts` hold.
///
/// What can be chained without nesting (steps, signs, operators of one precedence) lies side by side in one node. So
/// the limit of nesting bounds the depth of a tree, and a walk over it may recurse. Parentheses leave no node: what
/// they enclose is one part.
struct Expression {
    enum class Kind {
        /// Could not be parsed, which has been reported.
        Invalid,

        Null,
        /// `text` is "true" or "false".
        Bool,
        Number,
        String,
        List,
        /// Keys and values in turn.
        Map,

        /// `text` is the first name; the parts are steps.
        Path,
        /// Steps taken from something other than a name, which is the first part.
        Traversal,
        /// The step `.text`.
        Attribute,
        /// The step `[part]`. In the old spelling, `.0`, it has the same range as its part.
        Index,
        /// The step `[*]`. All later steps apply to each item.
        FullSplat,
        /// The step `.*`. Only the dotted steps that follow it directly apply to each item.
        AttributeSplat,

        /// `text` is the function; the parts are the arguments.
        Call,
        /// `part...`: an argument that is expanded, or the value of a MapFor that is grouped by key.
        Ellipsis,

        // The `text` of these three is the first sign written outside parentheses, by which messages name them.
        /// One or more Signs, and then their operand.
        Unary,
        /// Operands with a Sign between each two. The signs have one precedence, and group to the left.
        Binary,
        /// Conditions and their results in turn, and last the result if none holds: `a ? b : c ? d : e` has five parts.
        Conditional,
        /// `text` is the operator.
        Sign,

        // The `text` of a loop holds the names that it binds, apart by a space. They are in scope in every part but
        // the first, which is the collection.
        /// `[for ...]`: the collection, the value, and the condition if there is an `if`.
        ListFor,
        /// `{for ...}`: the collection, the key, the value, and the condition if there is an `if`.
        MapFor,

        /// Literal Strings, interpolated expressions and directives.
        Template,
        // The range of a directive is that of its opening words.
        /// `%{if}`: the condition, a DirectiveBody, and a second one if there is an `%{else}`. `text` is "if".
        IfDirective,
        /// `%{for}`, which is a loop: the collection and a DirectiveBody.
        ForDirective,
        /// What a directive encloses, with parts like those of a Template. Its range takes in the closing directive.
        DirectiveBody,
    };

    Kind kind = Kind::Invalid;
    SourceRange range{};
    std::string text{};
    double number = 0;
    std::vector<Expression> parts{};
    /// For a literal String in a Template: a `~` beside it asks to strip the space at that end. `text` still has it.
    bool stripsStart = false;
    bool stripsEnd = false;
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

    /// The value of the first attribute of that name, or null.
    const Expression* find(std::string_view name) const;
    /// The first block of that keyword, or null.
    const Block* findBlock(std::string_view keyword) const;
};

struct Block {
    Label keyword{};
    std::vector<Label> labels{};
    Body body{};
    /// From the keyword to just after the closing brace.
    SourceRange range{};
};

/// Whether it is a Unary, a Binary or a Conditional.
bool isOperation(const Expression& expression);
/// Whether it is a `for` of any kind.
bool isLoop(const Expression& expression);
/// Whether it is a path of one name, with no steps.
bool isBareName(const Expression& expression);
/// Whether `whole` is a Map, and its part at that index a key.
bool isKey(const Expression& whole, std::size_t index);

/// Visits each path that does not start with a name bound by a `for`.
void forEachPath(const Expression& expression, const std::function<void(const Expression& path)>& visit);
void forEachPath(const Body& body, const std::function<void(const Expression& path)>& visit);

/// The first name of a path and the attributes that follow it, up to its first other step.
std::vector<std::string_view> leadingNames(const Expression& path);

/// Whether it is built of literals alone.
bool isConstant(const Expression& expression);

} // namespace rehearse::syntax
