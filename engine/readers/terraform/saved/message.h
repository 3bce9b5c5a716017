#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rehearse::terraform::saved {

/// Thrown for bytes that are not what the format says.
struct Damage {
    std::string fault{};
};

/// A protobuf message, whose fields are asked for by number. One that is missing is 0, false or empty.
class Message {
public:
    /// The bytes must outlast it.
    explicit Message(std::string_view bytes);

    bool has(std::uint32_t field) const;
    std::uint64_t number(std::uint32_t field) const;
    bool flag(std::uint32_t field) const { return number(field) != 0; }
    std::string_view bytes(std::uint32_t field) const;
    Message message(std::uint32_t field) const { return Message(bytes(field)); }
    std::vector<Message> messages(std::uint32_t field) const;

private:
    struct Field {
        std::uint32_t tag = 0;
        std::uint64_t number = 0;
        std::string_view bytes{};
    };
    const Field& last(std::uint32_t field) const;

    std::vector<Field> fields_;
};

} // namespace rehearse::terraform::saved
