#include "engine/load/readings.h"

#include "engine/base/text.h"

#include <filesystem>

namespace rehearse {

std::vector<ReadingChoice> listReadings(const Request& request) {
    std::vector<ReadingChoice> readings;
    const auto add = [&](std::string text) -> Request& {
        readings.push_back({std::move(text), request});
        return readings.back().without;
    };
    const auto fileNameOf = [](const std::string& path) { return std::filesystem::path(path).filename().string(); };

    if (request.inSync) {
        Request& without = add(request.runsAsSaved ? "against the text before the edit" : "starts in sync");
        without.inSync = false;
        without.runsAsSaved = false;
        without.running.clear();
    }
    for (const Evaluating::Variables& given : request.evaluating.variables) {
        const std::string name = given.isFile ? fileNameOf(given.text) : given.text.substr(0, given.text.find('='));
        std::erase(add(given.isFile ? "variables from " + name : "var." + name + " set").evaluating.variables, given);
    }
    if (!request.evaluating.workspace.empty())
        add("workspace " + request.evaluating.workspace).evaluating.workspace.clear();
    if (request.destroy)
        add("destroy everything").destroy = false;
    if (request.untyped)
        add("types ignored").untyped = false;
    if (request.mergeDuplicates)
        add("duplicates merged").mergeDuplicates = false;
    for (const std::string& path : request.with)
        std::erase(add("overlay " + fileNameOf(path)).with, path);
    for (const std::string& path : request.facts)
        std::erase(add("facts " + fileNameOf(path)).facts, path);
    if (!request.source.empty())
        add("source " + fileNameOf(request.source)).source.clear();
    if (!request.graph.empty())
        add("graph " + fileNameOf(request.graph)).graph.clear();
    if (!request.log.empty())
        add("log " + fileNameOf(request.log)).log.clear();
    if (!request.timings.empty())
        add("durations from " + fileNameOf(request.timings)).timings.clear();
    return readings;
}

std::string describeReadings(const Request& request) {
    std::vector<std::string> texts;
    for (const ReadingChoice& reading : listReadings(request))
        texts.push_back(reading.text);
    return join(texts, "; ");
}

} // namespace rehearse
