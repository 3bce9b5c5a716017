#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rehearse {

std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string_view trimmed(std::string_view text);
std::string lowered(std::string_view text);
bool contains(std::string_view text, std::string_view part);
bool isDigits(std::string_view text);
/// Whether `text` fits a pattern in which `*` stands for any run of characters.
bool matchesPattern(std::string_view pattern, std::string_view text);
bool matchesAny(const std::vector<std::string>& patterns, std::string_view text);

// Numbers and counts: text_numbers.cpp

/// Numbers are read and written without the locale, which could turn 2.5 into 2,5.
std::optional<double> parseNumber(std::string_view text);
std::string formatNumber(double number);
/// "105 s", "5 min 50 s", "1 h 12 min".
std::string formatDuration(double seconds);
/// "1:05", "1:12:30".
std::string formatClock(double seconds);
/// "1 edge", "3,266 edges".
std::string counted(std::size_t count, std::string_view noun);
std::string groupedDigits(std::size_t count);
/// "a, b and 3 more".
std::string listed(const std::vector<std::string>& names, std::size_t most);

// Characters and escapes: text_characters.cpp

void appendUtf8(std::string& text, char32_t character);
std::size_t characterCount(std::string_view utf8);
/// For quoting in a message: its start, ending on a whole character.
std::string shortened(std::string_view utf8);
/// Spells out control characters, so that text from a file cannot steer a terminal or break a picture.
std::string printable(std::string_view text);
/// A string literal that JSON reads back as `text`.
std::string quote(std::string_view text);
/// Quoted, if a shell would not take it as it is.
std::string shellWord(const std::string& word);

// Misspelt words: text_spelling.cpp

/// The candidates most like `word`, best first.
std::vector<std::string> nearest(std::string_view word, const std::vector<std::string>& candidates, std::size_t most);
/// "Did you mean X?" if a candidate is a few typing slips away, else `otherwise`.
std::string didYouMean(std::string_view word, const std::vector<std::string>& candidates, std::string otherwise = {});

} // namespace rehearse
