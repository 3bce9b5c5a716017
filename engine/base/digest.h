#pragma once

#include <cstdint>
#include <string_view>

namespace rehearse {

/// FNV-1a, which is the same on every platform. Saved states hold such hashes.
class Digest {
public:
    void add(std::string_view text) {
        for (const char c : text)
            addByte(static_cast<unsigned char>(c));
    }
    void add(std::uint64_t number) {
        for (int shift = 0; shift < 64; shift += 8)
            addByte(static_cast<unsigned char>(number >> shift));
    }
    std::uint64_t value() const { return hash_; }

private:
    static constexpr std::uint64_t offsetBasis = 0xcbf29ce484222325;
    static constexpr std::uint64_t prime = 0x100000001b3;

    void addByte(unsigned char byte) { hash_ = (hash_ ^ byte) * prime; }

    std::uint64_t hash_ = offsetBasis;
};

/// Of texts and numbers, in their order.
template <class... Parts>
std::uint64_t digestOfAll(const Parts&... parts) {
    Digest digest;
    (digest.add(parts), ...);
    return digest.value();
}

} // namespace rehearse
