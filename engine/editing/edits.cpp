#include "engine/editing/edits.h"

#include "engine/base/text.h"

#include "engine/editing/lines.h"
#include <algorithm>
#include <fmt/format.h>
#include <map>

namespace rehearse {
namespace {

using syntax::Block;
using syntax::Expression;
using Names = std::vector<std::string>;

/// Writes links into the blocks of one record file, in the style that each already has.
class LinkWriter {
public:
    LinkWriter(const Sources& sources, FileId file, std::vector<Edit>& edits)
        : file_(file), text_(sources[file].text), edits_(edits) {}

    void addLinks(const Block& block, const Names& names) {
        const Expression* links = block.body.find("linked");
        if (!links)
            links = block.body.find("depends_on");

        if (links)
            extend(*links, names);
        else
            addField(block, "[" + join(names, ", ") + "]");
    }

private:
    void extend(const Expression& links, const Names& names) {
        const std::string inOneLine = join(names, ", ");
        if (links.kind != Expression::Kind::List) {
            insert(links.range.begin, "[");
            insert(links.range.end, ", " + inOneLine + "]");
        } else if (links.parts.empty()) {
            insert(links.range.begin + 1, inOneLine);
        } else if (editing::startsItsLine(text_, links.range.end - 1)) {
            addLines(links, names);
        } else {
            insert(links.parts.back().range.end, ", " + inOneLine);
        }
    }

    /// For a list with an entry a line: the new ones go below the last and any comment on it.
    void addLines(const Expression& list, const Names& names) {
        const SourceRange last = list.parts.back().range;
        const std::uint32_t endOfLastLine = endOfLineAbove(list.range.end - 1);
        std::string lines;
        for (const std::string& name : names)
            lines += fmt::format("\n{}{},", editing::indentationAt(text_, last.begin), name);

        if (isCommaNext(last.end)) {
            insert(endOfLastLine, lines);
        } else if (endOfLastLine == last.end) { // Two edits at one place would have no order.
            insert(endOfLastLine, "," + lines);
        } else {
            insert(last.end, ",");
            insert(endOfLastLine, lines);
        }
    }

    void addField(const Block& block, const std::string& list) {
        const std::uint32_t brace = block.range.end - 1;
        if (editing::startsItsLine(text_, brace)) {
            insert(endOfLineAbove(brace), fmt::format("\n{}= {}", alignedFieldName(block), list));
            return;
        }
        std::string gap;
        if (text_[brace - 1] != ' ')
            gap += ' ';
        const bool followsAnother = !block.body.attributes.empty() || !block.body.blocks.empty();
        if (followsAnother)
            gap += ' ';
        insert(brace, fmt::format("{}linked = {} ", gap, list));
    }

    /// The line of the new field up to its `=`: in line with the last field, and its sign with that one's.
    std::string alignedFieldName(const Block& block) const {
        std::string line = editing::indentationAt(text_, block.range.end - 1) + "  linked ";
        if (block.body.attributes.empty())
            return line;

        const SourceRange lastName = block.body.attributes.back().name.range;
        const std::string indentation = editing::indentationAt(text_, lastName.begin);
        if (!indentation.empty())
            line = indentation + "linked ";
        if (editing::lineBefore(text_, lastName.begin) == indentation) {
            const std::size_t columnOfSign = editing::lineBefore(text_, text_.find('=', lastName.end)).size();
            line.resize(std::max(line.size(), columnOfSign), ' ');
        }
        return line;
    }

    void insert(std::uint32_t at, std::string text) { edits_.push_back({{file_, at, at}, std::move(text)}); }

    bool isCommaNext(std::size_t at) const {
        constexpr std::size_t bytesToLookAt = 80;
        return trimmed(text_.substr(at, bytesToLookAt)).starts_with(",");
    }

    std::uint32_t endOfLineAbove(std::size_t at) const {
        const std::size_t lineStart = at - editing::lineBefore(text_, at).size();
        std::size_t end = lineStart - 1;
        if (text_[end - 1] == '\r')
            --end;
        return static_cast<std::uint32_t>(end);
    }

    FileId file_;
    std::string_view text_;
    std::vector<Edit>& edits_;
};

} // namespace

bool canEdit(const Loaded& loaded, ResourceId resource) {
    return isWrittenInRecord(loaded, resource) && isWhole(loaded.diagnostics);
}

bool isWrittenInRecord(const Loaded& loaded, ResourceId resource) {
    const Resource& declared = loaded.model.resources[resource];
    if (!declared.after || !declared.where || declared.synthetic)
        return false;
    return loaded.sources[declared.where->file].dialect == Dialect::Record;
}

std::vector<Edit> editsToLink(const Loaded& loaded, const std::vector<Arc>& links) {
    WrittenSource source(loaded.sources);
    return editsToLink(loaded, links, source);
}

std::vector<Edit> editsToLink(const Loaded& loaded, const std::vector<Arc>& links, WrittenSource& source) {
    std::map<ResourceId, Names> namesFor;
    for (const Arc link : links)
        namesFor[ResourceId(link.from)].push_back(loaded.model.nameOf(link.to));

    std::vector<Edit> edits;
    for (const auto& [resource, names] : namesFor) {
        const SourceRange head = *loaded.model.resources[resource].where;
        LinkWriter(loaded.sources, head.file, edits).addLinks(*source.blockAt(head), names);
    }
    std::ranges::sort(edits, std::greater<>(), &Edit::range);
    return edits;
}

std::vector<Edit> editsToRequire(const Loaded& loaded, Arc requirement) {
    const Resource& dependent = loaded.model.resources[ResourceId(requirement.from)];
    const std::string& needed = loaded.model.nameOf(requirement.to);
    std::string block = fmt::format("\nrequirement {} {{ needs = [{}] }}\n", quote(dependent.address), needed);

    const FileId file = dependent.where->file;
    const std::string& text = loaded.sources[file].text;
    if (!text.ends_with("\n"))
        block = "\n" + block;
    const auto end = static_cast<std::uint32_t>(text.size());
    return {Edit{{file, end, end}, std::move(block)}};
}

} // namespace rehearse
