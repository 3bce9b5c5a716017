#include "engine/study/remedies/remedy.h"

#include "engine/base/containers.h"

#include <array>

namespace rehearse {

std::string_view nameOf(RemedyKind kind) {
    constexpr std::array names{"unlink",      "moved",     "create-first",  "defer",  "link",
                               "parallelism", "two-steps", "one-at-a-time", "forget", "unprotect"};
    return names[static_cast<std::size_t>(kind)];
}

bool Remedy::removesOneAt(const std::string& place) const {
    return std::ranges::find(removes, place, &Removed::address) != removes.end();
}

bool Remedies::recommendsAny() const {
    return std::ranges::any_of(list, &Remedy::isRecommended);
}

const Remedy* Remedies::findFor(const Model& model, const Finding& finding) const {
    const std::string& address = model.nameOf(finding.resource);
    const std::vector<std::size_t>* indices = lookUp(byFinding, address);
    if (!indices)
        return nullptr;
    const auto isIt = [&](const Remedy::Removed& removed) {
        return removed.kind == finding.kind && removed.address == address;
    };
    const Remedy* offered = nullptr;
    for (const std::size_t index : *indices) {
        const Remedy& remedy = list[index];
        if (std::ranges::none_of(remedy.removes, isIt))
            continue;
        if (remedy.isRecommended)
            return &remedy;
        if (!offered)
            offered = &remedy;
    }
    return offered;
}

Patch Remedies::patch() const {
    Patch all;
    for (const Remedy& remedy : list)
        if (remedy.isRecommended && remedy.patch)
            all.add(*remedy.patch);
    return all;
}

Amendments Remedies::amendments() const {
    Amendments all;
    for (const Remedy& remedy : list)
        if (remedy.isRecommended)
            all.add(remedy.amendments);
    return all;
}

Amendments Remedies::amendmentsUpTo(const Remedy& remedy) const {
    Amendments all = remedy.amendments;
    if (remedy.standsAlone)
        return all;
    for (const Remedy& other : list) {
        if (other.isRecommended && other.kind <= remedy.kind && &other != &remedy)
            all.add(other.amendments);
    }
    return all;
}

ApplyOptions withAmendments(ApplyOptions options, Amendments amendments) {
    if (amendments.parallelism)
        options.parallelism.reset();
    options.amendments = std::make_shared<const Amendments>(std::move(amendments));
    return options;
}

} // namespace rehearse
