#include "app/document/recent_files.h"

#include "engine/base/containers.h"

#include <QFileInfo>
#include <QSettings>

namespace rehearse {
namespace {

constexpr std::size_t mostRemembered = 8;
constexpr std::pair<const char*, std::string Request::*> companions[] = {{"from", &Request::from},
                                                                         {"source", &Request::source},
                                                                         {"graph", &Request::graph},
                                                                         {"log", &Request::log},
                                                                         {"timings", &Request::timings}};

std::vector<std::string> fromList(const QVariant& list) {
    std::vector<std::string> paths;
    for (const QString& path : list.toStringList())
        paths.push_back(path.toStdString());
    return paths;
}

QString absolute(const std::string& path) {
    return path.empty() ? QString() : QFileInfo(QString::fromStdString(path)).absoluteFilePath();
}

QStringList toList(const std::vector<std::string>& paths) {
    QStringList list;
    for (const std::string& path : paths)
        list.append(absolute(path));
    return list;
}

} // namespace

std::vector<Request> recentRequests() {
    QSettings settings;
    std::vector<Request> requests;
    for (int i = 0, count = settings.beginReadArray("recent"); i < count; ++i) {
        settings.setArrayIndex(i);
        Request request{fromList(settings.value("inputs")), fromList(settings.value("with"))};
        for (const auto& [key, place] : companions)
            request.*place = settings.value(key).toString().toStdString();
        if (!request.inputs.empty())
            requests.push_back(std::move(request));
    }
    return requests;
}

void rememberRequest(const Request& request) {
    if (has(request.inputs, "-"))
        return;
    std::vector<Request> requests = recentRequests();
    std::erase_if(requests, [&](const Request& old) { return toList(old.inputs) == toList(request.inputs); });
    requests.insert(requests.begin(), request);
    QSettings settings;
    settings.setValue("format", 1);
    settings.remove("recent");
    settings.beginWriteArray("recent");
    for (std::size_t i = 0; i < std::min(requests.size(), mostRemembered); ++i) {
        settings.setArrayIndex(static_cast<int>(i));
        settings.setValue("inputs", toList(requests[i].inputs));
        if (!requests[i].with.empty())
            settings.setValue("with", toList(requests[i].with));
        for (const auto& [key, place] : companions)
            if (!(requests[i].*place).empty())
                settings.setValue(key, absolute(requests[i].*place));
    }
    settings.endArray();
}

} // namespace rehearse
