#include "engine/platform/refusal_row.h"

#include "engine/platform/effect_row.h"
#include "engine/platform/words.h"

namespace rehearse {

namespace {

const Words<RefusalRow::Rule> ruleWords{
    {"in-use", RefusalRow::Rule::InUse},        {"unique", RefusalRow::Rule::Unique},
    {"merges", RefusalRow::Rule::Merges},       {"reserved", RefusalRow::Rule::Reserved},
    {"protected", RefusalRow::Rule::Protected}, {"non-empty", RefusalRow::Rule::NonEmpty},
    {"invalid", RefusalRow::Rule::Invalid}};

const Words<RefusalRow::Scope> scopeWords{{"region", RefusalRow::Scope::Region},
                                          {"account", RefusalRow::Scope::Account},
                                          {"global", RefusalRow::Scope::Global}};

const Words<bool> yesOrNo{{"yes", true}, {"no", false}};

ValuePath parseOnePath(std::string_view word) {
    const std::vector<ValuePath> paths = parsePaths(word);
    if (paths.size() != 1 || paths[0].empty())
        throw BadTable(word, "a field is missing here", "Name it, as in vpc_config.subnet_ids.");
    return paths[0];
}

std::vector<RefusalRow::Alternatives> parseAlternatives(std::string_view cell) {
    std::vector<RefusalRow::Alternatives> fields;
    for (const std::string_view word : wordsIn(cell)) {
        fields.emplace_back();
        for (const std::string_view one : split(word, '|'))
            fields.back().push_back(parseOnePath(one));
    }
    return fields;
}

RefusalRow::User parseUser(std::string_view word) {
    const bool hasUnseenMembers = word.starts_with('?');
    const std::vector<std::string_view> parts = split(word.substr(hasUnseenMembers ? 1 : 0), ':');
    if (parts.size() < 2 || parts.size() > 3 || parts[0].empty())
        throw BadTable(word, fmt::format("{} is no user", shortened(word)), "Write it as TYPE:FIELD.");
    RefusalRow::User user{mainNameOf(parts[0]), parseOnePath(parts[1]), hasUnseenMembers};
    if (parts.size() == 3)
        user.when = parseShortCondition(parts[2], /*readsAfter=*/false);
    return user;
}

std::string parseOneType(std::string_view cell) {
    if (parseTypes(cell).size() != 1 || contains(cell, "*"))
        throw BadTable(cell, "a refusal is about one type", "Give each type a row of its own, without *.");
    return mainNameOf(cell);
}

void parsePrefix(std::string_view cell, RefusalRow& row) {
    constexpr double longestName = 10'000;
    const std::vector<std::string_view> parts = split(cell, ':');
    const double longest = parseNumber(parts.back()).value_or(0);
    if (parts.size() != 2 || parts[0].empty() || longest < 1 || longest > longestName)
        throw BadTable(cell, fmt::format("{} is no prefix", shortened(cell)), "Write it as FIELD:LONGEST.");
    row.prefixField = parts[0];
    row.longestPrefix = static_cast<std::size_t>(longest);
}

} // namespace

RefusalRow parseRefusalRow(const Row& row) {
    RefusalRow parsed{.rule = ruleWords.parse(row.cell("rule"), "rule"),
                      .type = parseOneType(row.cell("type")),
                      .fields = parseAlternatives(row.cell("fields")),
                      .source = row.text("source")};
    if (parsed.rule == RefusalRow::Rule::Invalid)
        parsed.when = parseCondition(row.cell("when"));
    else
        parsed.when = parseShortCondition(row.cell("when"), parsed.rule == RefusalRow::Rule::Unique);
    for (const std::string_view word : wordsIn(row.cell("users")))
        parsed.users.push_back(parseUser(word));
    if (parsed.isAboutNames())
        parsed.scope = scopeWords.parse(row.cell("scope"), "scope");
    if (!row.cell("slow").empty())
        parsed.isSlowToDestroy = yesOrNo.parse(row.cell("slow"), "slow");
    if (!row.cell("prefix").empty())
        parsePrefix(row.cell("prefix"), parsed);

    const bool isInUse = parsed.rule == RefusalRow::Rule::InUse;
    if (parsed.fields.empty() && (isInUse || !parsed.isAboutDestroys()))
        throw BadTable(row.cell("fields"), "this rule needs fields", "Name those that it is about, apart by spaces.");
    const auto hasCondition = [](const RefusalRow::User& user) { return !user.when.terms.empty(); };
    if (parsed.rule != RefusalRow::Rule::Invalid && std::ranges::any_of(parsed.users, hasCondition))
        throw BadTable(row.cell("users"), "only the rule invalid takes a condition here", "Write it as TYPE:FIELD.");
    if (isInUse && parsed.users.empty())
        throw BadTable(row.cell("users"), "in-use needs users", "Name the places that hold on to it, as TYPE:FIELD.");
    return parsed;
}

std::string mainNameOf(std::string_view type) {
    static const std::vector<Row> aliases = builtInTable("aliases.tsv");
    std::string name(type);
    for (const Row& alias : aliases) {
        const std::string_view part = alias.cell("part");
        if (matchesPattern(alias.cell("types"), type))
            return name.replace(name.find(part), part.size(), alias.cell("becomes"));
    }
    return name;
}

} // namespace rehearse
