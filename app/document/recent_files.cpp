#include "app/document/recent_files.h"

#include "engine/base/containers.h"

#include "app/document/examples.h"
#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>
#include <QSettings>

namespace rehearse {
namespace {

constexpr std::size_t mostRemembered = 8;

/// A file that is read along with the inputs, and its key in the settings.
struct Companion {
    const char* key;
    std::string Request::*path;
};
constexpr Companion companions[] = {{"from", &Request::from},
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
    if (path.empty())
        return {};
    return QFileInfo(QString::fromStdString(path)).absoluteFilePath();
}

QStringList toList(const std::vector<std::string>& paths) {
    QStringList list;
    for (const std::string& path : paths)
        list.append(absolute(path));
    return list;
}

Request readRequest(const QSettings& settings) {
    Request request{.inputs = fromList(settings.value("inputs")),
                    .with = fromList(settings.value("with")),
                    .facts = fromList(settings.value("facts"))};
    for (const Companion& companion : companions)
        request.*companion.path = settings.value(companion.key).toString().toStdString();
    return request;
}

void writeRequest(QSettings& settings, const Request& request) {
    settings.setValue("inputs", toList(request.inputs));
    if (!request.with.empty())
        settings.setValue("with", toList(request.with));
    if (!request.facts.empty())
        settings.setValue("facts", toList(request.facts));
    for (const Companion& companion : companions) {
        const std::string& path = request.*companion.path;
        if (!path.empty())
            settings.setValue(companion.key, absolute(path));
    }
}

} // namespace

std::vector<Request> recentRequests() {
    QSettings settings;
    std::vector<Request> requests;
    const int count = std::min(settings.beginReadArray("recent"), static_cast<int>(mostRemembered));
    for (int i = 0; i < count; ++i) {
        settings.setArrayIndex(i);
        Request request = readRequest(settings);
        if (!request.inputs.empty())
            requests.push_back(std::move(request));
    }
    return requests;
}

void rememberRequest(const Request& request) {
    if (has(request.inputs, "-") || has(request.inputs, starterRecord()))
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
        writeRequest(settings, requests[i]);
    }
    settings.endArray();
}

QString folderOf(const Request& request) {
    if (isBundled(request.inputs[0]))
        return QCoreApplication::translate("Recent", "examples");
    QString folder = QFileInfo(absolute(request.inputs[0])).absolutePath();
    if (folder == QDir::homePath() || folder.startsWith(QDir::homePath() + "/"))
        folder.replace(0, QDir::homePath().size(), "~");
    return folder;
}

} // namespace rehearse
