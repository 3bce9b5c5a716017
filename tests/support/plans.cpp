#include "tests/support/plans.h"

#include "engine/base/text.h"
#include "engine/load/load.h"
#include "tests/support/call.h"
#include "tests/support/rehearsals.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <fmt/format.h>

namespace rehearse::test {

namespace {

QJsonObject objectOf(const std::string& members) {
    QJsonParseError error;
    const QByteArray text = "{" + QByteArray::fromStdString(members).replace('\'', '"') + "}";
    const QJsonDocument document = QJsonDocument::fromJson(text, &error);
    if (error.error != QJsonParseError::NoError)
        throw std::invalid_argument("no JSON: " + members);
    return document.object();
}

QJsonArray arrayOf(const std::vector<std::string>& words) {
    QJsonArray array;
    for (const std::string& word : words)
        array.append(QString::fromStdString(word));
    return array;
}

QJsonObject changeOf(const std::vector<std::string>& actions, const QJsonObject& before, const QJsonObject& changed) {
    QJsonObject after = before;
    QJsonObject unknown;
    QJsonArray forcing;
    for (const QString& key : changed.keys()) {
        after[key] = changed[key];
        if (changed[key] == "?") {
            after.remove(key);
            unknown[key] = true;
        }
        if (actions.size() == 2 && key != "id" && key != "arn")
            forcing.append(QJsonArray{key});
    }
    return {{"actions", arrayOf(actions)},
            {"before", before},
            {"after", actions == std::vector<std::string>{"delete"} ? QJsonValue() : after},
            {"after_unknown", unknown},
            {"replace_paths", forcing}};
}

} // namespace

SmallPlan& SmallPlan::keeps(const std::string& address, const std::string& values) {
    entries_.push_back({address, {"no-op"}, values});
    return *this;
}

SmallPlan& SmallPlan::creates(const std::string& address, const std::string& values) {
    entries_.push_back({address, {"create"}, "", values});
    return *this;
}

SmallPlan& SmallPlan::destroys(const std::string& address, const std::string& values) {
    entries_.push_back({address, {"delete"}, values});
    return *this;
}

SmallPlan& SmallPlan::updates(const std::string& address, const std::string& before, const std::string& changed) {
    entries_.push_back({address, {"update"}, before, changed});
    return *this;
}

SmallPlan& SmallPlan::replaces(const std::string& address, const std::string& before, const std::string& changed) {
    entries_.push_back({address, {"delete", "create"}, before, changed});
    return *this;
}

SmallPlan& SmallPlan::createFirst() {
    entries_.back().actions = {"create", "delete"};
    return *this;
}

SmallPlan& SmallPlan::needs(const std::string& block) {
    entries_.back().needs.push_back(block);
    return neededBefore(block);
}

SmallPlan& SmallPlan::neededBefore(const std::string& block) {
    entries_.back().recorded.push_back(block);
    return *this;
}

SmallPlan& SmallPlan::withProvider(const std::string& key) {
    entries_.back().provider = key;
    return *this;
}

SmallPlan& SmallPlan::withProvisioner() {
    entries_.back().hasProvisioner = true;
    return *this;
}

SmallPlan& SmallPlan::withFacts(const std::string& rows) {
    facts_ = rows;
    if (!contains(rows, "\t"))
        facts_ =
            QString::fromStdString("types | on | fields | when | effect | arg | only_if | reason | source\n" + rows)
                .replace(" | ", "\t")
                .toStdString();
    return *this;
}

std::string SmallPlan::json() const {
    QJsonArray changes;
    QJsonArray objects;
    std::map<QString, QJsonObject> blocks;
    for (const Entry& entry : entries_) {
        const QString address = QString::fromStdString(entry.address);
        const QString block = address.section('[', 0, 0);
        const QJsonObject names{{"address", address},
                                {"mode", "managed"},
                                {"type", block.section('.', 0, 0)},
                                {"name", block.section('.', 1)}};
        QJsonObject change = names;
        change["change"] = changeOf(entry.actions, objectOf(entry.before), objectOf(entry.changed));
        changes.append(change);

        QJsonObject object = names;
        object["values"] = objectOf(entry.before);
        object["depends_on"] = arrayOf(entry.recorded);
        if (entry.actions != std::vector<std::string>{"create"})
            objects.append(object);
        if (entry.actions == std::vector<std::string>{"delete"})
            continue;

        // What a test changes counts as written, but for the provider's own bookkeeping.
        QJsonObject expressions{{"uses", QJsonObject{{"references", arrayOf(entry.needs)}}}};
        for (const QString& key : objectOf(entry.changed).keys())
            if (key != "last_modified")
                expressions[key] = QJsonObject();
        QJsonObject& written = blocks[block] = names;
        written["address"] = block;
        written["expressions"] = expressions;
        written["provider_config_key"] = QString::fromStdString(entry.provider);
        if (entry.hasProvisioner)
            written["provisioners"] = QJsonArray{QJsonObject{{"type", "local-exec"}}};
    }
    QJsonArray configured;
    for (const auto& [address, block] : blocks)
        configured.append(block);

    const auto rootOf = [](const QJsonArray& resources) {
        return QJsonObject{{"root_module", QJsonObject{{"resources", resources}}}};
    };
    const QJsonObject plan{{"format_version", "1.2"},
                           {"planned_values", QJsonObject()},
                           {"resource_changes", changes},
                           {"prior_state", QJsonObject{{"format_version", "1.0"}, {"values", rootOf(objects)}}},
                           {"configuration", rootOf(configured)}};
    return QJsonDocument(plan).toJson(QJsonDocument::Compact).toStdString();
}

Reviewed SmallPlan::review(const std::string& arguments, bool playsRefusals) const {
    Call call = callOf(wordsOf("nowhere/plan.json " + arguments));
    call.request.buffers = {{"nowhere/plan.json", json()}, {"facts.tsv", facts_}};
    if (!facts_.empty())
        call.request.facts = {"facts.tsv"};
    call.apply.playsRefusals = playsRefusals;
    return simulateAndReview(load(call.request), call.apply);
}

QString SmallPlan::verdict(const std::string& arguments) const {
    const Reviewed result = review(arguments);
    return reviewed(result.rehearsal, result.review);
}

QString reviewed(const Rehearsal& rehearsal, const Review& review) {
    std::vector<std::string> parts;
    for (const Finding& finding : review.findings) {
        std::string text = fmt::format("{} {}", nameOf(finding.kind), rehearsal.model().nameOf(finding.resource));
        if (!finding.fields.empty())
            text += fmt::format(" ({})", join(finding.fields, " "));
        if (finding.seconds)
            text += fmt::format(" {}-{}", finding.seconds->shortest, finding.seconds->longest);
        parts.push_back(text);
    }
    for (const NotAssessed& entry : review.notAssessed)
        parts.push_back("not assessed " + rehearsal.model().nameOf(entry.resource));
    return QString::fromStdString(std::string(nameOf(review.verdict)) + (parts.empty() ? "" : ": ") +
                                  join(parts, "; "));
}

QString reviewed(const Rehearsal& rehearsal) {
    return reviewed(rehearsal, reviewOf(rehearsal));
}

} // namespace rehearse::test
