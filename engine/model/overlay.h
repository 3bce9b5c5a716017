#pragma once

#include "engine/base/source.h"
#include "engine/model/change.h"

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rehearse {

/// How long an operation takes, and where that figure comes from.
struct Duration {
    enum class Basis { Default, BuiltIn, Typical, Learned, Declared, WhatIf, Measured };

    double seconds = 0;
    Basis basis = Basis::Default;
    /// The evidence or the place. Shared, since every operation of a type has the same.
    std::shared_ptr<const std::string> detail{};

    static Duration from(double seconds, Basis basis, std::string detail);
    /// "typical: median of 7 samples ...", "declared at times.infra:2".
    std::string source() const;
};

std::string_view nameOf(Duration::Basis basis);

/// How the platform treats a type, an address or "*". What is not set falls through to the next rule.
struct Behavior {
    std::string target{};
    std::array<std::optional<Duration>, verbCount> durations{};
    std::optional<std::vector<std::string>> replaceOn{};
    /// What would be lost; empty for nothing.
    std::optional<std::string> holdsData{};
    std::optional<bool> rollback{};
    std::optional<SourceRange> where{};
};

/// An address that is looked up only once the input is known, since an overlay can lie over any kind.
struct Mention {
    std::string address{};
    std::optional<SourceRange> where{};
};

struct NamedPool {
    std::string name{};
    std::vector<Mention> members{};
};

/// What a resource needs in reality, stated or not.
struct Needs {
    Mention resource{};
    std::vector<Mention> needs{};
};

/// A question asked of one resource, without changing the input.
struct WhatIf {
    enum class Kind { Replace, CreateFirst, Drift, Duration };

    Kind kind = Kind::Replace;
    Mention target{};
    /// For Duration.
    std::optional<Verb> verb{};
    double seconds = 0;
};

/// What a record says about resources besides declaring them.
struct Overlay {
    std::vector<Behavior> behaviors{};
    /// From the log of an earlier apply. These give way to `behaviors`.
    std::vector<Behavior> learned{};
    std::vector<NamedPool> pools{};
    std::vector<WhatIf> whatIfs{};
    std::vector<Needs> requirements{};
    /// Types, the first to be destroyed first.
    std::vector<Mention> destroyOrder{};
};

} // namespace rehearse
