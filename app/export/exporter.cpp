#include "app/export/exporter.h"

#include "engine/base/files.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/load/readings.h"
#include "engine/study/what_ifs.h"
#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>
#include <algorithm>
#include <filesystem>
#include <fmt/format.h>

namespace rehearse {
namespace {

QString shortNameOf(const std::string& path) {
    if (path == "-")
        return QCoreApplication::translate("Export", "standard input");
    const QString absolute = QFileInfo(QString::fromStdString(path)).absoluteFilePath();
    const QFileInfo file(QDir::cleanPath(absolute));
    QString name = file.fileName();
    // Every plan is called so, and only its folder says which it is.
    if (file.baseName() == "plan" || file.baseName() == "tfplan")
        name.prepend(file.dir().dirName() + "/");
    return shown(name.toStdString());
}

} // namespace

bool ExportJob::goesOn(std::size_t done, std::size_t all) const {
    return !keepGoing || keepGoing(static_cast<double>(done) / static_cast<double>(all));
}

ExportJob ExportJob::prepared() const {
    ExportJob job = *this;
    ViewOptions options = scene.presentation->viewOptions;
    if (changesOnly && !options.changesOnly) {
        options.changesOnly = true;
        job.scene.presentation = redraw(options, {.previous = scene.presentation.get()});
        job.scene.select({});
    }
    if (page.subject != Subject::Graph && !scene.presentation->hasAlternatives) {
        job.scene.presentation = withAlternatives(job.scene.presentation);
        if (job.scene.pool.empty() && !job.scene.presentation->pools.empty())
            job.scene.pool = job.scene.presentation->pools.front();
    }
    job.page.isFrame = series;
    return job;
}

std::vector<ExportJob> ExportJob::frames() const {
    if (!series)
        return {*this};
    ExportJob frame = *this;
    frame.series = false;
    frame.scene.seconds.reset();
    std::vector<ExportJob> all{frame};
    for (const Step& step : scene.presentation->pace.steps()) {
        frame.scene.seconds = step.seconds;
        all.push_back(frame);
    }
    return all;
}

std::optional<QByteArray> ExportJob::encode(Diagnostics& diagnostics) const {
    const std::optional<FileParts> parts = format->encode(prepared(), diagnostics);
    if (!parts)
        return std::nullopt;
    return parts->join();
}

std::vector<std::string> ExportJob::pathsFor(const std::string& path) const {
    if (!series || isOneFile)
        return {path};
    const std::string ending = std::filesystem::path(path).extension().string();
    const std::string stem = path.substr(0, path.size() - ending.size());
    const std::size_t rounds = scene.presentation->pace.steps().size();
    const std::size_t digits = std::max<std::size_t>(std::to_string(rounds).size(), 2);
    std::vector<std::string> paths;
    for (std::size_t frame = 0; frame <= rounds; ++frame)
        paths.push_back(fmt::format("{}-{:0{}}{}", stem, frame, digits, ending));
    return paths;
}

bool ExportJob::write(const std::string& path, Diagnostics& diagnostics) const {
    const std::vector<std::string> paths = pathsFor(path);
    const std::vector<ExportJob> files = isOneFile ? std::vector{prepared()} : prepared().frames();
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (i > 0 && !goesOn(i, paths.size()))
            return false;
        const std::optional<FileParts> parts = format->encode(files[i], diagnostics);
        if (!parts)
            return false;
        std::vector<std::string_view> content;
        for (const QByteArray& part : *parts)
            content.emplace_back(part.constData(), part.size());
        if (!writeOutput(paths[i], content, scene.rehearsal().loaded->sources, diagnostics))
            return false;
    }
    return true;
}

QString nameOf(const Request& request, const std::vector<std::string>& marked, const QString& mark) {
    const auto nameFile = [&](const std::string& path) { return shortNameOf(path) + (has(marked, path) ? mark : ""); };
    QStringList names;
    for (const std::string& path : request.inputs)
        names.append(nameFile(path));
    if (!request.log.empty())
        names.append(shortNameOf(request.log));
    if (names.size() > 3)
        names = QStringList{names[0], names[1], "…"};
    const QString name = names.join(", ");
    if (request.from.empty())
        return name;
    return QCoreApplication::translate("Export", "%1 → %2").arg(nameFile(request.from), name);
}

Page pageFor(const Request& request, Page page) {
    page.name = nameOf(request);
    page.reading = shown(describeReadings(request));
    return page;
}

std::string describeSettings(const Page& page, const ApplyOptions& options, const Traits& traits) {
    std::vector<std::string> settings{page.reading.toStdString(), describeOptions(options, traits)};
    std::erase(settings, "");
    return join(settings, "; ");
}

} // namespace rehearse
