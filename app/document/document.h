#pragma once

#include "app/document/alternatives_job.h"
#include "app/document/edit_buffers.h"
#include "app/document/job_runner.h"
#include "app/paint/scene.h"
#include "engine/load/load.h"
#include "engine/view/outline.h"

#include <QObject>
#include <QTimer>
#include <QUndoStack>

namespace rehearse {

class RunEnd;

/// The one owner of what the window shows. The parts of the window read its scene and ask it for changes.
class Document : public QObject {
    Q_OBJECT

public:
    /// A run that another has followed.
    struct PastRun {
        std::string outcome{};
        ApplyOptions options{};
        /// Null for the first run, which starts where the request says.
        std::shared_ptr<RunEnd> start{};
        std::optional<Scene::Tally> tally{};
        /// The files of that run, since the next may have had other versions.
        std::vector<std::string> inputs{};
        std::string script{};
    };

    explicit Document(const Theme& theme);

    bool isOpen() const { return scene_.presentation != nullptr; }
    const Scene& scene() const { return scene_; }
    /// What has been asked for. The scene follows once that is worked out.
    const Request& request() const { return wanted_.request; }
    const ApplyOptions& options() const { return wanted_.options; }
    const ViewOptions& viewOptions() const { return wanted_.view; }
    bool showsValues() const { return scene_.showsValues || !scene_.rehearsal().model().traits.hidesValues; }
    QUndoStack& undoStack() { return undoStack_; }
    JobRunner& jobs() { return jobs_; }
    EditBuffers& editBuffers() { return editBuffers_; }
    /// Whether the picture is about to change.
    bool isBusy() const { return jobs_.isBusy() || typing_.isActive() || editBuffers_.isReadingDisk(); }
    /// The scenarios and the sweep follow the picture. `appearanceChanged` tells when they have come.
    bool awaitsAlternatives() const { return alternatives_.isBusy(); }
    /// All the resources of the scene. Only while an input is open.
    std::shared_ptr<const std::vector<OutlineGroup>> outline(Grouping grouping) const;

    /// The text as it is now cannot be read whole, or its reading was stopped, so the scene is the last good one.
    bool isStale() const { return unreadable_ != nullptr || isBehind_; }
    /// The newest reading, with its problems, whether or not it is the scene's.
    const Rehearsal& latest() const { return unreadable_ ? *unreadable_ : scene_.rehearsal(); }

    /// Asked before the input is closed or another is opened. False stays.
    void guardLeavingWith(std::function<bool()> mayLeave) { mayLeave_ = std::move(mayLeave); }

    void open(Request request, ApplyOptions options = {}, ViewOptions view = {});

    /// What the input that is being opened is meant to show, if it is an example.
    void setLesson(std::string lesson) { wanted_.lesson = std::move(lesson); }
    const std::string& lesson() const { return shown_.lesson; }
    /// Reads the input again with something changed, and keeps the what-ifs. One step that can be undone.
    void changeRequest(const QString& what, const std::function<void(Request&)>& change);

    /// For a text that has been saved under another name.
    void rename(const std::string& path, const std::string& to);
    /// The same for texts that were edited, here or on disk. While they cannot be read, the last good picture stays.
    void revise();
    /// Takes over what has changed on disk, and then reads the files again.
    void reload();
    void close();
    /// Gives up what is being worked out and stays with what is shown.
    void cancel();

    /// One step that can be undone.
    void changeOptions(const QString& what, const std::function<void(ApplyOptions&)>& change);
    /// In place of any other that is rehearsed. `remedyRehearsed` follows once it is shown.
    void rehearseRemedy(Amendments amendments);
    void setViewOptions(ViewOptions view);
    /// A layout keeps things where they were through edits and unfolds, at a cost in crossings. This lets go of that.
    void layOutAfresh();

    const std::vector<PastRun>& pastRuns() const { return wanted_.pastRuns; }
    bool canRunAgain() const;
    /// From where the shown run leaves the world. This and going back can be undone.
    /// With `nextVersions`, each of those takes the place of the record or of the step list.
    void runAgain(const std::vector<std::string>& nextVersions = {});
    void returnToRun(std::size_t index);

    void select(const Selection& selection);
    void setMoment(std::optional<double> seconds, std::optional<double> position = {});
    void setPool(const std::string& name);
    void setChoice(Choice choice);
    void toggleKind(EdgeKinds kinds);
    void setTheme(const Theme& theme);
    /// It holds for later inputs too, since the screen may still be shared.
    void setShowValues(bool show);
    void setGliding(bool glides) { scene_.glides = glides; }
    /// What the next view is folded to fit.
    void setRoom(Room room) { room_ = room; }

Q_SIGNALS:
    /// Another input is shown. `presented` follows.
    void opened();
    void closed();
    /// The files have been read, for the first time or again. `presented` follows.
    void read(bool isRevision);
    /// There is a new presentation, or none; or the old one needs to be shown anew.
    void presented();
    void remedyRehearsed();
    void selectionChanged();
    void momentChanged();
    /// The picture stays, but the pool, the hidden kinds of edge or the alternatives have changed.
    void appearanceChanged();
    /// The files could not be opened. What was shown stays.
    void refused(const Diagnostics& diagnostics, const Request& request);

private:
    struct Inquiry {
        Request request{};
        /// They take the place of their files.
        EditedTexts edited{};
        ApplyOptions options{};
        ViewOptions view{};
        /// The options from before the last change to them.
        std::optional<ApplyOptions> before{};
        std::string lesson{};
        /// Null until the request has been read.
        std::shared_ptr<const Loaded> loaded{};
        bool isNewInput = false;
        Room room{};
        /// Only the texts differ from what is shown.
        bool isRevision = false;
        std::vector<PastRun> pastRuns{};
        /// The end of the last of those.
        std::shared_ptr<RunEnd> start{};
    };
    struct Outlines {
        std::vector<OutlineGroup> byRound{};
        std::vector<OutlineGroup> byModule{};
    };
    enum class Places { Kept, Afresh };
    class ChangeOptions;
    class ChangeRequest;

    void reread();

    // In document_jobs.cpp: from what is wanted to what is shown.
    void refresh();
    /// Runs on the worker, so it touches no member. What it gives runs on the GUI thread.
    std::function<void()> workOut(Inquiry inquiry, const Presentation* previous, const JobRunner::Report& report);
    void redrawOnly(Places places);
    void rememberPicture();
    void keepLastGoodPicture(std::shared_ptr<const Rehearsal> unreadable);
    void adopt(std::shared_ptr<const Presentation> presentation, std::shared_ptr<const Outlines> outlines);
    void adoptAlternatives(const std::shared_ptr<const Presentation>& presentation);
    void forgetInput();
    void replacePresentation(std::shared_ptr<const Presentation> presentation);
    void followRunningApply();
    void noteWhatRuns();
    void choosePool();
    Selection carriedOver(const Presentation& next) const;

    /// Whatever is done to the shown input gives up the opening of another.
    void stay();
    Buffers unsavedTexts() const;

    Inquiry wanted_;
    Inquiry shown_;
    Scene scene_;
    std::shared_ptr<const Outlines> outlines_;
    /// The pool to chart. The scene has another while only the awaited alternatives could list this one.
    std::string wantedPool_;
    Room room_ = Drawing().room;
    /// More than the view differs from what is shown.
    bool awaitsRun_ = false;
    bool isBehind_ = false;
    bool awaitsRemedy_ = false;
    /// The last few views of this run, so that going back finds each as it was left.
    std::vector<std::shared_ptr<const Presentation>> pictures_;
    QUndoStack undoStack_;
    EditBuffers editBuffers_{undoStack_};
    std::shared_ptr<const Rehearsal> unreadable_;
    std::function<bool()> mayLeave_ = [] { return true; };
    /// The unsaved texts that the user has agreed to leave for another input.
    Buffers givenUp_;
    /// Old and new names in turn, for the requests that wait on the undo stack.
    std::vector<std::pair<std::string, std::string>> renamed_;
    QTimer typing_;
    AlternativesJob alternatives_;
    JobRunner jobs_;
};

} // namespace rehearse
