#include "engine/review/identity.h"

#include "engine/base/containers.h"
#include "engine/base/digest.h"
#include "engine/base/text.h"
#include "engine/platform/roles.h"

#include <arpa/inet.h>

namespace rehearse::judging {

namespace {

std::vector<std::uint64_t> valuesOfAny(const RefusalRow::Alternatives& paths, const Fields& fields) {
    std::vector<std::uint64_t> values;
    for (std::size_t i = 0; i < paths.size(); ++i)
        for (const Value& leaf : leavesOf(valueAt(fields, paths[i])))
            values.push_back(digestOfAll(i, likenessOf(leaf)));
    sortUnique(values);
    return values;
}

} // namespace

Identity::Identity(const RefusalRow& row, const Fields& fields) {
    for (const RefusalRow::Alternatives& paths : row.fields) {
        if (paths.size() == 1) {
            addField(row.type, paths[0], fields);
            continue;
        }
        alternatives_.push_back(valuesOfAny(paths, fields));
        saysAnything_ = true;
    }
}

void Identity::addField(const std::string& type, const ValuePath& path, const Fields& fields) {
    const Value value = valueAt(fields, path);
    isKnown_ = isKnown_ && !value.holdsUnknown();
    if (has(fieldsInRole(type, Role::AddressRange), dottedName(path))) {
        range_ = rangeIn(value);
        // Many objects may have no range at all.
        isKnown_ = isKnown_ && !isEmptyValue(value);
        if (range_)
            return;
    }
    saysAnything_ = saysAnything_ || !isEmptyValue(value);
    equalFields_ = digestOfAll(equalFields_, likenessOf(value));
}

std::optional<Identity::Range> Identity::rangeIn(const Value& value) {
    constexpr double addressBits = 32;
    if (!value.text())
        return std::nullopt;
    const std::vector<std::string_view> parts = split(*value.text(), '/');
    const double prefix = parseNumber(parts.back()).value_or(-1);
    in_addr address{};
    if (parts.size() != 2 || prefix < 0 || prefix > addressBits ||
        inet_pton(AF_INET, std::string(parts[0]).c_str(), &address) != 1)
        return std::nullopt;
    const auto hostMask = static_cast<std::uint32_t>((std::uint64_t{1} << static_cast<int>(addressBits - prefix)) - 1);
    const std::uint32_t first = ntohl(address.s_addr) & ~hostMask;
    return Range{first, first | hostMask};
}

bool Identity::matches(const Identity& other) const {
    if (!isKnown_ || !other.isKnown_ || !saysAnything_ || equalFields_ != other.equalFields_)
        return false;
    if (range_ && other.range_ && (range_->last < other.range_->first || other.range_->last < range_->first))
        return false;
    for (std::size_t i = 0; i < alternatives_.size(); ++i)
        if (std::ranges::find_first_of(alternatives_[i], other.alternatives_[i]) == alternatives_[i].end())
            return false;
    return true;
}

std::vector<std::uint64_t> Identity::keys() const {
    if (!isKnown_ || !saysAnything_)
        return {};
    if (alternatives_.empty())
        return {equalFields_};
    std::vector<std::uint64_t> all;
    for (const std::uint64_t value : alternatives_[0])
        all.push_back(digestOfAll(equalFields_, value));
    return all;
}

} // namespace rehearse::judging
