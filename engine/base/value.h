#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace rehearse {

/// An immutable evaluated value; copies share their parts.
class Value {
public:
    using List = std::vector<Value>;
    /// Sorted by key.
    using Map = std::vector<std::pair<std::string, Value>>;

    /// A value known only after apply. Two are equal when they are computed in the same way.
    struct Unknown {
        /// How it is computed, as a template such as "http://${machine.web.address}". Empty if nothing is known.
        std::string formula{};
        /// The addresses of the resources whose outputs it reads.
        std::vector<std::string> reads{};
        bool operator==(const Unknown& other) const { return formula == other.formula; }
    };

    /// What Terraform's language tells apart among lists and among maps. Equality takes no notice of it.
    enum class Shape : std::uint8_t {
        /// As it is written: a tuple or an object.
        Plain,
        /// Of a list type or a map type, whose members are all alike.
        Uniform,
        Set,
        /// An object that may have further attributes, which are all as its entry with the empty key.
        Open,
    };

    Value() = default;
    explicit Value(bool flag) : content_(flag) {}
    explicit Value(double number) : content_(number) {}
    explicit Value(std::string text);
    explicit Value(const char* text) : Value(std::string(text)) {}
    explicit Value(List items);
    explicit Value(Map entries);
    explicit Value(Unknown unknown);

    /// An integer that no double holds exactly. It is compared and shown by its digits.
    static Value ofDigits(std::string digits);

    bool isNull() const { return content_.index() == 0; }
    const bool* flag() const { return std::get_if<bool>(&content_); }
    const double* number() const { return shared<Wide>() ? &shared<Wide>()->rounded : std::get_if<double>(&content_); }
    const std::string* text() const { return shared<std::string>(); }
    const List* list() const { return shared<List>(); }
    const Map* map() const { return shared<Map>(); }
    const Unknown* unknown() const { return shared<Unknown>(); }
    /// The entry of a map, or null.
    const Value* find(std::string_view key) const;

    Shape shape() const { return shape_; }
    Value withShape(Shape shape) const;
    /// For a value under evaluation, which is not masked yet.
    bool isSensitive() const { return isSensitive_; }
    bool holdsSensitive() const { return isSensitive_ || hasSensitivePart_; }
    Value withSensitivity(bool isSensitive) const;

    /// `mask`, standing in for this value. It keeps only a fingerprint of what it hides, which is never printed or
    /// saved, and it equals another mask only if the two hide equal values.
    Value shownAs(Value mask) const;
    /// Whether it is text that is wholly or partly masked.
    bool isMasked() const { return hiddenFingerprint_ != 0 && text(); }

    /// The same whether or not parts of the value have been masked. Never 0.
    std::uint64_t fingerprint() const;
    bool holdsUnknown() const { return holdsUnknown_; }
    /// The addresses that the unknown parts read.
    std::vector<std::string> reads() const;
    /// About the size in bytes of the value written out, however much of it is shared.
    std::size_t weight() const { return weight_; }
    std::size_t depth() const { return depth_; }

    /// "a string", "a list" and so on.
    std::string_view kindName() const;
    /// As a record would spell it.
    std::string display() const;
    /// As it reads inside a string: text without its quotes.
    std::string asText() const;

    bool operator==(const Value& other) const;

private:
    struct Wide {
        double rounded = 0;
        std::string digits{};
    };

    template <class T>
    const T* shared() const {
        const auto* pointer = std::get_if<std::shared_ptr<const T>>(&content_);
        return pointer ? pointer->get() : nullptr;
    }
    void absorb(const Value& part);
    void collectReads(std::vector<std::string>& addresses) const;

    std::variant<std::monostate, bool, double, std::shared_ptr<const std::string>, std::shared_ptr<const List>,
                 std::shared_ptr<const Map>, std::shared_ptr<const Unknown>, std::shared_ptr<const Wide>>
        content_;
    std::size_t weight_ = 8;
    /// 0 unless it is a mask.
    std::uint64_t hiddenFingerprint_ = 0;
    unsigned depth_ = 1;
    bool holdsUnknown_ = false;
    Shape shape_ = Shape::Plain;
    bool isSensitive_ = false;
    bool hasSensitivePart_ = false;
};

} // namespace rehearse
