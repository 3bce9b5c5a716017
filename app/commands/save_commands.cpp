#include "app/commands/save_commands.h"

#include "app/commands/banner.h"
#include "app/document/examples.h"
#include "app/export/exporter.h"
#include "engine/base/containers.h"

#include "app/document/requests.h"
#include <QDir>
#include <QFileDialog>
#include <QMessageBox>

namespace rehearse {

namespace {

int ask(const QString& text, QMessageBox::StandardButtons answers, QWidget& window) {
    QMessageBox question(QMessageBox::NoIcon, SaveCommands::tr("Unsaved Edits"), text, answers, &window);
    question.setTextFormat(Qt::PlainText);
    return question.exec();
}

/// Standard input and the bundled examples are nobody's file yet.
bool isUntitled(const std::string& path) {
    return path == "-" || isBundled(path);
}

QString suggestedPath(const std::string& path) {
    if (path == "-")
        return "record.infra";
    const QString file = QString::fromStdString(path);
    if (isBundled(path))
        return QDir::home().filePath(QFileInfo(file).fileName());
    return file;
}

std::optional<FileId> findEditedFile(const Sources& sources, const Draft& draft) {
    const QFileInfo edited(QString::fromStdString(draft.path));
    for (FileId file = 0; file < sources.size(); ++file)
        if (sources[file].isEditable() && QFileInfo(QString::fromStdString(sources[file].path)) == edited)
            return file;
    return std::nullopt;
}

/// Empty if the user gives up. A name with no ending gets that of the file.
std::string askForName(const std::string& path, QWidget& window) {
    const QString suggestion = suggestedPath(path);
    QFileDialog dialog(&window, SaveCommands::tr("Save As"), QFileInfo(suggestion).absolutePath());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
    dialog.selectFile(QFileInfo(suggestion).fileName());
    if (dialog.exec() != QDialog::Accepted)
        return {};
    return dialog.selectedFiles().value(0).toStdString();
}

} // namespace

SaveCommands::SaveCommands(Document& document, Banner& banner, QWidget& window)
    : document_(document), banner_(banner), window_(window) {
    document.guardLeavingWith([this] { return mayLeave(); });
    // Queued, since whatever else hears of a new input clears the banner.
    connect(&document, &Document::opened, this, &SaveCommands::offerDraft, Qt::QueuedConnection);
    connect(&drafts_, &DraftKeeper::failed, this, [this] {
        banner_.say(tr("No spare copy of your edits could be kept, so a crash would lose them. Save them soon."),
                    Tone::Caution);
    });
    connect(&document.editBuffers(), &EditBuffers::outdated, this, [this] {
        banner_.say(
            tr("Nothing was added, since the text has changed since this picture. Reload with F5, and try again."),
            Tone::Caution);
    });
    connect(&document.editBuffers(), &EditBuffers::vanished, this, [this](const std::string& path) {
        banner_.say(tr("%1 is gone from the disk. Its text is kept here, and saving puts it back.")
                        .arg(nameOf({.inputs = {path}})),
                    Tone::Caution);
    });
    connect(&document.editBuffers(), &EditBuffers::conflicted, this, [this](const std::string& path) {
        banner_.say(tr("%1 has changed on disk. Your unsaved edits are kept, and saving them will replace it.")
                        .arg(nameOf({.inputs = {path}})),
                    Tone::Caution, {{tr("Load it instead (can be undone)"), [this, path] {
                                         banner_.hide();
                                         document_.editBuffers().takeFromDisk(path);
                                     }}});
    });
}

void SaveCommands::offerDraft() {
    if (!document_.isOpen())
        return;
    if (const std::optional<Draft> chosen = std::exchange(recovering_, std::nullopt)) {
        restore(*chosen);
        return;
    }
    for (const Draft& draft : abandonedDrafts()) {
        if (!findEditedFile(document_.latest().loaded->sources, draft))
            continue;
        const auto discard = [this, draft] {
            banner_.hide();
            discardDraft(draft);
            offerDraft();
        };
        banner_.say(tr("%1 had unsaved edits when Rehearse last ended.").arg(nameOf({.inputs = {draft.path}})),
                    Tone::Caution,
                    {{tr("Bring them back"), [this, draft] { restore(draft); }}, {tr("Discard them"), discard}});
        return;
    }
}

void SaveCommands::recover(const Draft& draft) {
    recovering_ = draft;
    // The text of a file that is gone comes back as a new record.
    if (!QFileInfo::exists(QString::fromStdString(draft.path)))
        recovering_->path = starterRecord();
    document_.open({.inputs = {recovering_->path}});
}

void SaveCommands::restore(const Draft& draft) {
    banner_.hide();
    const Sources& sources = document_.latest().loaded->sources;
    const std::optional<FileId> file = findEditedFile(sources, draft);
    if (!file)
        return;
    const std::optional<std::string> text = readDraft(draft);
    if (!text) {
        banner_.say(tr("Those edits are no longer kept. Another window may have brought them back."), Tone::Caution);
        return;
    }
    document_.editBuffers().replaceText(sources[*file], *text);
    if (!drafts_.keepNow())
        return;
    discardDraft(draft);
    offerDraft();
}

bool SaveCommands::saveAll() {
    // A new record has no file yet, even if nothing has been typed.
    const bool isNew = document_.isOpen() && document_.request().inputs == std::vector{starterRecord()};
    if (isNew && document_.editBuffers().unsavedPaths().empty())
        return saveAs(starterRecord());

    for (const std::string& path : document_.editBuffers().unsavedPaths()) {
        Diagnostics diagnostics;
        if (document_.editBuffers().wouldOverwrite(path) &&
            ask(tr("%1 has changed on disk since you began to edit. Replace that with your text?")
                    .arg(nameOf({.inputs = {path}})),
                QMessageBox::Save | QMessageBox::Cancel, window_) != QMessageBox::Save)
            return false;
        if (isUntitled(path) ? saveAs(path) : document_.editBuffers().save(path, path, diagnostics)) {
            if (diagnostics.empty())
                banner_.hide();
            else
                banner_.report(diagnostics);
            continue;
        }
        if (!diagnostics.empty())
            banner_.say(tr("Not saved: %1. Your edits are kept.").arg(shown(diagnostics[0].message)), Tone::Bad,
                        {{tr("Save as…"), [this, path] { saveAs(path); }}});
        return false;
    }
    return true;
}

bool SaveCommands::saveAs(const std::string& path) {
    const std::string to = askForName(path, window_);
    if (!to.empty() && isBundled(to)) {
        banner_.say(tr("Not saved: that folder holds the bundled examples. Your edits are kept."), Tone::Bad,
                    {{tr("Save as…"), [this, path] { saveAs(path); }}});
        return false;
    }
    Diagnostics diagnostics;
    // A file of an opened folder stays a part of that.
    const bool asCopy = !namesFile(document_.request(), path) && to != path;
    if (to.empty() || !document_.editBuffers().save(path, to, diagnostics, asCopy)) {
        if (!diagnostics.empty())
            banner_.report(diagnostics);
        return false;
    }
    if (asCopy)
        banner_.say(tr("Saved a copy as %1").arg(shown(to)), Tone::Good);
    else
        document_.rename(path, to);
    return true;
}

bool SaveCommands::mayLeave() {
    const std::vector<std::string> unsaved = document_.editBuffers().unsavedPaths();
    if (unsaved.empty())
        return true;
    const int answer = ask(tr("Save your edits to %1?").arg(nameOf({.inputs = unsaved})),
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && saveAll());
}

} // namespace rehearse
