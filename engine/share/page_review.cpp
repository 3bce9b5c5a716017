#include "engine/share/page_parts.h"

#include "engine/base/text.h"
#include "engine/share/change_list.h"
#include "engine/share/html.h"
#include "engine/view/filter.h"

#include <fmt/format.h>

namespace rehearse {
namespace {

using html::element;

std::string_view classOfDiffLine(const std::string& line) {
    if (line.starts_with('+'))
        return "good";
    if (line.starts_with('-'))
        return "bad";
    return line.starts_with('!') ? "caution" : "muted";
}

std::string diffBlockOf(const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines)
        text += fmt::format("<span class=\"{}\">{}</span>\n", classOfDiffLine(line), html::text(line));
    return text.empty() ? text : "<pre>" + text + "</pre>\n";
}

std::string articleOf(const BriefEntry& entry) {
    std::string text = element("h3", html::classOf(entry.label.tone), entry.label.text);
    text += fmt::format("<button class=\"name\" data-about=\"{}\">{}</button>\n", std::size_t(entry.resource),
                        html::wrappable(entry.title));
    text += element("p", "plain", entry.sentence);
    for (const std::string& value : entry.values)
        text += element("p", "code", value);
    text += element("p", "muted", entry.reach);
    if (!entry.source.empty())
        text += element("p", "muted", "Source: " + entry.source);
    return fmt::format("<article class=\"finding on-{}\">\n{}</article>\n", html::classOf(entry.label.tone), text);
}

std::string articleOf(const BriefRemedy& remedy) {
    std::string text;
    if (!remedy.isRecommended)
        text += element("h3", "caution", "Not recommended, but possible");
    text += element("p", "plain", remedy.summary);
    text += diffBlockOf(remedy.diff);
    for (const std::string& cost : remedy.costs)
        text += element("p", "muted", "Cost: " + cost);
    return "<article>\n" + text + "</article>\n";
}

std::string noteOfMore(std::size_t count) {
    if (count == 0)
        return {};
    return element("p", "muted", fmt::format("And {} more, which the program lists.", groupedDigits(count)));
}

/// The first few stand open, so that the safe way is not far below.
std::string sectionOfFindings(const Brief& brief) {
    constexpr std::size_t mostOpen = 3;
    if (brief.entries.empty())
        return {};
    std::string open;
    std::string folded;
    for (std::size_t index = 0; index < brief.entries.size(); ++index)
        (index < mostOpen ? open : folded) += articleOf(brief.entries[index]);
    if (!folded.empty())
        folded = fmt::format("<details><summary>{} more</summary>\n{}{}</details>\n",
                             brief.entries.size() - mostOpen + brief.entriesLeftOut, folded,
                             noteOfMore(brief.entriesLeftOut));
    return element("h2", "section", join(brief.tally, ", ")) + open + folded;
}

std::string sectionOfSafeWay(const Brief& brief) {
    if (brief.outlook.text.empty())
        return {};
    std::string text = "<h2 class=\"section\" id=\"safe-way\">The safe way</h2>\n";
    text += element("p", html::classOf(brief.outlook.tone), brief.outlook.text);
    for (const BriefRemedy& remedy : brief.remedies)
        text += articleOf(remedy);
    text += noteOfMore(brief.remediesLeftOut);
    if (!brief.commands.empty())
        text += element("p", "plain", "Apply in this order:") + diffBlockOf(brief.commands);
    return text;
}

std::string sectionOfChanges(const Sharing& sharing, const Brief& brief) {
    constexpr std::size_t mostLines = 300;
    const ChangeList list = listChanges(sharing, mostLines);
    if (list.lines.empty() || brief.facts.empty())
        return {};
    std::string text =
        element("h2", "section", counted(list.changes, "change") + ", by module") + diffBlockOf(list.lines);
    if (list.unnamed > 0)
        text += element("p", "muted", fmt::format("The search finds the other {}.", groupedDigits(list.unnamed)));
    return text;
}

} // namespace

std::string headerOfPage(const Sharing& sharing, const Brief& brief, const Presentation& presentation) {
    std::string text = element("h1", html::classOf(brief.verdict.tone), brief.verdict.text);
    text += "<p class=\"facts\">";
    for (const std::string& fact : brief.facts)
        text += fmt::format("<span>{} ·</span> ", html::text(fact));
    text += fmt::format("<span>{}</span></p>\n", html::text(sharing.name));
    for (const Remark& caveat : brief.caveats)
        text += element("p", html::classOf(caveat.tone), caveat.text);
    if (const std::string filter = describeFilter(presentation.view, presentation.viewOptions); !filter.empty())
        text += element("p", "muted", fmt::format("The picture shows {}.", filter));
    return text;
}

std::string reviewOfPage(const Sharing& sharing, const Brief& brief, const Presentation& presentation) {
    std::string text = sectionOfFindings(brief) + sectionOfSafeWay(brief);
    text += element("h2", "section", "What this rests on");
    for (const std::string& note : brief.notes)
        text += element("p", "muted", note);
    text += element("p", "muted", "It is a simulation by Rehearse. " + join(presentation.headline.assumptions, " "));
    return text + sectionOfChanges(sharing, brief);
}

} // namespace rehearse
