#include "app/commands/file_commands.h"

#include "app/cli/command_line.h"
#include "app/commands/banner.h"
#include "app/commands/export_dialog.h"
#include "app/document/examples.h"
#include "app/document/recent_files.h"
#include "engine/base/files.h"
#include "engine/readers/saved_state.h"
#include "engine/rerun/world_after.h"

#include "app/document/requests.h"
#include "engine/base/containers.h"
#include "engine/study/what_ifs.h"
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMimeData>
#include <QRegularExpression>
#include <QSettings>
#include <algorithm>
#include <utility>

namespace rehearse {

FileCommands::FileCommands(Document& document, Banner& banner, QWidget& window)
    : document_(document), banner_(banner), window_(window) {
    banner.watch(document.jobs(), tr("Reading and laying out…"), [this] { document_.cancel(); });
    banner.watch(exports_, tr("Exporting…"), [this] { exports_.cancel(); });
    connect(&document, &Document::refused, this, [this](const Diagnostics& diagnostics, const Request& request) {
        wasRefused_ = true;
        if (!binaryPlan_.offerFor(request, diagnostics))
            banner_.report(diagnostics);
    });
    banner.watch(copies_, tr("Copying…"), [this] { copies_.cancel(); });
    connect(&document, &Document::closed, &banner, &QWidget::hide);
    for (const JobRunner* jobs : {&exports_, &copies_})
        connect(jobs, &JobRunner::failed, this, [this](const Diagnostic& diagnostic) { banner_.report({diagnostic}); });
    connect(&document, &Document::read, this, [this](bool isRevision) {
        if (std::exchange(wasRefused_, false) || !isRevision)
            banner_.hide();
        if (isRevision)
            return;
        lastExport_.reset();
        rememberRequest(document_.request());
        offerComparison();
    });
}

void FileCommands::choose(const QString& title, Pick pick, const std::function<void(const QStringList&)>& chosen,
                          const QString& suggestion) {
    constexpr QFileDialog::FileMode modes[] = {QFileDialog::ExistingFiles, QFileDialog::ExistingFile,
                                               QFileDialog::Directory, QFileDialog::AnyFile};
    auto* dialog =
        new QFileDialog(&window_, title, document_.isOpen() ? QFileInfo(suggestedStem()).absolutePath() : QString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(modes[static_cast<std::size_t>(pick)]);
    dialog->setAcceptMode(pick == Pick::NewFile ? QFileDialog::AcceptSave : QFileDialog::AcceptOpen);
    dialog->resize(860, 520);
    if (!suggestion.isEmpty())
        dialog->selectFile(suggestion);
    connect(dialog, &QFileDialog::filesSelected, this, chosen);
    dialog->open();
}

QString FileCommands::suggestedStem() const {
    const std::string& first = document_.request().inputs[0];
    const QFileInfo input(
        QDir::cleanPath(QFileInfo(QString::fromStdString(first == "-" ? "rehearsal" : first)).absoluteFilePath()));
    const bool isUsersFolder = QFileInfo(input.absolutePath()).isWritable() && !isBundled(first);
    const QDir folder = isUsersFolder ? input.absoluteDir() : QDir::home();
    return folder.filePath(input.baseName());
}

void FileCommands::open() {
    choose(tr("Open"), Pick::Files, [this](const QStringList& paths) { openPaths(paths); });
}

void FileCommands::openFolder() {
    choose(tr("Open Folder"), Pick::Folder, [this](const QStringList& paths) { openPaths(paths); });
}

void FileCommands::openPaths(const QStringList& paths) {
    Request request;
    for (const QString& path : paths)
        request.inputs.push_back(path.toStdString());
    if (!request.inputs.empty())
        document_.open(std::move(request));
}

void FileCommands::openNew() {
    document_.open({.inputs = {starterRecord()}});
}

void FileCommands::openNextVersion() {
    choose(tr("Choose the Next Record, Its Step List, or Both"), Pick::Files, [this](const QStringList& paths) {
        std::vector<std::string> versions;
        for (const QString& path : paths)
            versions.push_back(path.toStdString());
        document_.runAgain(versions);
    });
}

bool editsASavedFile(Document& document) {
    const std::vector<std::string> unsaved = document.editBuffers().unsavedPaths();
    return !unsaved.empty() && !has(unsaved, starterRecord()) && !has(unsaved, "-");
}

void FileCommands::showCostOfEdit() {
    // Asking again must not move the starting point, whose text may no longer be on disk.
    if (document_.request().inSync && !document_.request().destroy) {
        banner_.say(tr("That is what is shown. To start from another version, take back the chip in the headline."),
                    Tone::Neutral);
        return;
    }
    const Buffers beforeSave = document_.editBuffers().textsBeforeLastSave();
    const bool hasSavedVersion = editsASavedFile(document_);
    Buffers texts = textsOfRecords(document_.latest().loaded->sources);
    // An edit that has been saved is still the edit that is asked about.
    for (const auto& [path, text] : beforeSave)
        texts[path] = text;
    document_.changeRequest(tr("Cost of the Edit"), [&](Request& request) {
        request.destroy = false;
        startFromSavedFiles(request, keysOf(texts));
        if (hasSavedVersion)
            return;
        request.running = texts;
        request.runsAsSaved = !beforeSave.empty();
    });
}

void FileCommands::addCompanion(const QString& title, std::string Request::*place) {
    choose(title, place == &Request::source ? Pick::Folder : Pick::File, [this, place](const QStringList& paths) {
        document_.changeRequest(tr("Add a File"), [&](Request& request) { request.*place = paths[0].toStdString(); });
    });
}

void FileCommands::swapSides() {
    document_.changeRequest(tr("Swap"), [](Request& request) { std::swap(request.inputs[0], request.from); });
}

void FileCommands::addTo(const QString& title, std::vector<std::string> Request::*list) {
    choose(title, Pick::File, [this, list](const QStringList& paths) {
        document_.changeRequest(tr("Add a File"),
                                [&](Request& request) { (request.*list).push_back(paths[0].toStdString()); });
    });
}

/// Two files opened together form one record. If they declare the same things, two versions were more likely meant.
void FileCommands::offerComparison() {
    const Request& request = document_.request();
    const Diagnostics& diagnostics = document_.scene().rehearsal().diagnostics;
    if (request.inputs.size() != 2 || !request.from.empty() ||
        std::ranges::count(diagnostics, Code::Duplicate, &Diagnostic::code) == 0)
        return;
    std::vector<Banner::Offer> offers;
    const auto changedAt = [&](std::size_t index) {
        return QFileInfo(QString::fromStdString(request.inputs[index])).lastModified();
    };
    const std::size_t likelyOlder = changedAt(1) < changedAt(0) ? 1 : 0;
    for (const std::size_t older : {likelyOlder, 1 - likelyOlder}) {
        const Request comparison{
            .inputs = {request.inputs[1 - older]}, .with = request.with, .from = request.inputs[older]};
        offers.push_back({nameOf(comparison), [this, comparison] { document_.open(comparison); }});
    }
    banner_.say(tr("These two files declare the same resources. If they are two versions, choose the way that the "
                   "change goes:"),
                Tone::Caution, offers);
}

ExportJob FileCommands::jobFor(Subject subject) const {
    Scene scene = document_.scene();
    scene.position.reset();
    scene.showsValues = false;
    return {std::move(scene), pageFor(document_.request(), {.subject = subject})};
}

bool FileCommands::putOffWhileExporting(std::function<void()> act) {
    afterExport_ = exports_.isBusy() ? std::move(act) : nullptr;
    return exports_.isBusy();
}

void FileCommands::doWhatWasPutOff() {
    if (const std::function<void()> act = std::exchange(afterExport_, nullptr))
        act();
}

void FileCommands::exportPicture(Subject subject) {
    if (exports_.isBusy())
        return; // The banner shows its progress, and a second would end it half done.
    static const QRegularExpression unfitForAName(R"([^\w-]+)");
    const std::string focus = document_.viewOptions().focus.value_or(Focus()).address;
    const QString part = shown(focus).remove("module.").split(unfitForAName, Qt::SkipEmptyParts).join('-').right(80);
    QString stem = suggestedStem() + (part.isEmpty() ? "" : "-" + part);
    const QString lastFolder = QSettings().value("export/folder").toString();
    if (QFileInfo(lastFolder).isDir())
        stem = QDir(lastFolder).filePath(QFileInfo(stem).fileName());
    auto* dialog = new ExportDialog(jobFor(subject), stem, &window_);
    if (lastExport_)
        dialog->takeLookOf(*lastExport_);
    connect(dialog, &ExportDialog::copyAsked, this, [this, dialog] { copy(dialog->job()); });
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        afterExport_ = nullptr;
        lastExport_ = dialog->job();
        lastExport_->scene = {};
        QSettings().setValue("export/folder", QFileInfo(QString::fromStdString(dialog->path())).absolutePath());
        exports_.start([this, job = dialog->job(), path = dialog->path()](const JobRunner::Report& report) {
            Diagnostics diagnostics;
            ExportJob watched = job;
            watched.keepGoing = report;
            watched.write(path, diagnostics);
            return [this, diagnostics, paths = job.pathsFor(path)] {
                if (!diagnostics.empty())
                    return banner_.report(diagnostics);
                banner_.say(paths.size() == 1 ? tr("Exported %1").arg(shown(paths[0]))
                                              : tr("Exported %1 to %2").arg(shown(paths[0]), shown(paths.back())),
                            Tone::Good);
                doWhatWasPutOff();
            };
        });
    });
    dialog->open();
}

void FileCommands::copyPicture(Subject subject) {
    ExportJob job = jobFor(subject);
    job.format = &bitmapFormat();
    copy(job);
}

void FileCommands::copy(const ExportJob& job) {
    copies_.start([this, job](const JobRunner::Report&) {
        Diagnostics diagnostics;
        const QByteArray bytes = job.encode(diagnostics).value_or(QByteArray());
        // Few programs paste SVG or PDF, so a picture always goes as a bitmap too.
        QImage image;
        if (job.format->isBitmap && job.format->holdsPicture()) {
            image = QImage::fromData(bytes);
        } else if (job.format->holdsPicture()) {
            ExportJob bitmap = job;
            bitmap.format = &bitmapFormat();
            image = QImage::fromData(bitmap.encode(diagnostics).value_or(QByteArray()));
        }
        return [this, diagnostics, bytes, image, format = job.format] {
            if (hasErrors(diagnostics))
                return banner_.report(diagnostics);
            auto* data = new QMimeData;
            data->setData(shown(format->mediaType), bytes);
            if (!image.isNull())
                data->setImageData(image);
            QApplication::clipboard()->setMimeData(data);
            banner_.say(tr("Copied to the clipboard."), Tone::Good);
        };
    });
}

void FileCommands::writeState(const std::shared_ptr<const Study>& study, const QString& path) {
    if (putOffWhileExporting([=, this] { writeState(study, path); }))
        return;
    exports_.start([this, study, path](const JobRunner::Report&) {
        Diagnostics diagnostics;
        const Rehearsal& rehearsal = study->rehearsal;
        const bool isWritten =
            writeSavedState(path.toStdString(), worldAfter(rehearsal), rehearsal.loaded->sources, diagnostics);
        return [this, isWritten, diagnostics, path] {
            if (!isWritten)
                return banner_.report(diagnostics);
            banner_.say(tr("Saved %1. Start from it with --from, or with Compare with.").arg(path), Tone::Good);
            doWhatWasPutOff();
        };
    });
}

void FileCommands::saveState() {
    choose(
        tr("Save the State That This Run Leaves"), Pick::NewFile,
        [this, study = document_.scene().presentation->study](const QStringList& paths) {
            writeState(study, paths[0]);
        },
        QFileInfo(suggestedStem()).fileName() + ".state");
}

void FileCommands::saveOverlay() {
    const Rehearsal& rehearsal = document_.scene().rehearsal();
    const ApplyOptions asked = spelledOut(rehearsal, document_.options());
    if (asked.plan.whatIfs.empty()) {
        banner_.say(tr("Nothing was saved, since an overlay cannot hold this: %1. A command can.")
                        .arg(shown(describeOptions(asked, rehearsal.model().traits))),
                    Tone::Caution, {{tr("Copy as command"), [this] { copyCommand(); }}});
        return;
    }
    choose(
        tr("Save What-Ifs as an Overlay"), Pick::NewFile, [this](const QStringList& paths) { writeOverlay(paths[0]); },
        QFileInfo(suggestedStem()).fileName() + "-what-if.overlay");
}

void FileCommands::writeOverlay(const QString& path) {
    Diagnostics diagnostics;
    const Rehearsal& rehearsal = document_.scene().rehearsal();
    const std::string text = overlayText(rehearsal, document_.options());
    if (!writeOutput(path.toStdString(), text, rehearsal.loaded->sources, diagnostics)) {
        banner_.report(diagnostics);
        return;
    }

    ApplyOptions rest = spelledOut(rehearsal, document_.options());
    rest.plan.whatIfs.clear();
    const std::string leftOut = describeOptions(rest, rehearsal.model().traits);
    if (leftOut.empty())
        banner_.say(tr("Saved %1. Use it with File › Add › An Overlay.").arg(path), Tone::Good);
    else
        banner_.say(tr("Saved %1, but without what an overlay cannot hold: %2.").arg(path, shown(leftOut)),
                    Tone::Caution, {{tr("Copy as command"), [this] { copyCommand(); }}});
}

void FileCommands::copyCommand() {
    ApplyOptions options = document_.options();
    options.playsRefusals = options.playsRefusals && !document_.scene().review().refusedOperations().empty();
    Request request = document_.request();
    if (const Traits& traits = document_.scene().rehearsal().model().traits; traits.canBeEvaluated)
        request.evaluating.isWanted = traits.isEvaluated;
    for (const Setting& setting : document_.scene().rehearsal().model().settings)
        if (setting.value.isMasked() && setting.origin == "--var")
            request.evaluating.set(setting.name, setting.value.asText());
    const QString command = QString::fromStdString(commandLine(request, options));
    QApplication::clipboard()->setText(command);
    if (options.amendments)
        banner_.say(tr("Copied without the remedy, which no option can ask for: %1").arg(command.left(300)),
                    Tone::Caution);
    else
        banner_.say(tr("Copied: %1").arg(command.left(300)), Tone::Good);
}

} // namespace rehearse
