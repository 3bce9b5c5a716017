#include "app/window/save_commands.h"

#include "app/export/exporter.h"
#include "app/window/banner.h"
#include "engine/base/containers.h"

#include <QFileDialog>
#include <QMessageBox>

namespace rehearse {

SaveCommands::SaveCommands(Document& document, Banner& banner, QWidget& window)
    : document_(document), banner_(banner), window_(window) {
    document.guardLeavingWith([this] { return mayLeave(); });
    connect(&document.drafts(), &Drafts::vanished, this, [this](const std::string& path) {
        banner_.say(tr("%1 is gone from the disk. Its text is kept here, and saving puts it back.")
                        .arg(nameOf({.inputs = {path}})),
                    Tone::Caution);
    });
    connect(&document.drafts(), &Drafts::conflicted, this, [this](const std::string& path) {
        banner_.say(tr("%1 has changed on disk. Your unsaved edits are kept, and saving them will replace it.")
                        .arg(nameOf({.inputs = {path}})),
                    Tone::Caution, {{tr("Load it instead (can be undone)"), [this, path] {
                                         banner_.hide();
                                         document_.drafts().takeFromDisk(path);
                                     }}});
    });
}

bool SaveCommands::saveAll() {
    for (const std::string& path : document_.drafts().unsavedPaths()) {
        Diagnostics diagnostics;
        if (path == "-" ? saveAs(path) : document_.drafts().save(path, path, diagnostics))
            continue;
        if (!diagnostics.empty())
            banner_.say(tr("Not saved: %1. Your edits are kept.").arg(shown(diagnostics[0].message)), Tone::Bad,
                        {{tr("Save as…"), [this, path] { saveAs(path); }}});
        return false;
    }
    return true;
}

bool SaveCommands::saveAs(const std::string& path) {
    const std::string to = QFileDialog::getSaveFileName(&window_, tr("Save As"),
                                                        path == "-" ? "record.infra" : QString::fromStdString(path))
                               .toStdString();
    Diagnostics diagnostics;
    if (to.empty() || !document_.drafts().save(path, to, diagnostics)) {
        if (!diagnostics.empty())
            banner_.report(diagnostics);
        return false;
    }
    Request request = document_.request();
    std::ranges::replace(request.inputs, path, to);
    std::ranges::replace(request.with, path, to);
    request.from = request.from == path ? to : request.from;
    document_.reopen(std::move(request));
    return true;
}

bool SaveCommands::mayLeave() {
    const std::vector<std::string> unsaved = document_.drafts().unsavedPaths();
    if (unsaved.empty())
        return true;
    QMessageBox question(QMessageBox::NoIcon, tr("Unsaved Edits"),
                         tr("Save your edits to %1?").arg(nameOf({.inputs = unsaved})),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
    question.setTextFormat(Qt::PlainText);
    const int answer = question.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && saveAll());
}

} // namespace rehearse
