#include "engine/editing/unlinking.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/syntax/parser.h"

#include "engine/editing/lines.h"
#include <algorithm>

namespace rehearse {

namespace {

class LinkEraser {
public:
    LinkEraser(const Loaded& loaded, ResourceId owner, std::vector<Edit>& edits)
        : sources_(loaded.sources), head_(*loaded.model.resources[owner].where), text_(sources_[head_.file].text),
          edits_(edits) {}

    void erase(std::initializer_list<std::string_view> fields, const std::string& address) {
        Diagnostics ignored;
        const syntax::Body body = syntax::parseFile(sources_, head_.file, Dialect::Record, ignored);
        for (const syntax::Block& block : body.blocks)
            if (block.range.begin == head_.begin)
                for (const syntax::Attribute& attribute : block.body.attributes)
                    if (has(fields, attribute.name.text))
                        eraseFrom(attribute, address);
    }

private:
    void eraseFrom(const syntax::Attribute& attribute, const std::string& address) {
        const auto namesIt = [&](const syntax::Expression& entry) {
            const std::string_view written = sources_.textOf(entry.range);
            return written == address || written.starts_with(address + ".");
        };
        const syntax::Expression& value = attribute.value;
        const bool isList = value.kind == syntax::Expression::Kind::List;
        const bool isAllOfIt =
            isList ? !value.parts.empty() && std::ranges::all_of(value.parts, namesIt) : namesIt(value);
        if (isAllOfIt) {
            remove(attribute.name.range.begin, value.range.end);
            return;
        }
        const auto entry = std::ranges::find_if(value.parts, namesIt);
        if (!isList || entry == value.parts.end())
            return;

        // The last entry of a line takes the comma before it along.
        const bool isLast = entry + 1 == value.parts.end();
        if (isLast && !editing::startsItsLine(text_, entry->range.begin))
            edits_.push_back({{head_.file, std::prev(entry)->range.end, entry->range.end}});
        else
            remove(entry->range.begin, entry->range.end);
    }

    /// With the comma after it, and with its line if nothing else stands there.
    void remove(std::size_t begin, std::size_t end) {
        end = std::min(text_.find_first_not_of(" \t", end), text_.size());
        if (text_.substr(end).starts_with(','))
            end = std::min(text_.find_first_not_of(" \t", end + 1), text_.size());
        const bool endsItsLine = text_.substr(end).starts_with('\n') || text_.substr(end).starts_with("\r\n");
        if (endsItsLine && editing::startsItsLine(text_, begin)) {
            begin = editing::startOfLine(text_, begin);
            end = text_.find('\n', end) + 1;
        }
        edits_.push_back({{head_.file, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)}});
    }

    const Sources& sources_;
    SourceRange head_;
    std::string_view text_;
    std::vector<Edit>& edits_;
};

} // namespace

std::vector<Edit> editsToUnlink(const Loaded& loaded, Arc link) {
    std::vector<Edit> edits;
    const ResourceId waiting(link.from);
    const ResourceId needed(link.to);
    if (canEdit(loaded, waiting))
        LinkEraser(loaded, waiting, edits).erase({"linked", "depends_on", "subscribe"}, loaded.model.nameOf(needed));
    if (canEdit(loaded, needed))
        LinkEraser(loaded, needed, edits).erase({"before", "notify"}, loaded.model.nameOf(waiting));
    std::ranges::sort(edits, std::greater<>(), &Edit::range);
    return edits;
}

} // namespace rehearse
