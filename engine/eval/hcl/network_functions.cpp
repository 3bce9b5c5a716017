#include "engine/base/text.h"
#include "engine/eval/hcl/functions.h"

#include <absl/numeric/int128.h>
#include <arpa/inet.h>
#include <fmt/format.h>

namespace rehearse::hcl {
namespace {

using Bits = absl::uint128;

/// A range of addresses, of version 4 or 6.
struct Network {
    static constexpr int bitsInVersion4 = 32;
    static constexpr int bitsInVersion6 = 128;
    static constexpr int bitsInAByte = 8;

    int width = bitsInVersion4;
    Bits first = 0;
    int prefix = 0;

    static Network parse(const std::string& text) {
        const std::size_t slash = std::min(text.find('/'), text.size());
        Network network{.width = contains(text, ":") ? bitsInVersion6 : bitsInVersion4};
        const std::string length = text.substr(std::min(slash + 1, text.size()));
        const double prefix = isDigits(length) ? parseNumber(length).value_or(-1) : -1;
        std::array<unsigned char, sizeof(Bits)> bytes{};
        if (prefix < 0 || prefix > network.width ||
            inet_pton(network.family(), text.substr(0, slash).c_str(), bytes.data()) != 1)
            throw Refusal{"a range of addresses that is not valid"};
        network.prefix = static_cast<int>(prefix);
        for (std::size_t i = 0; i < network.byteCount(); ++i)
            network.first = network.first << bitsInAByte | bytes[i];
        network.first &= ~network.lastHost();
        return network;
    }

    int family() const { return width == bitsInVersion4 ? AF_INET : AF_INET6; }
    std::size_t byteCount() const { return static_cast<std::size_t>(width / bitsInAByte); }
    /// The number of its last address, counted from its first.
    Bits lastHost() const { return prefix == width ? 0 : ~Bits(0) >> (bitsInVersion6 - width + prefix); }

    /// The first of its parts that have so many more bits in their prefix.
    Network narrowedBy(std::int64_t bits) const {
        if (bits < 0 || prefix + bits > width)
            throw Refusal{"a subnet with more bits than an address has"};
        return {width, first, prefix + static_cast<int>(bits)};
    }

    std::string spell(Bits address) const {
        std::array<unsigned char, sizeof(Bits)> bytes{};
        for (std::size_t i = byteCount(); i-- > 0; address >>= bitsInAByte)
            bytes[i] = static_cast<unsigned char>(address);
        std::array<char, INET6_ADDRSTRLEN> text{};
        return inet_ntop(family(), bytes.data(), text.data(), INET6_ADDRSTRLEN);
    }

    Value toValue() const { return Value(fmt::format("{}/{}", spell(first), prefix)); }
};

Value subnetAt(const Arguments& call) {
    const Network whole = Network::parse(call.text(0));
    Network part = whole.narrowedBy(call.whole(1));
    const Bits lastNumber = part.prefix == 0 ? 0 : whole.lastHost() >> (part.width - part.prefix);
    if (call.whole(2) < 0 || Bits(call.whole(2)) > lastNumber)
        throw Refusal{"a subnet beyond the end of its range"};
    part.first += Bits(call.whole(2)) * (part.lastHost() + 1);
    return part.toValue();
}

Value subnetsInARow(const Arguments& call) {
    const Network whole = Network::parse(call.text(0));
    Value::List parts;
    Bits used = 0;
    for (const Value& bits : call.from(1)) {
        Network part = whole.narrowedBy(wholeNumberOf(bits));
        const Bits start = (used + part.lastHost()) & ~part.lastHost();
        if (start > whole.lastHost() || part.prefix == whole.prefix)
            throw Refusal{"a subnet beyond the end of its range"};
        part.first += start;
        used = start + part.lastHost() + 1;
        parts.push_back(part.toValue());
    }
    return makeList(std::move(parts));
}

/// A negative number counts from the end.
Value hostAt(const Arguments& call) {
    const Network network = Network::parse(call.text(0));
    const std::int64_t number = call.whole(1);
    const Bits distance(number < 0 ? -number - 1 : number);
    if (distance > network.lastHost())
        throw Refusal{"a host beyond the end of its range"};
    return Value(network.spell(network.first + (number < 0 ? network.lastHost() - distance : distance)));
}

} // namespace

Functions networkFunctions() {
    static constexpr Function table[] = {
        {"cidrsubnet", 3, 3, subnetAt},
        {"cidrsubnets", 1, Function::any, subnetsInARow},
        {"cidrhost", 2, 2, hostAt},
    };
    return table;
}

} // namespace rehearse::hcl
