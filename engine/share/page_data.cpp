#include "engine/share/page_parts.h"

#include "engine/base/json_writer.h"
#include "engine/layout/sight.h"
#include "engine/report/step_sentence.h"
#include "engine/review/losses.h"
#include "engine/share/html.h"

#include <absl/strings/str_replace.h>
#include <cmath>
#include <fmt/format.h>

namespace rehearse {
namespace {

/// Most lines of most explanations occur many times, so each is written once and named by its number.
class LineTable {
public:
    std::vector<std::size_t> numbersOf(const Explanation& explanation) {
        std::vector<std::size_t> numbers;
        for (const Explanation::Line& line : explanation.lines) {
            if (line.text.empty())
                continue;
            const std::string key = fmt::format("{} {} {}", line.role, line.link.value_or(noNode), line.text);
            const auto [entry, isNew] = numberOf_.try_emplace(key, lines_.size());
            if (isNew)
                lines_.push_back(&line);
            numbers.push_back(entry->second);
        }
        return numbers;
    }

    void write(JsonWriter& json) const {
        json.objects("lines", lines_, [&](const Explanation::Line* line) {
            json.field("role", line->role);
            json.field("text", printable(line->text));
            if (line->link)
                json.field("link", *line->link);
        });
    }

private:
    std::vector<const Explanation::Line*> lines_;
    std::unordered_map<std::string, std::size_t> numberOf_;
};

void writeMoment(JsonWriter& json, const PageContents& contents, const Moment& moment) {
    const Presentation& presentation = contents.presentation;
    constexpr std::size_t roomForSentence = 145;
    const StepSentence sentence =
        describeStepWithin(roomForSentence, presentation.rehearsal(), presentation.pace, moment.seconds);
    const double seconds = moment.seconds.value_or(0);
    json.field("share", std::round(1e4 * seconds / lengthOfAxis(presentation)) / 1e4);
    json.field("clock", formatClock(seconds));
    json.field("length", std::round(1e3 * moment.length));
    json.field("isStop", moment.isStop());
    json.field("title", sentence.title);
    json.field("sentence", printable(sentence.text()));
    json.objects("pools", contents.pools, [&](const Capacity* pool) {
        const Remark serving = moment.seconds ? describeServing(*pool, seconds) : Remark{};
        json.field("text", serving.text);
        json.field("tone", html::classOf(serving.tone));
    });
}

std::string pathThrough(const std::vector<Point>& points) {
    std::string path;
    for (const Point point : points)
        path += fmt::format("{}{:.0f} {:.0f}", path.empty() ? 'M' : ' ', point.x, point.y);
    return path;
}

} // namespace

std::string dataOfPage(const PageContents& contents) {
    const Presentation& presentation = contents.presentation;
    const View& view = presentation.view;
    std::optional<std::size_t> firstCard;
    if (!view.cards.empty())
        firstCard =
            findCardOfInterest(presentation.rehearsal(), presentation.study->review, view, *presentation.layout);

    JsonWriter json;
    LineTable lines;
    json.object([&] {
        json.field("legibleScale", contents.legibleScale);
        json.field("firstCard", firstCard);
        json.field("resourceCount", presentation.rehearsal().model().resourceCount());
        json.objects("moments", contents.moments, [&](const Moment& moment) { writeMoment(json, contents, moment); });
        json.objects("explanations", contents.explanations.all, [&](const Explanation& explanation) {
            json.field("lines", lines.numbersOf(explanation));
            if (explanation.card != none)
                json.field("card", std::size_t(explanation.card));
        });
        lines.write(json);
    });
    return absl::StrReplaceAll(json.finish(), {{"<", "\\u003c"}});
}

std::string spotsOfPage(const Presentation& presentation, const Explanations& explanations) {
    const Layout& layout = *presentation.layout;
    std::string text;
    for (const Explanations::Edge& edge : explanations.edges) {
        const std::vector<Point> points =
            pointsOfEdge(presentation.view, layout, edge.bundle, edge.source, edge.target);
        text += fmt::format("<path data-about=\"{}\" data-ends=\"{} {}\" d=\"{}\"/>\n", edge.explanation,
                            std::size_t(edge.source), std::size_t(edge.target), pathThrough(points));
    }
    for (const CardId card : layout.cards.ids()) {
        const Box box = layout.cards[card].grown(3);
        const std::size_t about = explanations.ofCard[card];
        text += fmt::format(
            R"(<rect data-about="{}" data-card="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="10">)",
            about, std::size_t(card), box.x, box.y, box.width, box.height);
        text += fmt::format("<title>{}</title></rect>\n", html::text(explanations.all[about].lines[0].text));
    }
    return text;
}

} // namespace rehearse
