#pragma once

#include "engine/model/change.h"
#include "engine/readers/secrets.h"
#include "engine/readers/terraform/state.h"

// An object's attributes as the model's fields: sorted by name, without those that are null, and masked.
namespace rehearse::terraform {

struct ChangedValues {
    std::vector<Field> before{};
    std::vector<Field> after{};
    std::vector<FieldChange> differences{};
    /// Those that keep their value, and gain or lose the sensitive mark.
    std::vector<std::string> newlyMarked{};
};

/// The planned value, with the parts that `unknown` marks put back in.
Value plannedValue(Json value, Json unknown);

/// Of one entry's `change`. Each value is converted once, and shared by all the lists that hold it.
ChangedValues valuesOfChange(Json change, const Secrets& secrets);

/// `marks` mirrors the shape of `attributes`, and says true where they are sensitive.
std::vector<Field> fieldsOf(Json attributes, Json marks, const Secrets& secrets);
std::vector<Field> fieldsOf(const StateObject& object, const Secrets& secrets);

/// The part of a raw state's attributes that one of its `sensitive_attributes` names. Where the path cannot be
/// followed, as into a set, it is all that lies below.
Json attributeAt(Json attributes, Json path);

} // namespace rehearse::terraform
