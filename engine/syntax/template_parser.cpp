#include "engine/syntax/template_parser.h"

#include "engine/base/text.h"
#include "engine/syntax/expression_parser.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>

namespace rehearse::syntax {
namespace {

using Kind = Expression::Kind;

enum class Form { Quoted, Heredoc, Bare };

class TemplateParser {
public:
    TemplateParser(Scanner& scanner, Form form, std::size_t start, std::string_view marker = {})
        : scanner_(scanner), form_(form), start_(start), marker_(marker) {}

    Expression parse() {
        Expression whole{Kind::Template};
        if (const std::string stray = parseParts(whole); !stray.empty())
            scanner_.fail(scanner_.rangeFrom(start_), fmt::format("this text has a %{{{}}} that nothing opened", stray),
                          "Remove it, or write %%{ for a literal %{.");
        whole.range = scanner_.rangeFrom(start_);
        if (whole.parts.size() > 1 || (whole.parts.size() == 1 && whole.parts[0].kind != Kind::String))
            return whole;
        return {Kind::String, whole.range, whole.parts.empty() ? "" : std::move(whole.parts[0].text)};
    }

private:
    /// Reads to the end of the template, or to a directive that ends a part of it, whose word it returns.
    std::string parseParts(Expression& into) {
        while (true) {
            const std::size_t start = scanner_.position();
            std::string literal;
            const bool ended = readLiteral(literal);
            if (!literal.empty())
                into.parts.push_back({Kind::String, scanner_.rangeFrom(start), std::move(literal)});
            if (ended)
                return {};
            const bool directive = scanner_.peek() == '%';
            scanner_.advance(2);
            scanner_.take("~");
            if (!directive) {
                into.parts.push_back(parseExpression(scanner_, Lines::Continue));
                closeSequence();
            } else if (std::string word = parseDirective(into); !word.empty()) {
                return word;
            }
        }
    }

    std::string parseDirective(Expression& into) {
        const Scanner::Level level(scanner_);
        scanner_.skipLines();
        const std::size_t start = scanner_.position();
        std::string word(scanner_.takeName());
        if (word == "else" || word == "endif" || word == "endfor") {
            closeSequence();
            return word;
        }
        if (word != "if" && word != "for")
            scanner_.fail(scanner_.rangeFrom(start), "expected `if` or `for` after %{", "Write %%{ for a literal %{.");
        Expression directive =
            word == "for" ? parseForHead(scanner_, start)
                          : Expression{Kind::Operation, {}, "if", 0, {parseExpression(scanner_, Lines::Continue)}};
        directive.range = scanner_.rangeFrom(start);
        closeSequence();
        std::string closer = parseParts(directive);
        if (word == "if" && closer == "else")
            closer = parseParts(directive);
        if (closer != "end" + word)
            scanner_.fail(directive.range, fmt::format("this %{{{}}} is never ended", word),
                          fmt::format("End it with %{{end{}}}.", word));
        into.parts.push_back(std::move(directive));
        return {};
    }

    void closeSequence() {
        scanner_.skipLines();
        scanner_.take("~");
        if (!scanner_.take("}"))
            scanner_.failExpecting("`}` to end the interpolation");
    }

    /// True at the end of the template, false at an interpolation or a directive.
    bool readLiteral(std::string& literal) {
        while (!takeEnd()) {
            const char c = scanner_.peek();
            if ((c == '$' || c == '%') && scanner_.peek(1) == '{')
                return false;
            if ((c == '$' || c == '%') && scanner_.peek(1) == c && scanner_.peek(2) == '{') {
                literal.append({c, '{'});
                scanner_.advance(3);
            } else if (c == '\\' && form_ == Form::Quoted) {
                readEscape(literal);
            } else {
                if (c != '\r' || scanner_.peek(1) != '\n')
                    literal += c;
                scanner_.advance();
            }
        }
        return true;
    }

    bool takeEnd() {
        if (form_ == Form::Bare)
            return scanner_.atEnd();
        if (form_ == Form::Quoted) {
            if (scanner_.atEnd() || scanner_.peek() == '\n')
                scanner_.fail(scanner_.rangeFrom(start_), "this string is never closed",
                              "End it with a straight double quote on the same line.");
            return scanner_.take("\"");
        }
        if (scanner_.atLineStart() && trimmed(scanner_.restOfLine()) == marker_) {
            scanner_.advance(scanner_.restOfLine().size());
            return true;
        }
        if (scanner_.atEnd())
            scanner_.fail(scanner_.range(start_, start_ + 2), "this heredoc is never closed",
                          fmt::format("End it with a line that holds only {}.", marker_));
        return false;
    }

    void readEscape(std::string& literal) {
        const std::size_t start = scanner_.position();
        const char letter = scanner_.peek(1);
        constexpr std::string_view letters = "nrt\"\\";
        if (const std::size_t simple = letters.find(letter); simple != std::string_view::npos) {
            literal += "\n\r\t\"\\"[simple];
            scanner_.advance(2);
            return;
        }
        const std::size_t length = letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
        const std::string_view digits = length == 0 ? "" : scanner_.rest().substr(2, length);
        std::uint32_t code = 0;
        const char* end = digits.data() + digits.size();
        if (length == 0 || digits.size() != length || std::from_chars(digits.data(), end, code, 16).ptr != end)
            scanner_.fail(scanner_.range(start, start + 1), "this is not an escape that strings know",
                          R"(Write \\ for a backslash. The others are \n, \r, \t, \", \uNNNN and \UNNNNNNNN.)");
        appendUtf8(literal, code);
        scanner_.advance(2 + length);
    }

    Scanner& scanner_;
    Form form_;
    std::size_t start_;
    std::string_view marker_;
};

/// For `<<-`: takes the indentation that all lines share off each of them.
void removeSharedIndentation(Expression& heredoc) {
    std::vector<std::pair<std::string*, std::size_t>> lineStarts;
    const auto collect = [&](std::string& text, bool first, bool last) {
        if (first)
            lineStarts.emplace_back(&text, 0);
        for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1))
            if (at + 1 < text.size() || !last)
                lineStarts.emplace_back(&text, at + 1);
    };
    if (heredoc.kind == Kind::String)
        collect(heredoc.text, true, true);
    else if (heredoc.parts.front().kind != Kind::String)
        return;
    for (Expression& part : heredoc.parts)
        if (part.kind == Kind::String)
            collect(part.text, &part == &heredoc.parts.front(), &part == &heredoc.parts.back());

    const auto indentation = [](const auto& line) {
        return std::min(line.first->find_first_not_of(" \t", line.second), line.first->size()) - line.second;
    };
    std::erase_if(lineStarts, [&](const auto& line) { return (*line.first)[line.second + indentation(line)] == '\n'; });
    std::size_t shared = std::string::npos;
    for (const auto& line : lineStarts)
        shared = std::min(shared, indentation(line));
    // Marks first and erases once, since erasing line by line is quadratic.
    for (const auto& [text, start] : lineStarts)
        std::fill_n(text->begin() + static_cast<std::ptrdiff_t>(start), shared, '\xFF');
    std::erase(heredoc.text, '\xFF');
    for (Expression& part : heredoc.parts)
        std::erase(part.text, '\xFF');
}

} // namespace

Expression parseQuoted(Scanner& scanner) {
    const std::size_t start = scanner.position();
    scanner.advance();
    return TemplateParser(scanner, Form::Quoted, start).parse();
}

Expression parseHeredoc(Scanner& scanner) {
    const std::size_t start = scanner.position();
    scanner.advance(2);
    const bool flush = scanner.take("-");
    const std::string_view marker = scanner.takeName();
    scanner.take("\r");
    if (marker.empty() || !scanner.take("\n"))
        scanner.failExpecting("a marker such as <<EOT and then a new line");
    Expression heredoc = TemplateParser(scanner, Form::Heredoc, start, marker).parse();
    if (flush)
        removeSharedIndentation(heredoc);
    return heredoc;
}

Expression parseBareTemplate(Scanner& scanner) {
    return TemplateParser(scanner, Form::Bare, scanner.position()).parse();
}

} // namespace rehearse::syntax
