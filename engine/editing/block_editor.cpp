#include "engine/editing/block_editor.h"

#include "engine/base/containers.h"
#include "engine/editing/lines.h"
#include "engine/editing/written_source.h"

#include <fmt/format.h>

namespace rehearse {

using syntax::Expression;

BlockEditor::BlockEditor(const Sources& sources, const syntax::Block& block,
                         const std::vector<std::string>& plainFields)
    : file_(sources[block.range.file]), block_(block), plainFields_(plainFields) {
    const FileId file = block.range.file;
    if (file_.dialect == Dialect::Record) {
        patch_.quotable.push_back({file, 0, static_cast<std::uint32_t>(file_.text.size())});
        return;
    }
    append(plainFields_, std::array{"count", "for_each", "provider", "depends_on", "lifecycle"});
    if (contains(sources.textOf(block.range), "\n"))
        patch_.quotable.push_back({file, block.range.begin, block.keyword.range.end});
    for (const syntax::Attribute& attribute : block.body.attributes)
        if (has(plainFields_, attribute.name.text))
            patch_.quotable.push_back({file, attribute.name.range.begin, attribute.value.range.end});
    for (const syntax::Block& inner : block.body.blocks)
        if (has(plainFields_, inner.keyword.text))
            patch_.quotable.push_back(inner.range);
}

std::string_view BlockEditor::createFirstIn(Dialect dialect) {
    return dialect == Dialect::Record ? "create_first" : "create_before_destroy";
}

const syntax::Attribute* BlockEditor::findAttribute(const std::string& name) const {
    for (const syntax::Attribute& attribute : block_.body.attributes)
        if (attribute.name.text == name)
            return &attribute;
    return nullptr;
}

void BlockEditor::replace(std::size_t begin, std::size_t end, std::string text) {
    const SourceRange range{block_.range.file, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
    patch_.edits.push_back({range, std::move(text)});
}

/// Its sign stays in line with the others if there is room.
void BlockEditor::rename(const syntax::Attribute& attribute, const std::string& name) {
    const std::size_t begin = attribute.name.range.begin;
    const std::size_t sign = file_.text.find_first_not_of(" \t", attribute.name.range.end);
    replace(begin, sign, fmt::format("{:<{}}", name + " ", sign - begin));
}

std::string BlockEditor::oneIndentation() const {
    const std::size_t outer = editing::indentationAt(file_.text, block_.range.begin).size();
    for (const syntax::Attribute& attribute : block_.body.attributes) {
        const std::string inner = editing::indentationAt(file_.text, attribute.name.range.begin);
        if (inner.size() > outer)
            return inner.substr(outer);
    }
    return "  ";
}

/// At its end. In HCL a block on one line can hold only one argument, so such a block is opened up.
void BlockEditor::addLines(const syntax::Block& block, const std::vector<std::string>& lines) {
    const std::size_t closing = block.range.end - 1;
    const std::string outer = editing::indentationAt(file_.text, block.range.begin);
    const std::string inner = outer + oneIndentation();
    std::string text;
    for (const std::string& line : lines)
        text += line.empty() ? "\n" : inner + line + "\n";
    if (editing::startsItsLine(file_.text, closing)) {
        const std::size_t start = editing::startOfLine(file_.text, closing);
        replace(start, start, text);
        return;
    }
    const std::size_t endOfContent = file_.text.find_last_not_of(" \t", closing - 1) + 1;
    if (file_.dialect == Dialect::Record) {
        replace(endOfContent, closing, fmt::format("  {} ", join(lines, " ")));
        return;
    }
    if (!block.body.attributes.empty()) {
        const std::size_t content = block.body.attributes[0].name.range.begin;
        replace(file_.text.find_last_not_of(" \t", content - 1) + 1, content, "\n" + inner);
    }
    replace(endOfContent, closing, "\n" + text + outer);
}

void BlockEditor::setCreateFirst() {
    const std::string_view name = createFirstIn(*file_.dialect);
    const std::string setting = fmt::format("{} = true", name);
    for (const syntax::Block& lifecycle : block_.body.blocks) {
        if (lifecycle.keyword.text != "lifecycle")
            continue;
        const Expression* value = lifecycle.body.find(name);
        if (!value) // A record may spell it either way.
            value = lifecycle.body.find(createFirstIn(Dialect::Hcl));
        if (value)
            replace(value->range.begin, value->range.end, "true");
        else
            addLines(lifecycle, {setting});
        return;
    }
    if (file_.dialect == Dialect::Record)
        addLines(block_, {fmt::format("lifecycle {{ {} }}", setting)});
    else
        addLines(block_, {"", "lifecycle {", oneIndentation() + setting, "}"});
}

bool BlockEditor::switchOff(const std::string& field) {
    const Expression* value = block_.body.find(field);
    if (!value || value->kind != Expression::Kind::Bool)
        return false;
    replace(value->range.begin, value->range.end, "false");
    return true;
}

bool BlockEditor::generateName(const std::string& field, const std::string& prefixField, std::size_t longest,
                               bool fits) {
    const syntax::Attribute* name = findAttribute(field);
    if (!name || findAttribute(prefixField))
        return !name && findAttribute(prefixField);
    const Expression& value = name->value;
    const std::string written = file_.text.substr(value.range.begin, value.range.end - value.range.begin);
    const bool mayHoldSecret = !has(plainFields_, field) && value.kind != Expression::Kind::Path;
    if (mayHoldSecret || written.starts_with("<<"))
        return false;

    rename(*name, prefixField);
    if (value.kind == Expression::Kind::String && !contains(value.text, "{")) {
        replace(value.range.begin, value.range.end, quote((value.text + "-").substr(0, longest)));
        return true;
    }
    // It only adds at the two ends, since another remedy may edit the expression between them.
    const bool isQuoted = value.kind == Expression::Kind::Template || value.kind == Expression::Kind::String;
    std::string opening = isQuoted ? "" : "\"${";
    std::string closing = isQuoted ? "-\"" : "}-\"";
    if (!fits) {
        opening = "substr(" + opening;
        closing += fmt::format(", 0, {})", longest);
    }
    const std::size_t sign = file_.text.find('=', name->name.range.end);
    const std::size_t begin = file_.text.find_first_not_of(" \t", sign + 1);
    if (begin != value.range.begin) { // Its range leaves out the parentheses around it.
        patch_.edits.pop_back();
        return false;
    }
    replace(begin, begin, opening);
    replace(isQuoted ? value.range.end - 1 : value.range.end, value.range.end, closing);
    return true;
}

const Expression* BlockEditor::countedList() const {
    const Expression* count = block_.body.find("count");
    const bool isALength =
        count && count->kind == Expression::Kind::Call && count->text == "length" && count->parts.size() == 1;
    return isALength ? count->parts.data() : nullptr;
}

bool BlockEditor::repeatByKey() {
    const Expression* list = countedList();
    if (!list || list->kind != Expression::Kind::Path)
        return false;
    const std::vector<std::string_view> listName = syntax::leadingNames(*list);
    const std::vector<std::string_view> indexName{"count", "index"};
    std::vector<SourceRange> items;
    std::size_t usesOfIndex = 0;
    syntax::forEachPath(block_.body, [&](const Expression& path) {
        if (path.text == "count")
            ++usesOfIndex;
        if (syntax::leadingNames(path) != listName || path.parts.size() != listName.size())
            return;
        const Expression& step = path.parts.back();
        const bool isIndexed = step.kind == Expression::Kind::Index && step.parts[0].kind == Expression::Kind::Path;
        if (isIndexed && syntax::leadingNames(step.parts[0]) == indexName)
            items.push_back(path.range);
    });
    if (items.size() != usesOfIndex)
        return false;

    const syntax::Attribute& count = *findAttribute("count");
    rename(count, "for_each");
    replace(count.value.range.begin, count.value.range.begin + count.value.text.size(), "toset");
    for (const SourceRange item : items)
        replace(item.begin, item.end, "each.key");
    return true;
}

} // namespace rehearse
