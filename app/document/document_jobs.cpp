// The half of Document that has a job work out what is wanted, and then takes the result into the scene.

#include "app/document/document.h"
#include "app/document/run_end.h"
#include "engine/base/containers.h"

#include "app/document/requests.h"
#include <utility>

namespace rehearse {
namespace {

constexpr std::size_t mostPicturesKept = 8;
// In nodes and cards. A larger picture is laid out again, and not held on to.
constexpr std::size_t mostKeptInPictures = 12'000;

bool couldNotBeOpened(const Loaded& loaded) {
    constexpr int statusOfABadCall = 2;
    return exitStatus(loaded.diagnostics) == statusOfABadCall;
}

} // namespace

void Document::refresh() {
    awaitsRun_ = true;
    pictures_.clear();
    Inquiry inquiry = wanted_;
    inquiry.room = room_;
    std::shared_ptr<const Presentation> previous;
    if (!inquiry.isNewInput)
        previous = scene_.presentation;
    if (!inquiry.isNewInput && !inquiry.loaded)
        inquiry.edited = editBuffers_.unsavedTexts();
    jobs_.start([this, inquiry = std::move(inquiry), previous](const JobRunner::Report& report) mutable {
        return workOut(std::move(inquiry), previous.get(), report);
    });
}

std::function<void()> Document::workOut(Inquiry inquiry, const Presentation* previous,
                                        const JobRunner::Report& report) {
    std::shared_ptr<const Loaded> loaded = inquiry.loaded;
    if (!loaded) {
        for (const auto& [path, text] : std::exchange(inquiry.edited, {}))
            inquiry.request.buffers[path] = text.bytes();
        Request request = inquiry.request;
        request.evaluating.isWanted = request.evaluating.isWanted.value_or(true);
        if (inquiry.start)
            inquiry.start->setAsStartOf(request);
        loaded = load(request);
    }
    if (!report(0))
        return nullptr;
    if (couldNotBeOpened(*loaded)) {
        return [this, loaded, request = std::move(inquiry.request)] {
            cancel();
            Q_EMIT refused(loaded->diagnostics, request);
        };
    }

    const bool wasWhole = previous && isWhole(previous->rehearsal().loaded->diagnostics);
    if (inquiry.isRevision && wasWhole && !isWhole(loaded->diagnostics)) {
        const auto unreadable = std::make_shared<const Rehearsal>(prepare(loaded, {}));
        return [this, unreadable] { keepLastGoodPicture(unreadable); };
    }

    const Drawing drawing{.previous = previous,
                          .graphOnly = true,
                          .keepGoing = report,
                          .before = inquiry.before,
                          .room = inquiry.room,
                          .choosesView = inquiry.isNewInput};
    const auto presentation = present(loaded, inquiry.options, inquiry.view, drawing);
    if (!presentation)
        return nullptr;
    const Query everything("");
    const auto outlines = std::make_shared<Outlines>();
    outlines->byRound = outlineOf(presentation->rehearsal(), Grouping::ByRound, everything);
    outlines->byModule = outlineOf(presentation->rehearsal(), Grouping::ByModule, everything);
    return [this, presentation, outlines] { adopt(presentation, outlines); };
}

void Document::redrawOnly(Places places) {
    if (awaitsRun_ || !isOpen()) {
        refresh();
        return;
    }
    rememberPicture();
    const bool afresh = places == Places::Afresh;
    std::shared_ptr<const Presentation> recalled;
    const auto known = std::ranges::find(pictures_, wanted_.view, &Presentation::viewOptions);
    if (!afresh && known != pictures_.end())
        recalled = *known;

    const auto previous = scene_.presentation;
    jobs_.start([this, view = wanted_.view, previous, afresh, recalled, room = room_](const JobRunner::Report& report) {
        const Drawing drawing{.previous = previous.get(),
                              .afresh = afresh,
                              .keepGoing = report,
                              .recalled = recalled.get(),
                              .room = room};
        const auto presentation = redraw(view, drawing);
        return [this, presentation] { adopt(presentation, outlines_); };
    });
}

void Document::rememberPicture() {
    const ViewOptions& view = scene_.presentation->viewOptions;
    std::erase_if(pictures_, [&](const auto& old) { return old->viewOptions == view; });
    pictures_.insert(pictures_.begin(), scene_.presentation);

    std::size_t size = 0;
    const auto isTooMuch = [&](const std::shared_ptr<const Presentation>& picture) {
        size += picture->view.nodes.size() + picture->view.cards.size();
        return size > mostKeptInPictures;
    };
    pictures_.erase(std::ranges::find_if(pictures_, isTooMuch), pictures_.end());
    if (pictures_.size() > mostPicturesKept)
        pictures_.pop_back();
}

void Document::keepLastGoodPicture(std::shared_ptr<const Rehearsal> unreadable) {
    wanted_.loaded = scene_.presentation->study->input;
    unreadable_ = std::move(unreadable);
    Q_EMIT read(/*isRevision=*/true);
    Q_EMIT presented();
}

void Document::adopt(std::shared_ptr<const Presentation> presentation, std::shared_ptr<const Outlines> outlines) {
    const bool wasEditedWhileReading = wanted_.isNewInput && unsavedTexts() != givenUp_;
    if (wasEditedWhileReading && !mayLeave_()) {
        cancel();
        revise();
        return;
    }
    const bool isNewInput = std::exchange(wanted_.isNewInput, false);
    if (isNewInput)
        forgetInput();

    const bool wasRead = wanted_.loaded == nullptr;
    const bool wasRevision = std::exchange(wanted_.isRevision, false);
    if (wasRead) {
        unreadable_.reset();
        isBehind_ = false;
    }
    awaitsRun_ = false;
    wanted_.loaded = presentation->study->input;
    wanted_.view = presentation->viewOptions;
    noteWhatRuns();
    shown_ = wanted_;
    scene_.earlierRuns.clear();
    for (const PastRun& run : shown_.pastRuns)
        if (run.tally)
            scene_.earlierRuns.push_back(*run.tally);

    outlines_ = std::move(outlines);
    replacePresentation(std::move(presentation));
    if (wasRead)
        followRunningApply();
    alternatives_.follow(scene_.presentation);

    if (isNewInput)
        Q_EMIT opened();
    if (wasRead)
        Q_EMIT read(wasRevision);
    Q_EMIT presented();
    if (std::exchange(awaitsRemedy_, false) && scene_.presentation->study->rehearsesARemedy())
        Q_EMIT remedyRehearsed();
}

void Document::adoptAlternatives(const std::shared_ptr<const Presentation>& presentation) {
    scene_.presentation = presentation;
    choosePool();
    Q_EMIT appearanceChanged();
}

void Document::forgetInput() {
    scene_ = {.theme = scene_.theme, .showsValues = scene_.showsValues, .glides = scene_.glides};
    outlines_.reset();
    wantedPool_.clear();
    undoStack_.clear();
    renamed_.clear();
    editBuffers_.clear();
}

/// The selection, the playhead and the pool stay, as far as the new one has them.
void Document::replacePresentation(std::shared_ptr<const Presentation> presentation) {
    const Selection selection = carriedOver(*presentation);
    if (presentation->rehearsal().trace.runs.empty())
        scene_.seconds.reset();
    if (scene_.seconds) {
        const double end = presentation->pace.end();
        const bool wasAtEnd = *scene_.seconds >= scene_.presentation->pace.end();
        if (wasAtEnd || *scene_.seconds > end)
            scene_.seconds = end;
    }
    scene_.presentation = freedElsewhere(std::move(presentation));
    choosePool();
    scene_.select(selection);
}

/// What starts in sync stays as it was then, and does not follow the typing.
void Document::noteWhatRuns() {
    if (wanted_.request.inSync && wanted_.request.running.empty())
        wanted_.request.running = textsOfRecords(wanted_.loaded->sources);
}

/// An apply that is under way is shown as it is now.
void Document::followRunningApply() {
    const Rehearsal& rehearsal = scene_.rehearsal();
    const std::optional<ApplyLog>& log = rehearsal.loaded->log;
    const bool isUnderWay = log && !log->isOver && !rehearsal.trace.runs.empty();
    if (isUnderWay && !scene_.seconds)
        scene_.seconds = scene_.presentation->pace.end();
}

void Document::choosePool() {
    const std::vector<std::string>& pools = scene_.presentation->pools;
    if (has(pools, wantedPool_))
        scene_.pool = wantedPool_;
    else
        scene_.pool = firstPoolToChart(*scene_.presentation);
    if (scene_.presentation->hasAlternatives)
        wantedPool_ = scene_.pool;
}

Selection Document::carriedOver(const Presentation& next) const {
    const Selection& selection = scene_.selection;
    if (selection.hasResource()) {
        const std::string& address = scene_.rehearsal().model().nameOf(selection.resource);
        return {.resource = next.rehearsal().graph().book.find(address)};
    }
    if (selection.group.empty() || next.view.membersOf(next.rehearsal().model(), selection.group).empty())
        return {};
    return {.group = selection.group};
}

} // namespace rehearse
