#include "engine/readers/terraform/saved/message.h"
#include <protozero/pbf_reader.hpp>

namespace rehearse::terraform::saved {

Message::Message(std::string_view bytes) {
    constexpr std::size_t usualFieldCount = 8;
    fields_.reserve(usualFieldCount);
    try {
        for (protozero::pbf_reader reader(bytes.data(), bytes.size()); reader.next();) {
            Field& field = fields_.emplace_back(Field{reader.tag()});
            if (reader.wire_type() == protozero::pbf_wire_type::varint) {
                field.number = reader.get_uint64();
            } else if (reader.wire_type() == protozero::pbf_wire_type::length_delimited) {
                const protozero::data_view view = reader.get_view();
                field.bytes = {view.data(), view.size()};
            } else {
                reader.skip();
            }
        }
    } catch (const protozero::exception&) {
        throw Damage{"a field is not valid, or runs past the end"};
    }
}

const Message::Field& Message::last(std::uint32_t field) const {
    static constexpr Field missing;
    for (auto one = fields_.rbegin(); one != fields_.rend(); ++one)
        if (one->tag == field)
            return *one;
    return missing;
}

bool Message::has(std::uint32_t field) const {
    return last(field).tag == field;
}

std::uint64_t Message::number(std::uint32_t field) const {
    return last(field).number;
}

std::string_view Message::bytes(std::uint32_t field) const {
    return last(field).bytes;
}

std::vector<Message> Message::messages(std::uint32_t field) const {
    std::vector<Message> all;
    for (const Field& one : fields_)
        if (one.tag == field)
            all.emplace_back(one.bytes);
    return all;
}

} // namespace rehearse::terraform::saved
