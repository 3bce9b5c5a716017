#include "engine/readers/terraform/saved/packed_value.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include <cmath>
#include <msgpack/null_visitor.hpp>
#include <msgpack/unpack.hpp>

namespace rehearse::terraform::saved {
namespace {

// NOLINTBEGIN(readability-identifier-naming): msgpack calls these by name.
/// Writes as it reads, so that no length which the bytes declare is ever allocated.
class JsonSpeller : public msgpack::null_visitor {
public:
    ShownValue shown{.json = "", .unknown = ""};

    bool visit_nil() { return scalar("null"); }
    bool visit_boolean(bool flag) { return scalar(flag ? "true" : "false"); }
    bool visit_positive_integer(std::uint64_t number) { return scalar(std::to_string(number)); }
    bool visit_negative_integer(std::int64_t number) { return scalar(std::to_string(number)); }
    bool visit_float32(float number) { return visit_float64(number); }
    bool visit_float64(double number) { return scalar(std::isfinite(number) ? formatNumber(number) : "null"); }

    bool visit_str(const char* text, std::uint32_t size) {
        const std::string quoted = quote({text, size});
        if (!isInKey_)
            return scalar(quoted);
        shown.json.append(quoted).append(":");
        shown.unknown.append(quoted).append(":");
        return true;
    }

    /// It is the type of a value that has no fixed one, and the value itself follows in the same array.
    bool visit_bin(const char*, std::uint32_t) {
        if (open_.empty() || !open_.back().mayHoldAType || open_.back().count != 1)
            return false;
        open_.back().holdsAType = true;
        shown.json.pop_back();
        shown.unknown.pop_back();
        return true;
    }

    bool visit_ext(const char*, std::uint32_t) {
        shown.json += "null";
        shown.unknown += "true";
        ++unknownCount_;
        return !isInKey_;
    }

    bool start_array(std::uint32_t size) { return open('[', size == 2); }
    bool start_array_item() { return separate(); }
    bool end_array() { return close(']'); }
    bool start_map(std::uint32_t) { return open('{', false); }
    bool end_map() { return close('}'); }

    bool start_map_key() {
        isInKey_ = true;
        return separate();
    }

    bool end_map_key() {
        isInKey_ = false;
        return true;
    }

private:
    struct Collection {
        std::size_t marksStart = 0;
        std::size_t unknownsBefore = 0;
        bool mayHoldAType = false;
        bool holdsAType = false;
        std::size_t count = 0;
    };

    bool scalar(std::string_view json) {
        shown.json += json;
        shown.unknown += "false";
        return !isInKey_;
    }

    bool open(char bracket, bool mayHoldAType) {
        if (open_.size() >= limits::nesting)
            throw TooDeep();
        open_.push_back({shown.unknown.size(), unknownCount_, mayHoldAType});
        shown.json += bracket;
        shown.unknown += bracket;
        return !isInKey_;
    }

    bool separate() {
        if (open_.back().count++ > 0 && !open_.back().holdsAType) {
            shown.json += ',';
            shown.unknown += ',';
        }
        return true;
    }

    bool close(char bracket) {
        const Collection closed = open_.back();
        open_.pop_back();
        if (!closed.holdsAType) {
            shown.json += bracket;
            shown.unknown += bracket;
        }
        if (unknownCount_ == closed.unknownsBefore)
            shown.unknown.replace(closed.marksStart, std::string::npos, "false");
        return true;
    }

    std::vector<Collection> open_;
    std::size_t unknownCount_ = 0;
    bool isInKey_ = false;
};
// NOLINTEND(readability-identifier-naming)

} // namespace

ShownValue unpackValue(const Message& value) {
    const std::string_view bytes = value.bytes(1);
    if (bytes.empty())
        return {};
    JsonSpeller speller;
    speller.shown.json.reserve(2 * bytes.size());
    if (!msgpack::parse(bytes.data(), bytes.size(), speller))
        throw Damage{"a value is not valid, or runs past the end"};
    return std::move(speller.shown);
}

} // namespace rehearse::terraform::saved
