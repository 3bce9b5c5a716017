#include "engine/share/comment.h"

#include "engine/base/text.h"
#include "engine/share/change_list.h"
#include "engine/share/markdown.h"
#include "engine/share/small_diagram.h"

#include <fmt/format.h>

namespace rehearse {
namespace {

using markdown::prose;

/// How much of each part a comment has.
struct Extent {
    std::size_t changeLines = 0;
    bool hasDiagram = false;
    std::size_t entries = 0;
    std::size_t remedies = 0;
};

/// From the longest to the shortest. The least important part gives way first.
constexpr Extent extents[] = {
    {.changeLines = 80, .hasDiagram = true, .entries = 50, .remedies = 12},
    {.changeLines = 10, .hasDiagram = true, .entries = 50, .remedies = 12},
    {.entries = 50, .remedies = 12},
    {.entries = 12, .remedies = 12},
    {.entries = 4, .remedies = 3},
    {.entries = 1, .remedies = 1},
    {},
};

// More would push the safe way off the first screen, so the rest is folded away.
constexpr std::size_t mostOpenEntries = 4;
constexpr std::size_t mostOpenRemedies = 3;
constexpr std::size_t mostLinesOfBlock = 16;
constexpr std::size_t mostChangeLinesIfSafe = 15;

std::string_view lampOf(Tone tone) {
    constexpr std::string_view lamps[] = {"⚪", "🟢", "🟠", "🔴"};
    return lamps[static_cast<std::size_t>(tone)];
}

template <class T>
std::span<const T> between(const std::vector<T>& items, std::size_t from, std::size_t to) {
    const std::size_t end = std::min(to, items.size());
    const std::size_t start = std::min(from, end);
    return std::span(items).subspan(start, end - start);
}

std::string shortBlock(std::string_view language, std::vector<std::string> lines) {
    if (lines.size() > mostLinesOfBlock) {
        const std::size_t more = lines.size() - mostLinesOfBlock;
        lines.resize(mostLinesOfBlock);
        lines.push_back("# and " + counted(more, "more line"));
    }
    return markdown::block(language, lines);
}

class CommentWriter {
public:
    CommentWriter(const Sharing& sharing, const Brief& brief, const std::string& diagram, Extent extent)
        : sharing_(sharing), brief_(brief), diagram_(diagram), extent_(extent) {}

    std::string write() {
        text_ = fmt::format("{}\n### {} {}\n", commentMarker, lampOf(brief_.verdict.tone), brief_.verdict.text);
        writeFacts();
        writeEntries();
        writeSafeWay();
        writeDiagram();
        writeChanges();
        writeSmallPrint();
        return std::move(text_);
    }

private:
    void paragraph(const std::string& marked) { text_ += "\n" + marked + "\n"; }
    void openDetails(const std::string& summary) { paragraph(fmt::format("<details><summary>{}</summary>", summary)); }
    void closeDetails() { paragraph("</details>"); }

    void writeFacts() {
        std::vector<std::string> parts;
        if (!brief_.tally.empty())
            parts.push_back(fmt::format("**{}**", join(brief_.tally, ", ")));
        for (const std::string& fact : brief_.facts)
            parts.push_back(prose(fact));
        if (!parts.empty())
            paragraph(join(parts, " · "));
        for (const Remark& caveat : brief_.caveats)
            paragraph("> " + prose(caveat.text));
    }

    void writeEntryList(std::span<const BriefEntry> entries) {
        text_ += "\n";
        for (const BriefEntry& entry : entries) {
            text_ += fmt::format("- **{}**: {}<br>{}", entry.label.text, prose(entry.title), prose(entry.sentence));
            for (const std::string& value : between(entry.values, 0, 4))
                text_ += "<br>" + markdown::code(value);
            text_ += "\n";
        }
    }

    void writeEntries() {
        const auto open = between(brief_.entries, 0, std::min(extent_.entries, mostOpenEntries));
        const auto folded = between(brief_.entries, mostOpenEntries, extent_.entries);
        if (!open.empty())
            writeEntryList(open);
        if (!folded.empty()) {
            openDetails(groupedDigits(folded.size()) + " more");
            writeEntryList(folded);
            closeDetails();
        }
        noteLeftOut(brief_.entries.size() + brief_.entriesLeftOut - open.size() - folded.size(), "group",
                    " of findings");
    }

    /// A cost that many have is told once.
    void writeRemedyList(std::span<const BriefRemedy> remedies) {
        for (const BriefRemedy& remedy : remedies) {
            std::string marked = prose(remedy.summary);
            if (!remedy.isRecommended)
                marked.insert(0, "**Not recommended, but possible:** ");
            for (const std::string& cost : between(remedy.costs, 0, 4))
                if (costsTold_.insert(cost).second)
                    marked += fmt::format("<br><sub>Cost: {}</sub>", prose(cost));
            paragraph(marked);
            if (!remedy.diff.empty())
                text_ += "\n" + shortBlock("diff", remedy.diff);
        }
    }

    void writeSafeWay() {
        if (brief_.outlook.text.empty())
            return;
        paragraph("#### The safe way");
        paragraph(prose(brief_.outlook.text));
        const auto open = between(brief_.remedies, 0, std::min(extent_.remedies, mostOpenRemedies));
        const auto folded = between(brief_.remedies, mostOpenRemedies, extent_.remedies);
        writeRemedyList(open);
        if (!folded.empty()) {
            openDetails(groupedDigits(folded.size()) + " more");
            writeRemedyList(folded);
            closeDetails();
        }
        noteLeftOut(brief_.remedies.size() + brief_.remediesLeftOut - open.size() - folded.size(), "step",
                    " of the safe way");
        writeCommands();
    }

    /// A command that was shortened would do something else, so there are all of them or none.
    void writeCommands() {
        constexpr std::size_t longestCommand = 200;
        const std::vector<std::string>& commands = brief_.commands;
        if (commands.empty())
            return;
        const auto isShort = [](const std::string& command) { return printable(command).size() <= longestCommand; };
        if (commands.size() > mostLinesOfBlock || !std::ranges::all_of(commands, isShort) || extent_.remedies == 0) {
            paragraph(fmt::format("It takes {}, which `rehearse remedy` gives.", counted(commands.size(), "command")));
            return;
        }
        paragraph("Apply in this order:");
        text_ += "\n" + markdown::block("sh", commands);
    }

    void writeDiagram() {
        if (brief_.entries.empty())
            return;
        if (extent_.hasDiagram && !diagram_.empty())
            text_ += fmt::format("\n```mermaid\n{}```\n", diagram_);
        else
            leftOut_.emplace_back("the picture");
    }

    void writeChanges() {
        std::size_t mostLines = extent_.changeLines;
        if (brief_.entries.empty())
            mostLines = std::min(mostLines, mostChangeLinesIfSafe);
        if (brief_.facts.empty())
            return;
        const ChangeList list = listChanges(sharing_, mostLines);
        if (list.unnamed > 0)
            leftOut_.push_back("the names of " + counted(list.unnamed, "change"));
        if (list.lines.empty())
            return;
        openDetails(counted(list.changes, "change") + ", by module");
        text_ += "\n" + markdown::block("diff", list.lines);
        closeDetails();
    }

    void noteLeftOut(std::size_t count, std::string_view noun, std::string_view ofWhat) {
        if (count > 0)
            leftOut_.push_back(counted(count, noun) + std::string(ofWhat));
    }

    void writeSmallPrint() {
        std::vector<std::string> sentences;
        for (const std::string& note : brief_.notes)
            sentences.push_back(prose(note));
        if (!leftOut_.empty())
            sentences.push_back(fmt::format("Left out for length: {}.", listed(leftOut_, leftOut_.size())));
        if (!sharing_.name.empty())
            sentences.push_back(fmt::format("Simulated by Rehearse from {}.", markdown::code(sharing_.name)));
        if (!sentences.empty())
            paragraph(fmt::format("<sub>{}</sub>", join(sentences, " ")));
    }

    const Sharing& sharing_;
    const Brief& brief_;
    const std::string& diagram_;
    Extent extent_;
    std::string text_;
    std::vector<std::string> leftOut_;
    std::set<std::string> costsTold_;
};

} // namespace

std::string commentOf(const Sharing& sharing, std::size_t longest) {
    const Brief brief = briefOf(sharing);
    std::string diagram;
    if (!brief.entries.empty())
        diagram = smallDiagramOf(sharing.rehearsal, sharing.review);

    std::string comment;
    for (const Extent& extent : extents) {
        comment = CommentWriter(sharing, brief, diagram, extent).write();
        if (comment.size() <= longest)
            break;
    }
    return comment;
}

} // namespace rehearse
