#include "engine/share/html.h"

#include "engine/base/text.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

namespace rehearse::html {

std::string text(std::string_view plain) {
    return absl::StrReplaceAll(printable(plain), {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string wrappable(std::string_view plain) {
    return absl::StrReplaceAll(text(plain), {{". ", ". "}, {".", ".<wbr>"}});
}

std::string element(std::string_view tag, std::string_view classes, std::string_view plain) {
    if (plain.empty())
        return {};
    return fmt::format("<{0} class=\"{1}\">{2}</{0}>\n", tag, classes, wrappable(plain));
}

std::string_view classOf(Tone tone) {
    constexpr std::string_view classes[] = {"plain", "good", "caution", "bad"};
    return classes[static_cast<std::size_t>(tone)];
}

} // namespace rehearse::html
