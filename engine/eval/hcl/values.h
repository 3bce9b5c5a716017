#pragma once

#include "engine/base/value.h"

#include <map>
#include <span>

// The values of Terraform's language, and its conversions between them.
namespace rehearse::hcl {

using Shape = Value::Shape;
using Values = std::span<const Value>;
using Entries = std::map<std::string, Value>;

/// Thrown for what the engines would refuse, and what `try` skips. Its words hold no value, which could be a secret.
struct Refusal {
    std::string reason{};
};

/// An unknown value names its causes in `reads`, and has in `formula` why the engines would refuse it, if they would.
Value unknownBecauseOf(std::string cause);
Value unknownBecauseOf(const Refusal& refusal);
/// Unknown for the causes of all that is unknown in these.
Value unknownFrom(Values values);
Value unknownFrom(const Value& value);

/// An object of which only these attributes are known.
Value makeOpen(Entries known, const Value& rest);
Value makeMap(const Entries& entries, Shape shape = Shape::Plain);
/// With its items brought to one type.
Value makeList(Value::List items);
/// Sorted, and with each item once. Unknown if any item is.
Value makeSet(Value::List items);
/// Neither its keys nor its length are known.
bool isShapeless(const Value& value);

/// `value`, which is sensitive too if `source` is.
Value derivedFrom(const Value& source, const Value& value);

// These convert as the engines do, or throw a Refusal. The value must be known.

std::string textOf(const Value& value);
double numberOf(const Value& value);
std::int64_t wholeNumberOf(const Value& value);
bool flagOf(const Value& value);
const Value::List& itemsOf(const Value& value);
const Value::Map& entriesOf(const Value& value);
/// The items of a list that is no set.
const Value::List& sequenceOf(const Value& value);

/// As `==` has it: nothing is converted, and a list differs from a tuple with the same items.
bool areEqual(const Value& a, const Value& b);
/// Brought to one type, as far as they have one in common.
Value::List unified(Value::List values);

} // namespace rehearse::hcl
