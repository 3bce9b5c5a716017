#include "app/cli/shared_options.h"

namespace rehearse {
namespace {

/// From "create machine.web=120".
WhatIf parseDuration(const std::string& value) {
    const std::size_t space = value.find(' ');
    const std::size_t sign = value.rfind('=');
    const std::optional<Verb> verb = verbNamed(value.substr(0, space));
    if (!verb || sign == std::string::npos || sign < space)
        throw CLI::ValidationError("--duration", "expected a value such as 'create machine.web=120'");
    const std::string address = value.substr(space + 1, sign - space - 1);
    const double seconds = numberWithin("--duration", value.substr(sign + 1), anySeconds);
    return {.kind = WhatIf::Kind::Duration, .target = {address}, .verb = verb, .seconds = seconds};
}

/// From "machine=3".
void takeQuota(const std::string& value, ApplyOptions& apply) {
    const std::size_t sign = value.find('=');
    if (sign == std::string::npos)
        throw CLI::ValidationError("--quota", "expected a value such as machine=3");
    const std::string type = value.substr(0, sign);
    const double most = numberWithin("--quota", value.substr(sign + 1), anyCount);
    apply.quotas[type] = static_cast<long>(most);
}

/// Any of its three options may be the first to be taken.
Focus& focusOf(ViewOptions& view) {
    if (!view.focus)
        view.focus.emplace();
    return *view.focus;
}

void addFocus(Options& options) {
    ViewOptions& view = options.arguments().view;
    const auto setAddress = [&view](const std::string& address) { focusOf(view).address = address; };
    const auto setHops = [&view](double hops) { focusOf(view).hops = static_cast<std::size_t>(hops); };
    const auto setSide = [&view](std::size_t index) { focusOf(view).side = static_cast<Focus::Side>(index); };
    options.text("--focus", "ADDRESS", "Only this resource or module, what it waits for and what waits for it",
                 setAddress);
    options.number("--hops", "N", "With --focus: at most N edges away", anyCount, setHops)->needs("--focus");
    options.choice("--follow", {"both", "needs", "dependents"}, "With --focus: which side", setSide)->needs("--focus");
}

void addEvaluation(Options& options) {
    Evaluating& evaluating = options.arguments().request.evaluating;
    options.beginGroup("A folder of Terraform source");
    options.flag("--evaluate", "Work out count and for_each; the default in the window, review and remedy",
                 [&evaluating] { evaluating.isWanted = true; });
    options.flag("--no-evaluate", "One vertex for each block", [&evaluating] { evaluating.isWanted = false; })
        ->excludes("--evaluate");
    options.inOrder("--var", "NAME=VALUE", "Set a variable of the root module",
                    [&evaluating](const std::string& text) { evaluating.variables.push_back({text}); });
    options.inOrder("--var-file", "FILE", "Set variables from a file", [&evaluating](const std::string& path) {
        evaluating.variables.push_back({path, true});
    });
    options.text("--workspace", "NAME", "The value of terraform.workspace", evaluating.workspace);
}

} // namespace

void addInputs(Options& options, InputsAre need) {
    options.inputs("INPUT", "", "Files or folders, told apart by their content; - is standard input")
        ->allow_extra_args()
        ->required(need == InputsAre::Required);
    addReading(options);
}

void addReading(Options& options) {
    Request& request = options.arguments().request;
    options.beginGroup("Input");
    options.text("--from", "FILE", "Start from a saved state or an older record; for a plan, its raw state",
                 request.from);
    options.text("--source", "DIR", "The Terraform source of a plan, or the Terragrunt tree of a folder of plans",
                 request.source);
    options.text("--graph", "FILE", "The output of `terraform graph`, or of `terragrunt dag graph`", request.graph);
    options.text("--timings", "LOG", "Learn durations from the log of an apply", request.timings);
    options.repeated("--with", "FILE", "Lay a record over the input: durations, pools, what-ifs",
                     [&request](const std::string& path) { request.with.push_back(path); });
    options.repeated("--facts", "FILE", "Your own rows of effects or refusals, which win over the built-in ones",
                     [&request](const std::string& path) { request.facts.push_back(path); });
    options.text("--environment", "NAME", "Which environment of a record; the first by default",
                 [&request](const std::string& name) { request.environment = name; });
    options.choice("--duplicates", {"error", "merge"}, "What two declarations of one address mean",
                   [&request](std::size_t index) { request.mergeDuplicates = index == 1; });
    options.flag("--untyped", request.untyped, "Skip a record's types, to see what would get through without them");
    options.flag("--in-sync", request.inSync,
                 "Start with a catalog or a record in place, but for what --changed names");
    options.flag("--destroy", request.destroy, "Plan the removal of everything");
    addEvaluation(options);
}

void addWhatIfs(Options& options) {
    PlanOptions& plan = options.arguments().apply.plan;
    const auto asking = [&plan](WhatIf::Kind kind) {
        return [&plan, kind](const std::string& address) { plan.whatIfs.push_back({kind, {address}}); };
    };
    options.beginGroup("What if");
    options.repeated("--replace", "ADDRESS", "Replace it", asking(WhatIf::Kind::Replace));
    options.repeated("--changed", "ADDRESS", "It has drifted, so update it", asking(WhatIf::Kind::Drift));
    options.repeated("--create-first", "ADDRESS", "Create its new copy before destroying the old",
                     asking(WhatIf::Kind::CreateFirst));
    options.choice("--notifications", {"immediate", "batched"}, "Refresh at once, or after everything else",
                   [&plan](std::size_t index) { plan.batched = index == 1; });
    options.flag("--unprotected", plan.isUnprotected, "As if nothing had prevent_destroy");
    options.choice("--lifecycle", {"destroy-first", "create-first"}, "Override every resource's rule",
                   [&plan](std::size_t index) { plan.createFirst = index == 1; });
}

void addDuration(Options& options) {
    PlanOptions& plan = options.arguments().apply.plan;
    options.repeated("--duration", "'VERB ADDRESS=SECONDS'", "How long one operation takes",
                     [&plan](const std::string& value) { plan.whatIfs.push_back(parseDuration(value)); });
}

void addFaults(Options& options) {
    ApplyOptions& apply = options.arguments().apply;
    options.repeated("--fail", "OPERATION", "Make an operation fail, or a resource's create or update",
                     [&apply](const std::string& id) { apply.failing.push_back(id); });
    options.repeated("--quota", "TYPE=N", "Fail what would bring more than N units of a type to stand",
                     [&apply](const std::string& value) { takeQuota(value, apply); });
}

void addScheduling(Options& options) {
    constexpr NumberRange anySeed{.most = 9e15, .isWhole = true};
    ApplyOptions& apply = options.arguments().apply;
    options.beginGroup("Scheduling");
    options.choice("--schedule", {"rounds", "eager"}, "Wait for each round to end, or start what is ready at once",
                   [&apply](std::size_t index) { apply.schedule = static_cast<Schedule>(index); });
    options.number("--parallelism", "N", "At most N operations at a time; 0 for no limit", anyCount,
                   [&apply](double limit) { apply.parallelism = static_cast<std::size_t>(limit); });
    options.number("--shuffle", "SEED", "Break ties at random", anySeed,
                   [&apply](double seed) { apply.shuffle = static_cast<std::uint64_t>(seed); });
    options.number("--contention", "K", "An operation that starts beside n others takes 1 + K*n*n times as long",
                   {.most = 1000}, [&apply](double factor) { apply.contention = factor; });
}

void addSimulation(Options& options) {
    ApplyOptions& apply = options.arguments().apply;
    addWhatIfs(options);
    addDuration(options);
    options.choice("--on-error", {policyNames.begin(), policyNames.end()}, "What follows a failure",
                   [&apply](std::size_t index) { apply.policy = static_cast<Policy>(index); });
    addFaults(options);
    options.flag("--play-refusals", apply.playsRefusals,
                 "Let fail what the review says the cloud will refuse, as the window does");
    addScheduling(options);
}

void addOutput(Options& options) {
    options.beginGroup("Output");
    options.flag("--json", options.arguments().json, "Print one JSON object");
}

void addJunctions(Options& options) {
    options
        .flag("--junctions", options.arguments().junctions,
              "With --json: where many wait for many, a junction in place of the pairs")
        ->needs("--json");
}

void addShowValues(Options& options) {
    options.flag("--show-values", options.arguments().showValues, "Show a plan's values, but for sensitive ones");
}

void addSaveState(Options& options) {
    options.text("--save-state", "FILE", "Keep the world as the run left it, for --from",
                 options.arguments().saveState);
}

void addView(Options& options) {
    Arguments& arguments = options.arguments();
    ViewOptions& view = arguments.view;
    options.flag("--operations", view.operations, "Draw operations in place of resources");
    options.flag("--changes-only", view.changesOnly, "Leave out what does not change");
    addFocus(options);
    options.choice("--fold", {"auto", "none", "all"}, "Modules and instances; auto folds what is too large to read",
                   [&view](std::size_t index) { view.folding = static_cast<Folding>(index); });
    options.flag("--direct-edges", view.directEdgesOnly, "Leave out the edges that follow from others");
    options.choice("--theme", {"light", "dark"}, "The colours",
                   [&arguments](std::size_t index) { arguments.dark = index == 1; });
}

} // namespace rehearse
