#include "engine/readers/terraform/log_lines.h"
#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/readers/terraform/address.h"
#include "engine/readers/terraform/log_times.h"
#include "engine/readers/terragrunt/run_log.h"
#include <re2/re2.h>

namespace rehearse::terraform {
namespace {

using Visit = std::function<void(const LogLine&)>;
using Moment = OperationLine::Moment;

constexpr std::size_t nowhere = std::string_view::npos;
/// No line of an operation is longer. A plan in JSON is, and need not be searched.
constexpr std::size_t longestLine = 1 << 20;

constexpr LazyRE2 endOfApply = {R"(((?:Apply|Destroy) complete!(?: Resources: [\w ,]*\.?)?)$)"};
constexpr LazyRE2 endOfPlan = {R"((Plan: \d+ to [\w ,]*\.?)$)"};

std::size_t findAtEnd(std::string_view line, const LazyRE2& pattern) {
    re2::StringPiece found;
    const bool mayMatch = line.size() <= longestLine && (contains(line, "complete!") || contains(line, "Plan: "));
    if (!mayMatch || !RE2::PartialMatch({line.data(), line.size()}, *pattern, &found))
        return nowhere;
    return static_cast<std::size_t>(found.data() - line.data());
}

struct Phrase {
    std::string_view words;
    Verb verb;
    Moment moment;
};
constexpr Phrase phrases[] = {{": Creating...", Verb::Create, Moment::Starts},
                              {": Still creating...", Verb::Create, Moment::GoesOn},
                              {": Creation complete", Verb::Create, Moment::Completes},
                              {": Modifying...", Verb::Update, Moment::Starts},
                              {": Still modifying...", Verb::Update, Moment::GoesOn},
                              {": Modifications complete", Verb::Update, Moment::Completes},
                              {": Destroying...", Verb::Destroy, Moment::Starts},
                              {": Still destroying...", Verb::Destroy, Moment::GoesOn},
                              {": Destruction complete", Verb::Destroy, Moment::Completes},
                              {": Reading...", Verb::Read, Moment::Starts},
                              {": Still reading...", Verb::Read, Moment::GoesOn},
                              {": Read complete", Verb::Read, Moment::Completes}};

/// `rest` follows the phrase: " after 1m2s [id=…]", or " [id=…, 1m0s elapsed]".
double secondsAfter(const Phrase& phrase, std::string_view rest) {
    constexpr std::string_view lead = " after ";
    if (phrase.moment == Moment::Completes)
        return rest.starts_with(lead) ? parseElapsed(rest.substr(lead.size())) : 0;
    const std::string_view upToFigure = rest.substr(0, rest.rfind(" elapsed"));
    return phrase.moment == Moment::GoesOn ? parseElapsed(rest.substr(upToFigure.find_last_of("[( ") + 1)) : 0;
}

/// It may be cut off anywhere, since the log may still be written.
bool canFollowAPhrase(std::string_view rest) {
    static const RE2 form(R"((?: (?:a|af|aft|afte|after(?: [\d.hms]*)?))?(?: (?:[\[(].*)?)?)");
    return RE2::FullMatch({rest.data(), rest.size()}, form);
}

struct PlacedOperation {
    OperationLine operation;
    /// Where its address starts.
    std::size_t start = 0;
};

/// The text ends in an address, which may be followed by ` (deposed object 1a2b)`.
std::optional<PlacedOperation> findSubject(std::string_view text) {
    constexpr std::size_t longestPrefix = 400;
    PlacedOperation found;
    if (const std::size_t deposed = text.rfind(" (deposed"); deposed != nowhere && text.ends_with(")")) {
        found.operation.deposedKey = text.substr(text.rfind(' ') + 1);
        found.operation.deposedKey.pop_back();
        text = text.substr(0, deposed);
    }
    while (found.start < std::min(text.size(), longestPrefix)) {
        if (Address::parse(text.substr(found.start))) {
            found.operation.address = text.substr(found.start);
            return found;
        }
        found.start = std::min(text.find_first_of(" \t", found.start), text.size()) + 1;
    }
    return std::nullopt;
}

/// Whatever stands before it.
std::optional<PlacedOperation> findOperation(std::string_view line) {
    if (line.size() > longestLine || !(contains(line, "ing...") || contains(line, " complete")))
        return std::nullopt;
    const Phrase* first = nullptr;
    std::size_t at = nowhere;
    for (const Phrase& phrase : phrases)
        if (line.find(phrase.words) < at) {
            first = &phrase;
            at = line.find(phrase.words);
        }
    if (!first || !canFollowAPhrase(line.substr(at + first->words.size())))
        return std::nullopt;
    std::optional<PlacedOperation> found = findSubject(line.substr(0, at));
    if (found) {
        found->operation.verb = first->verb;
        found->operation.moment = first->moment;
        found->operation.seconds = secondsAfter(*first, line.substr(at + first->words.size()));
    }
    return found;
}

/// A CI system puts no open quote before a line. A provisioner's lines have `ADDRESS (NAME): ` there.
bool canBeAPrefix(std::string_view text) {
    static const RE2 ofProvisioner(R"(\w\.\S+ \([\w-]+\): )");
    return std::ranges::count(text, '"') % 2 == 0 && !RE2::PartialMatch({text.data(), text.size()}, ofProvisioner);
}

/// What stands before a line that the engine prints at its margin. Nothing for any other line.
std::optional<std::string_view> prefixOfKnownLine(std::string_view line) {
    std::size_t start = std::min(findAtEnd(line, endOfApply), findAtEnd(line, endOfPlan));
    if (const std::optional<PlacedOperation> operation = findOperation(line))
        start = operation->start;
    if (start == nowhere || !canBeAPrefix(line.substr(0, start)))
        return std::nullopt;
    return line.substr(0, start);
}

/// How much of the line is like the prefix, in which any number stands for any other. Nothing if it is not.
std::optional<std::size_t> matchPrefix(std::string_view prefix, std::string_view line) {
    constexpr std::string_view digits = "0123456789";
    std::size_t at = 0;
    while (!prefix.empty()) {
        const std::size_t wanted = std::min(prefix.find_first_not_of(digits), prefix.size());
        const std::size_t found = std::min(line.find_first_not_of(digits, at), line.size()) - at;
        if (at == line.size()) // A blank line may lose the space at the end of its prefix.
            return trimmed(prefix).empty() ? std::optional(at) : std::nullopt;
        if (wanted > 0 ? found == 0 : prefix[0] != line[at])
            return std::nullopt;
        prefix.remove_prefix(std::max<std::size_t>(wanted, 1));
        at += wanted > 0 ? found : 1;
    }
    return at;
}

bool isLogEvent(Json json) {
    return json["type"].isText() && (json["@level"] || json["@message"] || json["@timestamp"]);
}

class LineWalker {
public:
    LineWalker(std::string_view log, const Visit& visit) : log_(log), visit_(visit), lines_(split(log, '\n')) {
        for (std::string_view& line : lines_) {
            line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
            const std::optional<std::string_view> prefix = prefixOfKnownLine(line);
            if (prefix && (!margin_ || prefix->size() < margin_->size()))
                margin_ = prefix;
        }
    }

    void walk() {
        for (index_ = 0; index_ < lines_.size(); ++index_) {
            const std::string_view text = withoutPrefix(lines_[index_]);
            if (!isInHeredoc(text) && !visitEvent(text))
                visit_({.text = text, .offset = offsetOf(text)});
        }
    }

private:
    std::size_t offsetOf(std::string_view part) const { return static_cast<std::size_t>(part.data() - log_.data()); }

    std::string_view withoutPrefix(std::string_view line) const {
        const std::optional<std::size_t> length = matchPrefix(margin_.value_or(""), line);
        const std::string_view text = line.substr(length.value_or(0));
        // A prefix can change, as a weekday does, and only some lines may have the time on them.
        const bool mayHaveItsOwn = !length || text.starts_with('[') || isDigits(text.substr(0, 1));
        return mayHaveItsOwn ? text.substr(prefixOfKnownLine(text).value_or("").size()) : text;
    }

    /// An output of several lines stands at the margin.
    bool isInHeredoc(std::string_view text) {
        static const RE2 opening(R"([\w-]+ = .*<<-?(\w+))");
        if (heredocEnd_.empty())
            return text.size() < longestLine && contains(text, "<<") &&
                   RE2::FullMatch({text.data(), text.size()}, opening, &heredocEnd_);
        if (trimmed(text) == heredocEnd_)
            heredocEnd_.clear();
        return true;
    }

    /// Of an object whose opening brace stands alone, in that column.
    std::optional<std::size_t> findLastLineOfObject(std::size_t column) const {
        constexpr std::size_t mostLines = 2000;
        for (std::size_t last = index_ + 1; last < std::min(lines_.size(), index_ + mostLines); ++last) {
            if (lines_[last].size() <= column || lines_[last][column] == ' ')
                continue;
            return lines_[last][column] == '}' ? std::optional(last) : std::nullopt;
        }
        return std::nullopt;
    }

    bool visitEvent(std::string_view text) {
        const std::size_t brace = text.find('{');
        const bool isInAValue = margin_ && text.starts_with(' ');
        if (brace == nowhere || isInAValue || text.size() > longestLine || !canBeAPrefix(text.substr(0, brace)))
            return false;
        std::string json(text.substr(brace));
        std::size_t last = index_;
        if (json == "{") {
            const std::size_t column = lines_[index_].size() - 1;
            last = findLastLineOfObject(column).value_or(index_);
            for (std::size_t next = index_ + 1; next <= last; ++next)
                json += lines_[next].substr(std::min(column, lines_[next].size()));
        }
        if (json.ends_with(','))
            json.pop_back();
        const std::optional<JsonDocument> document = contains(json, "\"@") ? JsonDocument::parse(json) : std::nullopt;
        if (!document || !isLogEvent(document->root()))
            return false;
        visit_({.event = document->root(), .offset = offsetOf(text) + brace});
        index_ = last;
        return true;
    }

    std::string_view log_;
    const Visit& visit_;
    std::vector<std::string_view> lines_;
    /// The shortest prefix of a line that is known to stand at the margin.
    std::optional<std::string_view> margin_;
    std::size_t index_ = 0;
    std::string heredocEnd_;
};

} // namespace

std::optional<OperationLine> readOperationLine(std::string_view line) {
    std::optional<PlacedOperation> found = findOperation(line);
    if (!found || found->start != 0)
        return std::nullopt;
    return std::move(found->operation);
}

bool endsAnApply(std::string_view line) {
    return findAtEnd(line, endOfApply) == 0;
}

bool endsAPlan(std::string_view line) {
    return findAtEnd(line, endOfPlan) == 0;
}

void forEachLogLine(std::string_view log, const Visit& visit) {
    if (terragrunt::forEachLineOfUnits(log, visit))
        return;
    if (trimmed(log).starts_with('['))
        if (const std::optional<JsonDocument> list = JsonDocument::parse(log)) {
            for (const Json event : list->root().items())
                if (isLogEvent(event))
                    visit({.event = event});
            return;
        }
    LineWalker(log, visit).walk();
}

bool tellsOfAnApply(std::string_view log) {
    static const RE2 startOfShownJson(R"(\{\s*"format_version"|\s+"format_version":.*,$)");
    bool tells = false;
    bool holdsShownJson = false;
    std::string_view lineBefore;
    forEachLogLine(log, [&](const LogLine& line) {
        const std::string_view type = line.event["type"].text();
        const bool sumsUpAnApply = type == "change_summary" && line.event["changes"]["operation"].text() != "plan";
        const bool isOfAChange = type.starts_with("apply_") && line.event["hook"]["action"].text() != "read";
        if (!tells) {
            const std::optional<OperationLine> operation = readOperationLine(line.text);
            tells =
                sumsUpAnApply || isOfAChange || endsAnApply(line.text) || (operation && operation->verb != Verb::Read);
        }
        re2::StringPiece text(line.text.data(), line.text.size());
        const bool opensADocument = line.text.starts_with('{') || lineBefore == "{";
        holdsShownJson = holdsShownJson || (opensADocument && RE2::Consume(&text, startOfShownJson));
        lineBefore = line.text.size() == 1 && line.text[0] == '{' ? "{" : "";
    });
    return tells && !holdsShownJson;
}

} // namespace rehearse::terraform
