#pragma once

#include <cstddef>
#include <string_view>

namespace rehearse {

enum class Schedule { Rounds, Eager };

/// What is true of an input, and of the tool that would apply it. Past `load`, nothing asks which format it was: it
/// asks one of these.
struct Traits {
    // How the tool applies.
    Schedule schedule = Schedule::Rounds;
    /// 0 for no limit.
    std::size_t parallelism = 0;
    bool canReplace = true;
    /// What follows a failure is skipped even if it is in sync.
    bool skipsAllAfterFailure = false;
    /// The tool writes logs that can be replayed.
    bool keepsLogs = false;
    /// Each side is applied by a run of its own, with its own slots, once the sides that it waits for are done.
    bool hasUnits = false;

    // What the input tells.
    /// It tells what exists already, so it cannot be started in sync.
    bool knowsItsStart = false;
    /// If not, it tells only what is wanted, and what is out of sync is taken for granted.
    bool tellsWhatDiffers = true;
    /// If not, nothing is known of whether a resource serves while it changes.
    bool tellsWhatServes = true;
    /// If not, its changes are those that did happen, and there is nothing to predict from.
    bool isAheadOfItsApply = true;
    /// If not, it tells only what there is, and the change that is played is made up.
    bool holdsAChange = false;
    /// Its fields are a provider's own, so the facts about a cloud's types apply to them.
    bool hasProviderValues = false;
    /// No real platform stands behind it, so its pools and behaviours are all that there is to know.
    bool isItsOwnPlatform = false;
    /// It spells out every value, so that one can count how many are in place.
    bool declaresEveryValue = false;
    /// If not, fields are all that a provider reports of an object, and no name among them means anything to us.
    bool fieldsAreWritten = true;
    /// Values may be secrets, so they show only on request.
    bool hidesValues = false;
    bool hasDataSources = false;
    /// Its instances were worked out from source.
    bool isEvaluated = false;
    /// An address spells out its modules and instance keys. If not, a module is only a label.
    bool addressesHoldModules = true;

    // What can be done with it.
    /// Another version of it can be the starting point.
    bool canBeCompared = false;
    /// Its types can be ignored, and its duplicates merged.
    bool canBeReadLeniently = false;
    /// Further files, such as its source or a state, can complete it.
    bool takesCompanions = false;
    /// It is source that can be read with or without working out its instances.
    bool canBeEvaluated = false;

    // Words for advice.
    std::string_view tool = "Rehearse";
    /// The field that orders two resources by hand.
    std::string_view linkField = "depends_on";
};

} // namespace rehearse
