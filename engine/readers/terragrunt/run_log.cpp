#include "engine/readers/terragrunt/run_log.h"
#include "engine/base/text.h"
#include "engine/input/decode.h"
#include <re2/re2.h>

namespace rehearse::terragrunt {
namespace {

using Visit = std::function<void(const terraform::LogLine&)>;

class UnitLines {
public:
    explicit UnitLines(const Visit& visit) : visit_(visit) {}

    bool hasAny() const { return lastClock_.has_value(); }

    /// `19:14:38.271 STDOUT [data/db] tofu: TEXT`, after any prefix that holds no quote.
    bool readText(std::string_view line, std::size_t offset) {
        static const RE2 head(R"([^"]*?(\d\d:\d\d:\d\d\.\d+) STD(?:OUT|ERR) +(?:\[(.*?)\] )?[\w.-]+: ?)");
        re2::StringPiece rest(line.data(), line.size());
        std::string time;
        std::string unit;
        if (!RE2::Consume(&rest, head, &time, &unit))
            return false;
        handOn({rest.data(), rest.size()}, unit, time, offset);
        return true;
    }

    void readJson(std::string_view line, std::size_t offset) {
        const std::optional<JsonDocument> document =
            JsonDocument::parse(line.substr(std::min(line.find('{'), line.size())));
        const Json entry = document ? document->root() : Json();
        const std::string_view level = entry["level"].text();
        if ((level != "stdout" && level != "stderr") || !entry["msg"].isText())
            return;
        const std::string message = withoutTerminalCodes(entry["msg"].string());
        for (const std::string_view text : split(message, '\n'))
            handOn(text, entry["working-dir"].text(), entry["time"].string(), offset);
    }

private:
    void handOn(std::string_view text, std::string_view unit, const std::string& time, std::size_t offset) {
        if (unit.starts_with("./"))
            unit.remove_prefix(2);
        visit_({.text = text.substr(0, text.find_last_not_of(" \t\r") + 1),
                .offset = offset,
                .unit = unit == "." ? "" : unit,
                .clock = clockAt(time)});
    }

    /// The clock has no date, so going back by over half a day is a new day.
    double clockAt(const std::string& time) {
        static const RE2 timeOfDay(R"((\d\d):(\d\d):(\d\d(?:\.\d+)?))");
        constexpr double secondsInADay = 86'400;
        int hours = 0;
        int minutes = 0;
        std::string seconds;
        if (!RE2::PartialMatch(time, timeOfDay, &hours, &minutes, &seconds))
            return lastClock_.emplace(lastClock_.value_or(0));
        double clock = startOfDay_ + (hours * 60 + minutes) * 60 + parseNumber(seconds).value_or(0);
        if (lastClock_ && clock < *lastClock_ - secondsInADay / 2) {
            startOfDay_ += secondsInADay;
            clock += secondsInADay;
        }
        return lastClock_.emplace(clock);
    }

    const Visit& visit_;
    double startOfDay_ = 0;
    std::optional<double> lastClock_;
};

} // namespace

bool forEachLineOfUnits(std::string_view log, const Visit& visit) {
    const bool mayBeText = contains(log, " STDOUT ") || contains(log, " STDERR ");
    const bool mayBeJson = contains(log, "\"stdout\"") || contains(log, "\"stderr\"");
    if (!mayBeText && !mayBeJson)
        return false;
    UnitLines lines(visit);
    for (const std::string_view line : split(log, '\n')) {
        const auto offset = static_cast<std::size_t>(line.data() - log.data());
        if (!(mayBeText && lines.readText(line, offset)) && mayBeJson)
            lines.readJson(line, offset);
    }
    return lines.hasAny();
}

} // namespace rehearse::terragrunt
