#include "engine/readers/terraform/address.h"

#include "engine/base/text.h"

#include <charconv>

namespace rehearse::terraform {
namespace {

/// Reads from after the opening quote to after the closing one.
bool readQuotedKey(std::string_view text, std::size_t& at, std::string& key) {
    for (; at < text.size() && text[at] != '"'; ++at) {
        if (text.substr(at, 3) == "$${" || text.substr(at, 3) == "%%{")
            ++at;
        if (text[at] != '\\' || at + 1 == text.size()) {
            key += text[at];
            continue;
        }
        const char letter = text[++at];
        const std::string_view digits = text.substr(at + 1, letter == 'u' ? 4 : letter == 'U' ? 8 : 0);
        std::uint32_t code = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
        at += digits.size();
        if (!digits.empty())
            appendUtf8(key, code);
        else
            key += letter == 'n' ? '\n' : letter == 't' ? '\t' : letter == 'r' ? '\r' : letter;
    }
    return at++ < text.size();
}

} // namespace

std::optional<std::vector<Step>> parseSteps(std::string_view text) {
    std::vector<Step> steps;
    for (std::size_t at = 0; at < text.size();) {
        Step step{text[at] == '['};
        if (!step.isKey && !steps.empty() && text[at] != '.')
            return std::nullopt;
        at += step.isKey || !steps.empty() ? 1U : 0U;
        if (step.isKey && text.substr(at, 1) == "\"") {
            step.text = '"';
            if (!readQuotedKey(text, ++at, step.text))
                return std::nullopt;
        } else {
            const std::size_t end = std::min(text.find_first_of(".[] \"():", at), text.size());
            step.text = text.substr(at, end - at);
            at = end;
        }
        if (step.text.empty() || (step.isKey && text.substr(at++, 1) != "]"))
            return std::nullopt;
        step.isKey = step.isKey || (steps.size() >= 2 && isDigits(step.text)); // `web.0`, the old spelling.
        step.end = at;
        steps.push_back(std::move(step));
    }
    return steps;
}

std::optional<Address> Address::parse(std::string_view text) {
    const std::optional<std::vector<Step>> parsed = parseSteps(text);
    if (!parsed)
        return std::nullopt;
    const std::vector<Step>& steps = *parsed;
    const auto isName = [&](std::size_t i) { return i < steps.size() && !steps[i].isKey; };
    const auto isKey = [&](std::size_t i) { return i < steps.size() && steps[i].isKey; };

    Address address{std::string(text)};
    std::size_t at = 0;
    while (isName(at) && isName(at + 1) && steps[at].text == "module") {
        address.modulePath = qualified(address.modulePath, "module." + steps[at + 1].text);
        at += isKey(at + 2) ? 3U : 2U;
        address.moduleInstance = text.substr(0, steps[at - 1].end);
    }
    address.isData = isName(at) && steps[at].text == "data" && isName(at + 2);
    at += address.isData ? 1 : 0;
    if (!isName(at) || !isName(at + 1) || steps.size() != at + (isKey(at + 2) ? 3 : 2))
        return std::nullopt;
    address.type = steps[at].text;
    address.name = steps[at + 1].text;
    address.key = isKey(at + 2) ? steps[at + 2].text : "";
    return address;
}

std::string Address::block() const {
    return qualified(modulePath, (isData ? "data." : "") + type + "." + name);
}

Resource Address::toResource() const {
    const std::size_t nameStart =
        moduleInstance.size() + (moduleInstance.empty() ? 0 : 1) + (isData ? 5 : 0) + type.size() + 1;
    return {.address = text,
            .type = type,
            .name = text.substr(nameStart),
            .block = block(),
            .module = moduleInstance,
            .isData = isData};
}

std::string qualified(std::string_view module, std::string_view inner) {
    return std::string(module).append(module.empty() ? "" : ".").append(inner);
}

std::string spellKey(const Value& key) {
    return key.isNull() ? "" : "[" + key.display() + "]";
}

} // namespace rehearse::terraform
