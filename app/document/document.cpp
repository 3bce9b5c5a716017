#include "app/document/document.h"

#include "app/document/run_end.h"
#include "engine/base/text.h"
#include "engine/study/what_ifs.h"

#include "app/document/requests.h"
#include <utility>

namespace rehearse {
namespace {

/// Long enough to let a burst of keys or a many-part edit through as one, and too short to notice.
constexpr int typingPauseMilliseconds = 20;

std::string describePastRun(const Rehearsal& run) {
    std::string outcome = describeOutcomes(run.trace);
    const auto dropped = std::ranges::count(run.dropped, false, &Notification::isFromEarlierRun);
    if (dropped > 0)
        outcome += ", " + counted(static_cast<std::size_t>(dropped), "notification") + " dropped";
    return outcome;
}

} // namespace

// Each of these holds the state that is not in force, and doing or undoing swaps the two.

class Document::ChangeOptions : public QUndoCommand {
public:
    ChangeOptions(Document& document, const QString& text, ApplyOptions options)
        : QUndoCommand(text), document_(document), options_(std::move(options)), before_(document.wanted_.options) {}

    void redo() override {
        document_.stay();
        std::swap(document_.wanted_.options, options_);
        std::swap(document_.wanted_.before, before_);
        document_.refresh();
    }

    void undo() override { redo(); }

private:
    Document& document_;
    ApplyOptions options_;
    std::optional<ApplyOptions> before_;
};

class Document::ChangeRequest : public QUndoCommand {
public:
    ChangeRequest(Document& document, const QString& text, Inquiry next)
        : QUndoCommand(text), document_(document), other_(std::move(next)), renamesKnown_(document.renamed_.size()) {}

    void redo() override {
        document_.stay();
        for (; renamesKnown_ < document_.renamed_.size(); ++renamesKnown_) {
            const auto& [path, to] = document_.renamed_[renamesKnown_];
            renameIn(other_.request, path, to);
        }
        Inquiry& wanted = document_.wanted_;
        std::swap(wanted.request, other_.request);
        std::swap(wanted.options, other_.options);
        std::swap(wanted.before, other_.before);
        std::swap(wanted.pastRuns, other_.pastRuns);
        std::swap(wanted.start, other_.start);
        if (wanted.start != other_.start)
            document_.setMoment({});
        document_.reread();
    }

    void undo() override { redo(); }

private:
    Document& document_;
    Inquiry other_;
    std::size_t renamesKnown_;
};

Document::Document(const Theme& theme) {
    scene_.theme = &theme;
    scene_.showsValues = true;
    typing_.setSingleShot(true);
    typing_.setInterval(typingPauseMilliseconds);
    connect(&editBuffers_, &EditBuffers::edited, &typing_, qOverload<>(&QTimer::start));
    connect(&typing_, &QTimer::timeout, this, &Document::revise);
    connect(&jobs_, &JobRunner::failed, this, [this](const Diagnostic& diagnostic) {
        cancel();
        Q_EMIT refused({diagnostic}, {});
    });
    connect(&editBuffers_, &EditBuffers::failed, this,
            [this](const Diagnostic& diagnostic) { Q_EMIT refused({diagnostic}, {}); });
    connect(&alternatives_, &AlternativesJob::completed, this, &Document::adoptAlternatives);
    connect(&alternatives_, &AlternativesJob::failed, this, [this](const Diagnostic& diagnostic) {
        Q_EMIT appearanceChanged();
        Q_EMIT refused({diagnostic}, {});
    });
}

std::shared_ptr<const std::vector<OutlineGroup>> Document::outline(Grouping grouping) const {
    if (grouping == Grouping::ByRound)
        return {outlines_, &outlines_->byRound};
    return {outlines_, &outlines_->byModule};
}

void Document::open(Request request, ApplyOptions options, ViewOptions view) {
    if (!mayLeave_())
        return;
    givenUp_ = unsavedTexts();
    options.playsRefusals = true;
    view.atAGlance = true;
    settleComparisonWithItself(request);
    wanted_ = {
        .request = std::move(request), .options = std::move(options), .view = std::move(view), .isNewInput = true};
    jobs_.leaveBehind(); // Reading cannot be interrupted.
    refresh();
}

void Document::stay() {
    if (wanted_.isNewInput && isOpen())
        cancel();
}

void Document::changeRequest(const QString& what, const std::function<void(Request&)>& change) {
    stay();
    Inquiry next{.request = wanted_.request, .options = wanted_.options};
    change(next.request);
    settleComparisonWithItself(next.request);
    if (startsAlike(next.request, wanted_.request)) {
        next.pastRuns = wanted_.pastRuns;
        next.start = wanted_.start;
    } else {
        next.options.stale.clear();
    }
    undoStack_.push(new ChangeRequest(*this, what, std::move(next)));
}

void Document::rename(const std::string& path, const std::string& to) {
    renamed_.emplace_back(path, to);
    renameIn(wanted_.request, path, to);
    reread();
}

void Document::reread() {
    wanted_.loaded.reset();
    wanted_.isRevision = false;
    refresh();
}

void Document::revise() {
    if (!isOpen() || wanted_.isNewInput)
        return;
    if (wanted_.loaded)
        wanted_.isRevision = true;
    wanted_.loaded.reset();
    refresh();
}

void Document::reload() {
    if (isOpen())
        editBuffers_.catchUpWithDisk(latest().loaded, [this] { reread(); });
}

void Document::close() {
    if (!mayLeave_())
        return;
    jobs_.cancel();
    alternatives_.follow(nullptr);
    unreadable_.reset();
    wanted_ = {};
    shown_ = {};
    isBehind_ = false;
    pictures_.clear();
    forgetInput();
    Q_EMIT closed();
    Q_EMIT presented();
}

void Document::cancel() {
    jobs_.cancel();
    const bool leavesEditsUnread = wanted_.isRevision && !wanted_.loaded;
    if (leavesEditsUnread)
        isBehind_ = true;
    wanted_ = shown_;
    Q_EMIT presented();
}

void Document::changeOptions(const QString& what, const std::function<void(ApplyOptions&)>& change) {
    stay();
    ApplyOptions options = wanted_.options;
    change(options);
    undoStack_.push(new ChangeOptions(*this, what, std::move(options)));
}

void Document::rehearseRemedy(Amendments amendments) {
    awaitsRemedy_ = true;
    select({});
    setMoment({});
    changeOptions(tr("Rehearse the Remedy"),
                  [&](ApplyOptions& options) { options = withAmendments(options, std::move(amendments)); });
}

bool Document::canRunAgain() const {
    if (!isOpen() || isStale() || scene_.presentation->study->rehearsesARemedy())
        return false;
    const Rehearsal& run = scene_.rehearsal();
    if (run.loaded->log || !run.isPlanned())
        return false;
    return !run.trace.runs.empty() || scene_.presentation->study->script;
}

void Document::runAgain(const std::vector<std::string>& nextVersions) {
    if (!canRunAgain())
        return;
    const std::shared_ptr<const Study>& study = scene_.presentation->study;
    PastRun last{.outcome = describePastRun(study->rehearsal),
                 .options = shown_.options,
                 .start = shown_.start,
                 .inputs = shown_.request.inputs,
                 .script = shown_.request.script};
    if (study->script)
        last.tally = {study->items, study->script->items};

    Inquiry next{.request = withNextVersions(shown_.request, nextVersions),
                 .options = forNextRun(shown_.options, study->rehearsal),
                 .pastRuns = shown_.pastRuns,
                 .start = std::make_shared<RunEnd>(study)};
    next.pastRuns.push_back(std::move(last));
    undoStack_.push(new ChangeRequest(*this, tr("Run Again"), std::move(next)));
}

void Document::returnToRun(std::size_t index) {
    if (index >= wanted_.pastRuns.size())
        return;
    const PastRun& chosen = wanted_.pastRuns[index];
    Inquiry next{
        .request = wanted_.request, .options = chosen.options, .pastRuns = wanted_.pastRuns, .start = chosen.start};
    next.pastRuns.resize(index);
    next.request.inputs = chosen.inputs;
    next.request.script = chosen.script;
    for (const auto& [path, to] : renamed_)
        renameIn(next.request, path, to);
    undoStack_.push(new ChangeRequest(*this, tr("Return to Run %1").arg(index + 1), std::move(next)));
}

void Document::setViewOptions(ViewOptions view) {
    if (view == wanted_.view)
        return;
    wanted_.view = std::move(view);
    redrawOnly(Places::Kept);
}

void Document::layOutAfresh() {
    redrawOnly(Places::Afresh);
}

Buffers Document::unsavedTexts() const {
    Buffers texts;
    for (const auto& [path, text] : editBuffers_.unsavedTexts())
        texts[path] = text.bytes();
    return texts;
}

void Document::select(const Selection& selection) {
    if (!isOpen() || selection == scene_.selection)
        return;
    scene_.select(selection);
    Q_EMIT selectionChanged();
}

void Document::setMoment(std::optional<double> seconds, std::optional<double> position) {
    scene_.seconds = seconds;
    scene_.position = position;
    Q_EMIT momentChanged();
}

void Document::setPool(const std::string& name) {
    wantedPool_ = name;
    scene_.pool = name;
    Q_EMIT appearanceChanged();
}

void Document::setChoice(Choice choice) {
    scene_.choice = choice;
    Q_EMIT appearanceChanged();
}

void Document::toggleKind(EdgeKinds kinds) {
    if (!scene_.hiddenKinds.insert(kinds).second)
        scene_.hiddenKinds.erase(kinds);
    Q_EMIT appearanceChanged();
}

void Document::setTheme(const Theme& theme) {
    scene_.theme = &theme;
    Q_EMIT presented();
}

void Document::setShowValues(bool show) {
    scene_.showsValues = show;
    Q_EMIT presented();
}

} // namespace rehearse
