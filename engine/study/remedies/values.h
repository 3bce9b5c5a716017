#pragma once

#include "engine/model/model.h"
#include "engine/platform/field_values.h"

// Planned values held against those of an object that exists.
namespace rehearse::mending {

/// As `likenessOf`, but 0 is empty too, since a state writes a number that is not set in that way.
std::uint64_t looseLikenessOf(const Value& value);
/// With each unknown part taken from the same place in `known`.
Value filledIn(const Value& value, const Value& known);
/// Without the parts that are unknown in `shape`.
Value withoutUnknownsOf(const Value& shape, const Value& value);
/// Equal for values that are unknown in the same places.
std::uint64_t digestOfUnknowns(const Value& value);
bool holdsMasked(const Value& value);
/// Its texts, numbers and flags that are not empty, from inside maps too.
void forEachScalar(const Value& value, const std::function<void(const Value&)>& visit);
Value asOneValue(const Fields& fields);

/// Whether its configuration sets that field. If the input does not tell, it may.
bool mayBeConfigured(const Resource& resource, const std::string& field);
/// What its configuration asks for. What an update only carries over from its old object is unknown here.
Fields wantedFieldsOf(const Resource& resource);
/// Sets what a field of a resource is to be, and notes or forgets that it differs. Gives the difference, if any.
FieldChange* planField(Resource& resource, Change& change, const std::string& field, const Value& value);

} // namespace rehearse::mending
