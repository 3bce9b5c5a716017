#pragma once

#include "engine/review/review.h"

#include <QString>

namespace rehearse::test {

/// Writes a small plan as `show -json` would, and reviews it. Values are JSON members without their braces, in which '
/// stands for ", and "?" for a value known only after apply.
class SmallPlan {
public:
    SmallPlan& keeps(const std::string& address, const std::string& values);
    SmallPlan& creates(const std::string& address, const std::string& values);
    SmallPlan& destroys(const std::string& address, const std::string& values);
    /// `changed` is laid over `before`.
    SmallPlan& updates(const std::string& address, const std::string& before, const std::string& changed);
    /// Each changed field forces it.
    SmallPlan& replaces(const std::string& address, const std::string& before, const std::string& changed);
    // These are about the last resource.
    SmallPlan& createFirst();
    SmallPlan& needs(const std::string& block);
    /// Only the state has it.
    SmallPlan& neededBefore(const std::string& block);
    SmallPlan& withProvider(const std::string& key);
    SmallPlan& withProvisioner();

    /// Rows of effects whose cells are apart by " | ", or a whole table if it has tabs.
    SmallPlan& withFacts(const std::string& rows);
    std::string json() const;
    /// The arguments are those of the command line.
    Reviewed review(const std::string& arguments = {}, bool playsRefusals = false) const;
    /// As `reviewed` gives it.
    QString verdict(const std::string& arguments = {}) const;

private:
    struct Entry {
        std::string address{};
        std::vector<std::string> actions{};
        std::string before{};
        std::string changed{};
        std::vector<std::string> needs{};
        std::string provider{};
        bool hasProvisioner = false;
        std::vector<std::string> recorded{};
    };

    std::vector<Entry> entries_;
    std::string facts_;
};

/// "disrupts: outage a (size) 60-120; not assessed b"
QString reviewed(const Rehearsal& rehearsal, const Review& review);
QString reviewed(const Rehearsal& rehearsal);

} // namespace rehearse::test
