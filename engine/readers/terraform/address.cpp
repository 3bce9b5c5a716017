#include "engine/readers/terraform/address.h"

#include "engine/base/text.h"

#include <charconv>

namespace rehearse::terraform {
namespace {

/// Reads an escape from its letter to its last character.
void readEscape(std::string_view text, std::size_t& at, std::string& key) {
    const auto readCode = [&](std::size_t length) {
        const std::string_view digits = text.substr(at + 1, length);
        if (digits.empty()) {
            key += text[at];
            return;
        }
        std::uint32_t code = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
        at += digits.size();
        appendUtf8(key, code);
    };
    switch (text[at]) {
    case 'u':
        return readCode(4);
    case 'U':
        return readCode(8);
    case 'n':
        return key.push_back('\n');
    case 't':
        return key.push_back('\t');
    case 'r':
        return key.push_back('\r');
    default:
        return key.push_back(text[at]);
    }
}

/// Reads from after the opening quote to after the closing one.
bool readQuotedKey(std::string_view text, std::size_t& at, std::string& key) {
    for (; at < text.size() && text[at] != '"'; ++at) {
        const bool isDoubledSign = text.substr(at, 3) == "$${" || text.substr(at, 3) == "%%{";
        if (isDoubledSign)
            ++at;
        if (text[at] == '\\' && at + 1 < text.size())
            readEscape(text, ++at, key);
        else
            key += text[at];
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
        if (step.isKey || !steps.empty())
            ++at; // Past the bracket or the dot.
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
        at += 2;
        if (isKey(at))
            ++at;
        address.moduleInstance = text.substr(0, steps[at - 1].end);
    }
    address.isData = isName(at) && steps[at].text == "data" && isName(at + 2);
    if (address.isData)
        ++at;
    const bool hasKey = isKey(at + 2);
    const std::size_t length = hasKey ? 3 : 2;
    if (!isName(at) || !isName(at + 1) || steps.size() != at + length)
        return std::nullopt;
    address.type = steps[at].text;
    address.name = steps[at + 1].text;
    if (hasKey)
        address.key = steps[at + 2].text;
    return address;
}

std::string Address::block() const {
    return qualified(modulePath, (isData ? "data." : "") + type + "." + name);
}

Resource Address::toResource() const {
    const std::string kind = qualified(isData ? "data" : "", type);
    const std::size_t nameStart = qualified(moduleInstance, kind).size() + 1;
    return {.address = text,
            .type = type,
            .name = text.substr(nameStart),
            .block = block(),
            .module = moduleInstance,
            .isData = isData};
}

bool isEphemeral(std::string_view address) {
    if (!contains(address, "ephemeral."))
        return false;
    std::vector<Step> names = parseSteps(address).value_or(std::vector<Step>());
    std::erase_if(names, [](const Step& step) { return step.isKey; });
    return names.size() >= 3 && names.size() % 2 == 1 && names[names.size() - 3].text == "ephemeral";
}

std::string qualified(std::string_view module, std::string_view inner) {
    if (module.empty())
        return std::string(inner);
    return std::string(module).append(".").append(inner);
}

std::string spellKey(const Value& key) {
    return key.isNull() ? "" : "[" + key.display() + "]";
}

} // namespace rehearse::terraform
