#pragma once

#include "engine/base/json.h"
#include "engine/model/change.h"
#include <functional>

// Takes a log apart by its structure. What is inside a value, an output or a provisioner's line never counts.
namespace rehearse::terraform {

/// One thing that an engine printed, without what a CI system or Terragrunt put around it.
struct LogLine {
    /// A line for people, from the engine's own margin on. Empty for an event.
    std::string_view text{};
    /// Of `-json`. It lasts only for the visit.
    Json event{};
    /// Where in the log it starts.
    std::size_t offset = 0;
    /// Terragrunt tells these. The clock is in seconds from any start.
    std::string_view unit{};
    std::optional<double> clock{};
};

/// Visits them in their order. A last line that is still being written is passed over if it is an event.
void forEachLogLine(std::string_view log, const std::function<void(const LogLine&)>& visit);

/// What a line for people says about an operation.
struct OperationLine {
    enum class Moment { Starts, GoesOn, Completes };

    Verb verb = Verb::Create;
    Moment moment = Moment::Starts;
    std::string address{};
    std::string deposedKey{};
    /// Since it started.
    double seconds = 0;
};

/// Nothing unless the whole line, from its margin, is of that form.
std::optional<OperationLine> readOperationLine(std::string_view line);
/// "Apply complete!" and the like.
bool endsAnApply(std::string_view line);
/// "Plan: 1 to add" and the like.
bool endsAPlan(std::string_view line);

/// Whether it has an operation or the end of an apply, and is not the output of `show -json` with such lines around.
bool tellsOfAnApply(std::string_view log);

} // namespace rehearse::terraform
