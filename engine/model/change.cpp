#include "engine/model/change.h"

#include <algorithm>
#include <array>

namespace rehearse {

std::string_view nameOf(Action action) {
    constexpr std::array names{"unchanged", "create", "update", "replace", "destroy", "read", "forget"};
    return names[static_cast<std::size_t>(action)];
}

std::string_view nameOf(Verb verb) {
    constexpr std::array<std::string_view, verbCount> names{"create", "update",  "destroy", "read",
                                                            "attach", "refresh", "add",     "remove"};
    return names[static_cast<std::size_t>(verb)];
}

std::optional<Verb> verbNamed(std::string_view name) {
    for (std::size_t i = 0; i < verbCount; ++i)
        if (nameOf(static_cast<Verb>(i)) == name)
            return static_cast<Verb>(i);
    return std::nullopt;
}

bool Change::touches(std::string_view field) const {
    return std::ranges::find(fields, field, &FieldChange::name) != fields.end();
}

bool repeatsAnother(const FieldChange& field, const Change& change) {
    constexpr std::string_view ending = "_all";
    const std::string_view name = field.name;
    return name.ends_with(ending) && change.touches(name.substr(0, name.size() - ending.size()));
}

std::string_view Change::deed() const {
    if (!unknownAction.empty())
        return "unknown";
    if (action == Action::None && isImported)
        return "import";
    return action == Action::None && !movedFrom.empty() ? "move" : nameOf(action);
}

std::string_view Change::glyph() const {
    if (!unknownAction.empty())
        return "?";
    switch (action) {
    case Action::None:
        return deposed.empty() ? "" : "-";
    case Action::Create:
        return "+";
    case Action::Update:
        return "~";
    case Action::Replace:
        return createFirst ? "+/-" : "-/+";
    case Action::Destroy:
        return "-";
    case Action::Read:
        return "<=";
    case Action::Forget:
        return ".";
    }
    return "";
}

} // namespace rehearse
