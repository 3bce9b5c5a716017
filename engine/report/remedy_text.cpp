#include "engine/report/text_report.h"

#include "engine/base/text.h"
#include "engine/editing/diff.h"
#include "engine/report/remedy_wording.h"
#include "engine/report/review_wording.h"

#include <fmt/format.h>

namespace rehearse {
namespace {

bool readsPackedSource(const Loaded& loaded) {
    for (FileId file = 0; file < loaded.sources.size(); ++file)
        if (loaded.sources[file].coding == Coding::Packed)
            return true;
    return false;
}

class RemedyWriter {
public:
    RemedyWriter(const TerminalStyle& style, const Rehearsal& rehearsal, const Remedies& remedies)
        : style_(style), loaded_(*rehearsal.loaded), remedies_(remedies) {}

    std::string write(const Remark& verdict, const std::string& patchFile) {
        constexpr std::size_t mostPrinted = 25;
        text_ += style_.paint(verdict.text.empty() ? "There is no verdict" : verdict.text, textInkOf(verdict.tone));
        text_ += style_.line(fmt::format("  [{}]", nameOf(remedies_.verdict)), TextInk::Dim);
        const Remark outlook = describeOutlook(loaded_, remedies_);
        text_ += style_.line(outlook.text, textInkOf(outlook.tone));
        const std::vector<Remedy>& list = remedies_.list;
        for (const Remedy& remedy : std::span(list).first(std::min(list.size(), mostPrinted)))
            writeRemedy(remedy);
        if (list.size() > mostPrinted)
            text_ += "\n" + style_.line(fmt::format("And {} more; --json lists all.",
                                                    groupedDigits(list.size() - mostPrinted)));
        writeEnding(patchFile);
        return std::move(text_);
    }

private:
    void writeDetail(const std::string& detail, TextInk ink = TextInk::Plain) {
        text_ += std::string(15, ' ') + style_.line(detail, ink);
    }

    void writeRemedy(const Remedy& remedy) {
        const TextInk ink = remedy.isRecommended ? TextInk::Green : TextInk::Yellow;
        text_ += "\n" + style_.paint(fmt::format("{:<15}", nameOf(remedy.kind)), ink);
        text_ += style_.paint(remedy.address, TextInk::Bold);
        text_ += style_.line(remedy.isRecommended ? "  recommended" : "  not recommended", ink);
        writeDetail(remedy.summary);
        writeDetail(describeGain(loaded_, remedy).text);
        for (const std::string& cost : remedy.costs)
            writeDetail("Cost: " + cost);
        if (remedy.patch)
            writeChangedLines(hunksOf(loaded_, *remedy.patch));
        if (!remedy.isRecommended)
            for (const std::string& command : commandsOf(loaded_, remedy.amendments))
                writeDetail(command);
    }

    void writeChangedLines(const std::vector<Hunk>& hunks) {
        if (hunks.empty())
            writeDetail("The source has this already.", TextInk::Dim);
        for (const Hunk& hunk : hunks) {
            writeDetail(hunk.describePlace(), TextInk::Dim);
            for (const Hunk::Line& line : hunk.lines)
                if (line.sign != ' ')
                    writeDetail(line.shown(), line.sign == '+' ? TextInk::Green : TextInk::Red);
        }
    }

    void writeEnding(const std::string& patchFile) {
        if (!remedies_.recommendsAny())
            return;
        text_ += "\n";
        if (!hunksOf(loaded_, remedies_.patch()).empty()) {
            const std::string folder = findSourceFolder(loaded_).value_or("");
            const std::string where = folder.empty() || folder == "." ? "the source folder" : folder;
            text_ +=
                style_.line(patchFile.empty() ? "Write the recommended edits as a patch with --patch FILE."
                                              : fmt::format("The recommended edits are in {}, for patch -p1 in {}.",
                                                            patchFile, where));
        }
        if (readsPackedSource(loaded_) && !findSourceFolder(loaded_))
            text_ += style_.line("The source inside a saved plan cannot be edited. For a patch, add --source DIR.");
        const std::vector<std::string> commands = commandsOf(loaded_, remedies_.amendments());
        if (!commands.empty())
            text_ += style_.line("Apply in this order:");
        for (const std::string& command : commands)
            text_ += "  " + style_.line(command, TextInk::Bold);
        if (const std::string_view next = describeNextStep(loaded_.model.traits); !next.empty())
            text_ += style_.line(next);
    }

    const TerminalStyle& style_;
    const Loaded& loaded_;
    const Remedies& remedies_;
    std::string text_;
};

} // namespace

std::string TextReport::remedies(const Rehearsal& rehearsal, const Review& review, const Remedies& remedies,
                                 const std::string& patchFile) const {
    return RemedyWriter(style_, rehearsal, remedies).write(describeVerdict(rehearsal, review), patchFile);
}

} // namespace rehearse
