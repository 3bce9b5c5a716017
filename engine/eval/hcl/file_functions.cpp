#include "engine/base/files.h"
#include "engine/base/json.h"
#include "engine/eval/hcl/functions.h"
#include "engine/syntax/template_parser.h"

#include "engine/base/text.h"
#include <re2/re2.h>

namespace rehearse::hcl {
namespace {

namespace fs = std::filesystem;

Value unknownOutside() {
    return unknownBecauseOf("a file outside the opened folder");
}

std::optional<fs::path> locateReadable(const Arguments& call, const fs::path& path) {
    return call.context.files ? call.context.files->locate(path) : std::nullopt;
}

Value contentOfFile(const Arguments& call) {
    const std::optional<fs::path> path = locateReadable(call, call.text(0));
    if (!path)
        return unknownOutside();
    std::error_code error;
    if (!fs::is_regular_file(*path, error))
        throw Refusal{"a file that is not there"};
    call.willMake(static_cast<double>(fs::file_size(*path, error)));
    Diagnostics ignored;
    std::optional<std::string> bytes = readFile(path->string(), ignored);
    if (!bytes || !isValidUtf8(*bytes))
        throw Refusal{"a file that cannot be read as text"};
    return Value(std::move(*bytes));
}

Value fileExists(const Arguments& call) {
    const std::optional<fs::path> path = locateReadable(call, call.text(0));
    if (!path)
        return unknownOutside();
    std::error_code error;
    if (fs::is_directory(*path, error))
        throw Refusal{"a folder where a file is needed"};
    return Value(fs::is_regular_file(*path, error));
}

/// `*`, `**`, `?`, `[class]` and `{either,or}`, as a regular expression.
std::string patternOfGlob(const std::string& glob) {
    static const RE2 piece(R"((?s)(\*\*/|\*\*|\[[^\]]+\]|\\.|.))");
    static const std::map<std::string, std::string> signs{{"**/", "(?:.*/)?"}, {"**", ".*"}, {"*", "[^/]*"},
                                                          {"?", "[^/]"},       {"{", "(?:"}, {"}", ")"}};
    std::string pattern;
    int openBraces = 0;
    re2::StringPiece rest(glob);
    for (std::string one; RE2::Consume(&rest, piece, &one);) {
        openBraces += static_cast<int>(one == "{") - static_cast<int>(one == "}");
        if (signs.contains(one))
            pattern += signs.at(one);
        else if (one == "," && openBraces > 0)
            pattern += "|";
        else if (one.starts_with("[!"))
            pattern += "[^" + one.substr(2);
        else if (one.starts_with('['))
            pattern += one;
        else
            pattern += RE2::QuoteMeta(one.substr(one.starts_with('\\') ? 1 : 0));
    }
    return pattern;
}

Value filesMatching(const Arguments& call) {
    // The folders before the first wildcard are followed, and the rest is matched.
    const std::string glob = fs::path(call.text(1)).lexically_normal().string();
    const std::string lead = glob.substr(0, glob.rfind('/', glob.find_first_of("*?[{\\")) + 1);
    const std::string wild = glob.substr(lead.size());
    const std::optional<fs::path> folder = locateReadable(call, call.text(0) + "/" + lead);
    if (!folder)
        return unknownOutside();
    const RE2 pattern(patternOfGlob(wild), RE2::Quiet);
    if (!pattern.ok())
        throw Refusal{"a pattern of file names that is not valid"};

    const bool goesDeep = contains(wild, "**");
    Value::List names;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(*folder, error), end; entry != end; entry.increment(error)) {
        if (!goesDeep && entry.depth() >= std::ranges::count(wild, '/'))
            entry.disable_recursion_pending();
        const std::string name = entry->path().lexically_relative(*folder).string();
        std::error_code ignored;
        if (RE2::FullMatch(name, pattern) && entry->is_regular_file(ignored))
            names.emplace_back(lead + name);
        ++call.context.effort.steps;
    }
    return makeSet(std::move(names));
}

Value filledTemplate(const Arguments& call) {
    if (call[0].unknown() || isShapeless(call[1]))
        return unknownFrom(call.values);
    const Value text = contentOfFile(call);
    if (text.unknown())
        return unknownFrom(text);
    std::vector<Context::Binding> bindings;
    bindings.reserve(entriesOf(call[1]).size()); // They point to each other.
    for (const auto& [name, value] : entriesOf(call[1]))
        bindings.push_back({name, value, bindings.empty() ? nullptr : &bindings.back()});
    const Context inside{.effort = call.context.effort,
                         .files = call.context.files,
                         .bindings = bindings.empty() ? nullptr : &bindings.back()};
    try {
        syntax::Scanner scanner(*text.text(), {}, Dialect::Hcl);
        return derivedFrom(call[1], evaluate(syntax::parseBareTemplate(scanner), inside));
    } catch (const syntax::SyntaxError&) {
        throw Refusal{"a template that cannot be read"};
    } catch (const Exhausted& limit) {
        throw Exhausted{limit.message, call.where}; // The template is no file of the input.
    }
}

Value baseName(const Arguments& call) {
    std::string path = call.text(0);
    if (path.empty())
        return Value(".");
    path.erase(path.find_last_not_of('/') + 1);
    return Value(path.empty() ? "/" : path.substr(path.rfind('/') + 1));
}

Value folderName(const Arguments& call) {
    const std::string path = call.text(0);
    std::string folder = fs::path(path.substr(0, path.rfind('/') + 1)).lexically_normal().string();
    if (folder.size() > 1 && folder.ends_with('/'))
        folder.pop_back();
    return Value(folder.empty() ? "." : folder);
}

} // namespace

Functions fileFunctions() {
    static constexpr Function table[] = {
        {"file", 1, 1, contentOfFile},    {"fileexists", 1, 1, fileExists},
        {"fileset", 2, 2, filesMatching}, {"templatefile", 2, 2, filledTemplate, Needs::Nothing},
        {"basename", 1, 1, baseName},     {"dirname", 1, 1, folderName},
    };
    return table;
}

} // namespace rehearse::hcl
