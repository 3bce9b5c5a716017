#pragma once

#include "engine/review/remark.h"

#include <string>
#include <string_view>

namespace rehearse::html {

/// Fit for an element's content and for an attribute in double quotes.
std::string text(std::string_view plain);
/// The same, and a line may break after each dot of an address.
std::string wrappable(std::string_view plain);
/// `<tag class="classes">text</tag>`. Empty if the text is.
std::string element(std::string_view tag, std::string_view classes, std::string_view plain);
/// A class of resources/page/page.css.
std::string_view classOf(Tone tone);

} // namespace rehearse::html
