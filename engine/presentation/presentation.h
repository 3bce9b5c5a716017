#pragma once

#include "engine/presentation/fitting.h"
#include "engine/report/headline.h"
#include "engine/report/review_wording.h"
#include "engine/study/study.h"
#include "engine/view/activity.h"
#include "engine/view/column_work.h"
#include "engine/view/disruptions.h"
#include "engine/view/pace.h"
#include "engine/view/timeline.h"

#include <unordered_set>

namespace rehearse {

/// All that the window and the exports show of one rehearsal. It never changes, so any thread may paint it.
struct Presentation {
    std::shared_ptr<const Study> study{};
    ApplyOptions applyOptions{};
    /// Never null. It is empty until `hasAlternatives`.
    std::shared_ptr<const Alternatives> alternatives{};
    bool hasAlternatives = false;
    Headline headline{};
    /// That of the run which it is held against, if any.
    std::optional<Headline> before{};
    std::vector<Disruption> disruptions{};
    /// By group of findings, for the first few: what they reach.
    std::vector<std::vector<BlockCount>> reaches{};
    std::vector<GapGroup> gaps{};
    std::vector<BlockCount> harmless{};
    /// Empty unless the view is at a glance.
    Reasons reasons{};
    /// The resources with an error that keeps the apply from starting, each with the stage that found it.
    std::unordered_map<ResourceId, Stage> errorOn{};
    /// Those that block the apply, and are not just held up by what does.
    std::unordered_set<ResourceId> atFault{};

    /// Those worth a chart, the worst first. The alternatives may add some, and change their order.
    std::vector<std::string> pools{};

    /// The resources whose cards tell of a pool's capacity, with the index of that pool.
    std::unordered_map<ResourceId, std::size_t> poolShownOn{};

    /// As asked, less a focus on what the input no longer has.
    ViewOptions viewOptions{};
    View view{};
    std::shared_ptr<const Layout> layout{};
    /// Where the layout is new: by card its like in the previous picture, and by previous card its like in this one.
    std::vector<CardId> cameFrom{};
    std::vector<CardId> wentTo{};
    std::weak_ptr<const Layout> cameFromLayout{};
    std::vector<std::string> columnTitles{};
    ColumnWork columnWork{};
    IdVector<CardId, FirstStarts> firstStarts{};
    std::vector<TimelineRow> rows{};
    /// In bytes, among the rows.
    std::size_t longestLabel = 0;
    std::vector<bool> isCritical{};
    bool hasFailure = false;
    bool hasUnchanged = false;
    std::vector<double> applyEnds{};
    Pace pace{};

    const Rehearsal& rehearsal() const { return study->rehearsal; }
};

/// Empty if there is none. Under a safe verdict, a pool that is only assumed would be a false alarm.
std::string firstPoolToChart(const Presentation& presentation);

struct Drawing {
    /// What is on the screen. As much as can stays where it is, unless the layout is to be made `afresh`.
    const Presentation* previous = nullptr;
    bool afresh = false;
    /// Leaves the scenarios and the sweep, which take many runs, to `withAlternatives`.
    bool graphOnly = false;
    /// Only its words are wanted, so it gets no view and no layout.
    bool isWithoutPicture = false;
    KeepGoing keepGoing{};
    /// An earlier picture with these very options, whose layout is taken up again.
    const Presentation* recalled = nullptr;

    /// What the run is to be held against.
    std::optional<ApplyOptions> before{};

    /// What a view at a glance is folded to fit.
    Room room{1280, 720};
    /// No view has been asked for, so a plan of which only a part changes shows The change.
    bool choosesView = false;
};

/// Null if `keepGoing` gave up.
std::shared_ptr<const Presentation> present(const std::shared_ptr<const Loaded>& loaded, const ApplyOptions& options,
                                            const ViewOptions& viewOptions, const Drawing& drawing = {});
/// Another view of the previous presentation's rehearsal.
std::shared_ptr<const Presentation> redraw(const ViewOptions& viewOptions, const Drawing& drawing);

/// The same picture with its scenarios, its sweep and its remedies; the presentation itself if it has them.
/// If `donor` is a view of the same study that has them, they are shared with it and not worked out again.
std::shared_ptr<const Presentation> withAlternatives(const std::shared_ptr<const Presentation>& presentation,
                                                     const Presentation* donor = nullptr,
                                                     const IsStillWanted& isStillWanted = {});

} // namespace rehearse
