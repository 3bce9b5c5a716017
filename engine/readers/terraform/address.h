#pragma once

#include "engine/model/model.h"

#include <optional>
#include <string>
#include <vector>

namespace rehearse::terraform {

/// One step of an address or a reference: `.name`, or `[key]`.
struct Step {
    bool isKey = false;
    /// A string key keeps a leading quote and loses its escapes, so that "1" differs from 1 and spellings agree.
    std::string text{};
    /// Where it ends in the text that it was read from.
    std::size_t end = 0;
};

/// Nothing if the text is not a run of steps. Keys can hold any character.
std::optional<std::vector<Step>> parseSteps(std::string_view text);

/// The address of a resource instance, or of a block.
struct Address {
    std::string text{};
    /// `module.app[0]` and `module.app`; empty in the root module.
    std::string moduleInstance{};
    std::string modulePath{};
    bool isData = false;
    std::string type{};
    std::string name{};
    /// As Step::text; empty if there is none.
    std::string key{};

    static std::optional<Address> parse(std::string_view text);
    /// With every key removed.
    std::string block() const;
    Resource toResource() const;
};

/// Whether it is the address of something that is only opened for a while, which `Address::parse` does not take.
bool isEphemeral(std::string_view address);

/// `inner` as it is addressed from outside the module.
std::string qualified(std::string_view module, std::string_view inner);

/// A key as an address spells it, brackets included.
std::string spellKey(const Value& key);

} // namespace rehearse::terraform
