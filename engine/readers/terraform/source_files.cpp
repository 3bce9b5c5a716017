#include "engine/readers/terraform/source_files.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/syntax/expression_parser.h"
#include "engine/syntax/json_parser.h"
#include "engine/syntax/parser.h"
#include "engine/syntax/template_parser.h"

#include <filesystem>
#include <fmt/format.h>

namespace rehearse::terraform {
namespace {

using syntax::Attribute;
using syntax::Body;
using syntax::Expression;
using Kind = Expression::Kind;

const std::map<std::string, std::size_t> labelsOfBlocks{
    {"resource", 2},  {"data", 2},   {"ephemeral", 2}, {"action", 2},  {"module", 1},
    {"variable", 1},  {"output", 1}, {"provider", 1},  {"check", 1},   {"locals", 0},
    {"terraform", 0}, {"moved", 0},  {"import", 0},    {"removed", 0}, {"language", 0}};

/// Gives a .tf.json file the tree that the same in HCL would have.
class JsonBodies {
public:
    explicit JsonBodies(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    Body topLevel(Expression root) {
        Body body;
        forEachEntry(root, [&](const syntax::Label& key, Expression& value) {
            const std::size_t* labels = lookUp(labelsOfBlocks, key.text);
            if (labels)
                addBlocks({key}, *labels, value, body);
            else
                body.blocks.push_back({key});
        });
        return body;
    }

private:
    /// A list of objects counts as those objects in turn.
    void forEachEntry(Expression& json, const std::function<void(const syntax::Label&, Expression&)>& visit) {
        for (std::size_t i = 0; i < json.parts.size(); i += json.kind == Kind::Map ? 2 : 1) {
            if (json.kind == Kind::List)
                forEachEntry(json.parts[i], visit);
            else if (json.parts[i].text != "//")
                visit({json.parts[i].text, json.parts[i].range}, json.parts[i + 1]);
        }
    }

    void addBlocks(const syntax::Block& head, std::size_t labels, Expression& json, Body& into) {
        if (labels > 0)
            return forEachEntry(json, [&](const syntax::Label& key, Expression& value) {
                syntax::Block deeper = head;
                deeper.labels.push_back(key);
                addBlocks(deeper, labels - 1, value, into);
            });
        if (json.kind == Kind::List)
            for (Expression& item : json.parts)
                addBlocks(head, 0, item, into);
        if (json.kind != Kind::Map)
            return;
        syntax::Block block = head;
        block.range = {json.range.file, (head.labels.empty() ? head.keyword : head.labels.back()).range.begin,
                       json.range.end};
        forEachEntry(json, [&](const syntax::Label& key, Expression& value) {
            addEntry(head.keyword.text, key, value, block.body);
        });
        into.blocks.push_back(std::move(block));
    }

    void addEntry(const std::string& within, const syntax::Label& key, Expression& value, Body& body) {
        constexpr std::string_view plainBlocks[] = {"lifecycle",    "connection",    "content",       "validation",
                                                    "precondition", "postcondition", "action_trigger"};
        constexpr std::string_view bareExpressions[] = {"depends_on",           "provider", "providers",
                                                        "replace_triggered_by", "iterator", "when"};
        if (within == "check" && key.text == "data")
            return addBlocks({key}, 2, value, body);
        const bool holdsOnlyValues = within == "locals";
        const bool namesActions = within == "action_trigger" && key.text != "condition";
        const bool hasBlocks = !holdsOnlyValues && within != "module";
        if (hasBlocks && (key.text == "provisioner" || key.text == "dynamic"))
            return addBlocks({key}, 1, value, body);
        if (hasBlocks && !value.parts.empty() && (has(plainBlocks, key.text) || holdsDynamic(value)) &&
            within != "variable" && within != "output")
            return addBlocks({key}, 0, value, body);
        if (within != "variable" || key.text == "validation")
            parseStrings(value, !holdsOnlyValues && (has(bareExpressions, key.text) || namesActions));
        body.attributes.push_back({key, std::move(value)});
    }

    static bool holdsDynamic(const Expression& json) {
        for (std::size_t i = 0; i < json.parts.size(); ++i)
            if ((json.kind == Kind::Map && i % 2 == 0 && json.parts[i].text == "dynamic" &&
                 !json.parts[i + 1].parts.empty()) ||
                holdsDynamic(json.parts[i]))
                return true;
        return false;
    }

    void parseStrings(Expression& json, bool asExpressions) {
        for (Expression& part : json.parts)
            parseStrings(part, asExpressions);
        if (json.kind != Kind::String)
            return;
        const std::string text = json.text;
        syntax::Scanner scanner(text, {json.range.file, json.range.begin + 1}, Dialect::Hcl);
        try {
            if (asExpressions && !text.starts_with("${"))
                json = syntax::parseExpression(scanner, syntax::Lines::Continue);
            else
                json = syntax::parseBareTemplate(scanner);
        } catch (syntax::SyntaxError& error) {
            diagnostics_.push_back(std::move(error.diagnostic));
        }
    }

    Diagnostics& diagnostics_;
};

Body parseSource(const Sources& sources, FileId file, Diagnostics& diagnostics) {
    if (!lowered(sources[file].path).ends_with(".json"))
        return syntax::parseFile(sources, file, Dialect::Hcl, diagnostics);
    std::optional<Expression> json =
        syntax::parseJson(sources, {file, 0, static_cast<std::uint32_t>(sources[file].text.size())}, diagnostics);
    return json ? JsonBodies(diagnostics).topLevel(std::move(*json)) : Body();
}

std::vector<syntax::Block> knownBlocks(Body body, Diagnostics& diagnostics) {
    const auto passOver = [&](const syntax::Label& name) {
        diagnostics.push_back(makeWarning(
            Stage::Parse, Code::UnknownBlock,
            fmt::format("{} is not known at the top level of a Terraform file, and "
                        "is passed over",
                        name.text),
            didYouMean(name.text, keysOf(labelsOfBlocks), "If it orders resources, that order is missing here."),
            name.range));
    };
    for (const Attribute& stray : body.attributes)
        if (stray.value.kind != Kind::Invalid)
            passOver(stray.name);
    std::vector<syntax::Block> blocks;
    for (syntax::Block& block : body.blocks) {
        const std::size_t* labels = lookUp(labelsOfBlocks, block.keyword.text);
        if (!labels)
            passOver(block.keyword);
        else if (block.labels.size() != *labels)
            diagnostics.push_back(
                makeError(Stage::Parse, Code::Syntax,
                          fmt::format("a {} block takes {}", block.keyword.text, counted(*labels, "label")),
                          "Check its first line.", block.keyword.range));
        else
            blocks.push_back(std::move(block));
    }
    return blocks;
}

/// A dynamic block counts as the kind of block that it makes.
const std::string& kindOf(const syntax::Block& block) {
    return block.keyword.text == "dynamic" && !block.labels.empty() ? block.labels[0].text : block.keyword.text;
}

/// An argument is replaced whole, and so are all nested blocks of one kind;
/// only a lifecycle merges.
void overrideBody(Body& body, const Body& with) {
    const auto remove = [&](const std::string& name) {
        std::erase_if(body.attributes, [&](const Attribute& attribute) { return attribute.name.text == name; });
        std::erase_if(body.blocks, [&](const syntax::Block& block) { return kindOf(block) == name; });
    };
    for (const Attribute& attribute : with.attributes)
        remove(attribute.name.text);
    for (const syntax::Block& block : with.blocks)
        if (kindOf(block) != "lifecycle")
            remove(kindOf(block));
    append(body.attributes, with.attributes);
    for (const syntax::Block& block : with.blocks) {
        const auto lifecycle = std::ranges::find(body.blocks, "lifecycle", kindOf);
        if (kindOf(block) == "lifecycle" && lifecycle != body.blocks.end())
            overrideBody(lifecycle->body, block.body);
        else
            body.blocks.push_back(block);
    }
}

bool namesTheSame(const syntax::Block& a, const syntax::Block& b) {
    const auto alias = [](const syntax::Block& block) {
        return block.body.find("alias") ? block.body.find("alias")->text : "";
    };
    return a.keyword.text == b.keyword.text &&
           std::ranges::equal(a.labels, b.labels, {}, &syntax::Label::text, &syntax::Label::text) &&
           (a.keyword.text != "provider" || alias(a) == alias(b));
}

void applyOverride(std::vector<syntax::Block>& blocks, syntax::Block with) {
    for (syntax::Block& block : blocks) {
        if (!namesTheSame(block, with))
            continue;
        if (with.keyword.text != "locals")
            return overrideBody(block.body, with.body);
        std::erase_if(block.body.attributes,
                      [&](const Attribute& local) { return with.body.find(local.name.text) != nullptr; });
    }
    blocks.push_back(std::move(with));
}

bool isOverride(const std::string& path) {
    const std::string name = std::filesystem::path(path).filename().string();
    return name.starts_with("override.t") || contains(name, "_override.t");
}

} // namespace

std::vector<syntax::Block> readModuleFiles(const Sources& sources, const std::vector<FileId>& files,
                                           Diagnostics& diagnostics) {
    std::vector<syntax::Block> blocks;
    const auto blocksOf = [&](FileId file) {
        return knownBlocks(parseSource(sources, file, diagnostics), diagnostics);
    };
    for (const FileId file : files)
        if (!isOverride(sources[file].path))
            std::ranges::move(blocksOf(file), std::back_inserter(blocks));
    for (const FileId file : files)
        if (isOverride(sources[file].path))
            for (syntax::Block& block : blocksOf(file))
                applyOverride(blocks, std::move(block));
    return blocks;
}

} // namespace rehearse::terraform
