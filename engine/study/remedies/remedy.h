#pragma once

#include "engine/editing/patch.h"
#include "engine/review/review.h"

namespace rehearse {

/// In the order in which they are tried. docs/remedies.md explains each.
enum class RemedyKind { Unlink, Moved, CreateFirst, Defer, Link, Parallelism, TwoSteps, OneAtATime, Forget, Unprotect };
/// Scripts rely on these spellings.
std::string_view nameOf(RemedyKind kind);

/// A change to the source, or to the way of applying it.
struct Remedy {
    /// A finding of the input as it is.
    struct Removed {
        FindingKind kind = FindingKind::Risk;
        std::string address{};
    };

    RemedyKind kind = RemedyKind::Moved;
    std::string address{};
    /// The new address of a move, or the other end of a link.
    std::string to{};
    /// "Create the new one first"
    std::string title{};
    /// One sentence, which names what to do where there is no patch.
    std::string summary{};
    std::vector<Removed> removes{};
    std::vector<std::string> costs{};
    /// It spares members of a pool, which stops serving all the same. A cost names the pool.
    bool leavesAPoolDown = false;
    bool isRecommended = false;
    /// It was judged without the recommended ones, since it can take their place.
    bool standsAlone = false;
    std::optional<Patch> patch{};
    /// Its own, without those of the remedies that it builds on.
    Amendments amendments{};

    bool removesOneAt(const std::string& place) const;
};

struct Remedies {
    std::vector<Remedy> list{};
    Verdict verdict = Verdict::Unknown;
    /// With all that are recommended.
    Verdict verdictAfter = Verdict::Unknown;
    /// The findings that those leave, warnings apart.
    std::vector<Remedy::Removed> remaining{};
    /// By address, the remedies that remove a finding there, as indices into the list.
    std::unordered_map<std::string, std::vector<std::size_t>> byFinding{};

    bool recommendsAny() const;
    /// A recommended one if there is one. Null if nothing removes it.
    const Remedy* findFor(const Model& model, const Finding& finding) const;
    /// All the recommended ones as one.
    Patch patch() const;
    Amendments amendments() const;
    /// One of them, with the recommended ones that it builds on or that complete it: those of its kind and before.
    Amendments amendmentsUpTo(const Remedy& remedy) const;
};

/// Asked between rehearsals. False gives the search up.
using IsStillWanted = std::function<bool()>;

/// Each remedy is judged by rehearsing and reviewing the changed model. It reads no file.
Remedies findRemedies(const Rehearsal& rehearsal, const Review& review, const ApplyOptions& options,
                      const IsStillWanted& isStillWanted = {});

/// The input as it would be with those changes. What they name and it lacks is passed over.
std::shared_ptr<const Loaded> amended(const Loaded& loaded, const Amendments& amendments);

/// The options that rehearse them.
ApplyOptions withAmendments(ApplyOptions options, Amendments amendments);

} // namespace rehearse
