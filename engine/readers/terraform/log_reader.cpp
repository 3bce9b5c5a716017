#include "engine/readers/terraform/log_reader.h"
#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/readers/terraform/log_lines.h"
#include "engine/readers/terraform/log_times.h"
#include "engine/readers/terragrunt/folders.h"
#include <cmath>
#include <utility>

namespace rehearse::terraform {
namespace {

using Entry = ApplyLog::Entry;
using Ending = ApplyLog::Ending;

/// Follows the lines of one run of an engine.
class RunReader {
public:
    explicit RunReader(FileId file) : file_(file) {}

    void read(const LogLine& line) {
        const auto offset = static_cast<std::uint32_t>(line.offset);
        place_ = {file_, offset, offset};
        clock_ = line.clock.value_or(clock_);
        if (line.event)
            readEvent(line.event);
        else
            readHumanLine(line);
    }

    ApplyLog finish() {
        closeError();
        // A failure with no time of its own is shown only as far as the log saw it run.
        for (Entry& entry : log_.entries)
            if (entry.ending == Ending::Open)
                entry.end = clock_;
        log_.isOver = log_.isOver && (!lastWasStart_ || log_.entries.empty());
        return std::move(log_);
    }

private:
    /// One whose lines are still coming.
    struct OpenError {
        ApplyLog::Error error{};
        std::string address{};
    };

    void start(Entry entry) {
        entry.start = entry.end = clock_;
        open_[entry.address].push_back(log_.entries.size());
        log_.entries.push_back(std::move(entry));
        lastWasStart_ = true;
    }

    /// Of several that are open, the one whose age fits best.
    Entry* findOpen(const std::string& address, Verb verb, std::optional<double> elapsed = {}) {
        Entry* best = nullptr;
        const auto misfit = [&](const Entry& entry) { return elapsed ? std::abs(clock_ - entry.start - *elapsed) : 0; };
        for (const std::size_t index : open_[address])
            if (Entry& entry = log_.entries[index];
                entry.ending == Ending::Open && entry.verb == verb && (!best || misfit(entry) + 0.5 < misfit(*best)))
                best = &entry;
        return best;
    }

    /// Data sources are also read while planning, which is no part of the apply.
    void planningEnded() {
        if (std::ranges::all_of(log_.entries, [](const Entry& entry) { return entry.verb == Verb::Read; })) {
            log_.entries.clear();
            open_.clear();
        }
    }

    void over() {
        log_.isOver = true;
        lastWasStart_ = false;
    }

    /// The error belongs to the operations of that address which are under way or have just failed.
    void blame(const std::string& address, ApplyLog::Error error) {
        error.text = trimmed(error.text);
        bool isNamed = false;
        for (const std::size_t index : open_[address]) {
            Entry& entry = log_.entries[index];
            isNamed = isNamed || entry.ending != Ending::Completed;
            if (entry.ending == Ending::Completed || entry.errorPlace)
                continue;
            entry.ending = Ending::Failed;
            entry.error = error.text;
            entry.errorPlace = error.place;
            if (hasClock_)
                entry.end = clock_;
        }
        if (!isNamed)
            log_.otherErrors.push_back(std::move(error));
        over();
    }

    void readEvent(Json event) {
        const std::string_view type = event["type"].text();
        if (const std::optional<std::int64_t> now = parseTimestamp(event["@timestamp"].text())) {
            origin_ = origin_.value_or(*now);
            clock_ = static_cast<double>(*now - *origin_) / 1e6;
        }
        const Json hook = event["hook"];
        const std::string address = hook["resource"]["addr"].string();
        const std::optional<Verb> verb =
            hook["action"].text() == "delete" ? Verb::Destroy : verbNamed(hook["action"].text());
        if (type == "planned_change" || (type == "change_summary" && event["changes"]["operation"].text() == "plan")) {
            planningEnded();
        } else if (type == "change_summary") {
            over();
        } else if (type == "apply_start" && verb && Address::parse(address)) {
            start({*verb, address, {}, hook["id_value"].string()});
        } else if (verb && (type == "apply_complete" || type == "apply_errored")) {
            Entry* entry = findOpen(address, *verb, hook["elapsed_seconds"].number());
            if (!entry)
                return;
            entry->end = clock_;
            entry->ending = type == "apply_complete" ? Ending::Completed : Ending::Failed;
        } else if (type == "diagnostic" && event["diagnostic"]["severity"].text() == "error") {
            const Json diagnostic = event["diagnostic"];
            blame(diagnostic["address"].string(),
                  {diagnostic["summary"].string() + "\n" + diagnostic["detail"].string(), place_});
        }
    }

    void readOperation(const OperationLine& line) {
        using Moment = OperationLine::Moment;
        log_.startsAreReconstructed = !hasClock_;
        if (line.moment == Moment::Starts) {
            start({line.verb, line.address, line.deposedKey});
            return;
        }
        Entry* entry = findOpen(line.address, line.verb);
        if (!entry && line.moment == Moment::Completes) { // The log starts in the middle of it.
            start({line.verb, line.address});
            entry = &log_.entries.back();
            entry->start -= line.seconds;
        }
        if (!entry)
            return;
        entry->end = hasClock_ ? clock_ : entry->start + line.seconds;
        entry->ending = line.moment == Moment::Completes ? Ending::Completed : Ending::Open;
        clock_ = std::max(clock_, entry->end);
    }

    void closeError() {
        if (error_)
            blame(error_->address, std::move(error_->error));
        error_.reset();
    }

    void addToError(std::string_view text) {
        constexpr std::string_view lead = "  with ";
        if (error_->address.empty() && text.starts_with(lead) && text.ends_with(","))
            error_->address = text.substr(lead.size(), text.size() - lead.size() - 1);
        else if (!text.empty() && !text.starts_with("  ")) // What is indented quotes the source.
            error_->error.text.append("\n").append(text);
    }

    /// False if the line is no part of an error or a box.
    bool readErrorLine(std::string_view text, bool followsABlank) {
        constexpr std::string_view side = "│";
        constexpr std::string_view lead = "Error: ";
        if (text == "╷" || text == "╵") {
            closeError();
            isAtTopOfBox_ = text == "╷";
            return true;
        }
        const bool isInABox = text.starts_with(side);
        if (isInABox)
            text = text.substr(std::min(side.size() + 1, text.size()));
        const bool mayStartOne = isInABox ? std::exchange(isAtTopOfBox_, false) || !error_ : followsABlank || !error_;
        if (mayStartOne && text.starts_with(lead)) {
            closeError();
            error_ = OpenError{{std::string(text.substr(lead.size())), place_}};
            return true;
        }
        if (isInABox && error_)
            addToError(text);
        return isInABox;
    }

    void readHumanLine(const LogLine& line) {
        hasClock_ = line.clock.has_value();
        // Terragrunt leaves blank lines out.
        if (readErrorLine(line.text, std::exchange(lastWasBlank_, line.text.empty()) || hasClock_))
            return;
        const std::optional<OperationLine> operation = readOperationLine(line.text);
        if (operation || endsAPlan(line.text) || endsAnApply(line.text) || line.text.starts_with("Warning: "))
            closeError();
        if (operation)
            readOperation(*operation);
        else if (endsAPlan(line.text))
            planningEnded();
        else if (endsAnApply(line.text))
            over();
        else if (error_)
            addToError(line.text);
    }

    FileId file_;
    /// Of the line in hand.
    SourceRange place_;
    ApplyLog log_;
    std::unordered_map<std::string, std::vector<std::size_t>> open_;
    std::optional<std::int64_t> origin_;
    double clock_ = 0;
    /// The lines for people have the time on them.
    bool hasClock_ = false;
    std::optional<OpenError> error_;
    bool isAtTopOfBox_ = false;
    bool lastWasBlank_ = true;
    bool lastWasStart_ = false;
};

void addRun(ApplyLog run, const std::string& side, ApplyLog& whole) {
    for (Entry& entry : run.entries) {
        entry.side = side;
        entry.address = qualified(side, entry.address);
        whole.entries.push_back(std::move(entry));
    }
    append(whole.otherErrors, run.otherErrors);
    whole.startsAreReconstructed = whole.startsAreReconstructed || run.startsAreReconstructed;
    whole.isOver = whole.isOver && run.isOver;
}

} // namespace

ApplyLog readLog(const Sources& sources, FileId file, Diagnostics& diagnostics) {
    std::map<std::string, RunReader, std::less<>> runs;
    std::size_t versionCount = 0;
    std::vector<std::uint32_t> damaged;
    forEachLogLine(sources[file].text, [&](const LogLine& line) {
        const bool isWhole = sources[file].text.find('\n', line.offset) != std::string::npos;
        if (line.text.starts_with('{') && contains(line.text, "\"@level\"") && isWhole)
            damaged.push_back(static_cast<std::uint32_t>(line.offset));
        if (line.event["type"].text() == "version")
            ++versionCount;
        auto run = runs.find(line.unit);
        if (run == runs.end())
            run = runs.try_emplace(std::string(line.unit), file).first;
        run->second.read(line);
    });
    if (!damaged.empty())
        diagnostics.push_back(makeWarning(Stage::Parse, Code::Syntax,
                                          counted(damaged.size(), "event") + " of the log cannot be read",
                                          "What they told is missing. Give the log as the engine wrote it.",
                                          SourceRange{file, damaged[0], damaged[0]}));
    if (versionCount > 1)
        diagnostics.push_back(makeWarning(
            Stage::Parse, Code::UnitsUnknown,
            "the log mixes the events of " + counted(versionCount, "run") + ", and does not tell which is of which",
            "If it is from `terragrunt run --all`, leave -json out: the plain log names the unit on each line."));

    ApplyLog whole{.isOver = !runs.empty()};
    for (auto& [unit, run] : runs)
        addRun(run.finish(), unit.empty() ? "" : terragrunt::sideOf(unit), whole);
    const double first = whole.entries.empty() ? 0 : std::ranges::min(whole.entries, {}, &Entry::start).start;
    for (Entry& entry : whole.entries) {
        entry.end = std::max(entry.start, entry.end) - first;
        entry.start -= first;
    }
    std::ranges::stable_sort(whole.entries, {}, &Entry::start);
    if (whole.entries.empty() && !whole.isOver && !trimmed(sources[file].text).empty())
        diagnostics.push_back(makeWarning(
            Stage::Parse, Code::NoEvents, sources[file].path + " has text, but no operation that was understood",
            "The apply may not have started yet. Else give the log as the engine wrote it."));
    return whole;
}

void maskErrors(const Secrets& secrets, ApplyLog& log) {
    for (Entry& entry : log.entries)
        entry.error = secrets.maskedWords(entry.error);
    for (ApplyLog::Error& error : log.otherErrors)
        error.text = secrets.maskedWords(error.text);
}

} // namespace rehearse::terraform
