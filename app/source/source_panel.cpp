#include "app/source/source_panel.h"

#include "app/source/editor.h"
#include "app/widgets/widgets.h"
#include "engine/base/containers.h"
#include "engine/editing/completions.h"

#include "app/commands/unlink.h"
#include "app/source/find_bar.h"
#include "app/widgets/window_words.h"
#include "engine/review/problems.h"
#include <QDir>
#include <QScopedValueRollback>

namespace rehearse {

SourcePanel::SourcePanel(Document& document)
    : document_(document), files_(makeChoice(tr("File"), {})), status_(makeParagraph({}, "small")),
      cost_(makeButton(tr("What does my edit cost?"), "link", [this] { Q_EMIT costAsked(); })),
      save_(makeButton(tr("Save"), "link", [this] { Q_EMIT saveAsked(); })),
      editor_(new Editor([this](const QString& typed, bool isAType) {
          // The last good picture knows all the names; a text that is half typed may not.
          const Model& model = document_.scene().rehearsal().model();
          const auto complete = isAType ? completionsOfType : completionsOf;
          QStringList offers;
          for (const std::string& offer : complete(model, typed.toStdString()))
              offers.append(QString::fromStdString(offer));
          return offers;
      })) {
    setObjectName("source");
    setAccessibleName(tr("Source"));
    setFocusProxy(editor_);
    files_->setProperty("role", "slim");
    files_->setMaximumWidth(420);
    auto* bar = makeLayout<QHBoxLayout>(nullptr, {8, 4, 14, 4}, 10);
    bar->addWidget(files_);
    bar->addStretch();
    bar->addWidget(cost_);
    bar->addWidget(save_);
    auto* layout = makeLayout<QVBoxLayout>(this, {}, 0);
    layout->addLayout(bar);
    auto* finder = new FindBar(*editor_);
    layout->addWidget(finder);
    layout->addWidget(editor_, 1);
    layout->addWidget(status_);
    status_->setContentsMargins(10, 5, 10, 5);
    cost_->setToolTip(tr("Plan this text against the saved file, or against itself as it is now (Ctrl+Shift+D)"));

    connect(editor_, &Editor::findAsked, finder, &FindBar::open);
    connect(editor_, &Editor::left, this, &SourcePanel::left);

    connect(&document, &Document::opened, this, [this] {
        listAnew({});
        pending_.reset();
        editor_->showNothing();
    });
    connect(&document, &Document::presented, this, &SourcePanel::listFiles);
    connect(&document, &Document::selectionChanged, this, &SourcePanel::followSelection);
    connect(&document.editBuffers(), &EditBuffers::unsavedChanged, this, &SourcePanel::showStatus);
    connect(&document.editBuffers(), &EditBuffers::fetched, this, &SourcePanel::catchUp);
    connect(files_, &QComboBox::activated, this, &SourcePanel::showFile);
    connect(editor_, &QPlainTextEdit::cursorPositionChanged, this, &SourcePanel::selectAtCursor);
}

std::string SourcePanel::currentPath() const {
    return files_->currentData().toString().toStdString();
}

std::optional<FileId> SourcePanel::chosenFile() const {
    const std::string path = currentPath();
    for (FileId file = 0; isVisible() && document_.isOpen() && file < latest().sources.size(); ++file)
        if (latest().sources[file].path == path)
            return file;
    return std::nullopt;
}

std::optional<FileId> SourcePanel::currentFile() const {
    const std::optional<FileId> file = chosenFile();
    if (file && document_.editBuffers().isAtHand(latest().sources[*file]))
        return file;
    return std::nullopt;
}

void SourcePanel::showEvent(QShowEvent*) {
    catchUp();
}

void SourcePanel::catchUp() {
    showFile();
    if (pending_)
        goTo(*pending_);
}

void SourcePanel::listFiles() {
    QStringList paths;
    for (FileId file = 0; document_.isOpen() && file < latest().sources.size(); ++file)
        if (latest().sources[file].quotable)
            paths.append(QString::fromStdString(latest().sources[file].path));
    paths.removeDuplicates();
    if (paths != listed_)
        listAnew(paths);
    showFile();
}

void SourcePanel::listAnew(const QStringList& paths) {
    const QString current = files_->currentData().toString();
    listed_ = paths;
    files_->clear();
    const QDir firstFolder = QFileInfo(paths.value(0)).absoluteDir();
    for (const QString& path : paths) {
        const QString name = firstFolder.relativeFilePath(QFileInfo(path).absoluteFilePath());
        files_->addItem(path == "-" ? tr("standard input") : name, path);
    }
    files_->setCurrentIndex(std::max(files_->findData(current), 0));
}

void SourcePanel::showFile() {
    const std::optional<FileId> file = currentFile();
    const QScopedValueRollback leading(isLeading_, true);
    if (file)
        editor_->showText(document_.editBuffers().textOf(latest().sources[*file]), *document_.scene().theme);
    else if (isVisible() || !document_.isOpen())
        editor_->showNothing();
    const std::optional<FileId> chosen = chosenFile();
    const bool isOnItsWay = chosen && !file;
    if (isOnItsWay)
        document_.editBuffers().fetchText(latest().sources, *chosen, editor_->styleOfText());
    editor_->setPlaceholderText(isOnItsWay ? tr("Opening the text…") : Editor::invitation());
    editor_->setReadOnly(!file || !latest().sources[*file].isEditable());
    editor_->setVisible(files_->count() > 0);
    files_->setVisible(files_->count() > 0);
    showMarks();
    showStatus();
}

void SourcePanel::showStatus() {
    const bool unsaved = has(document_.editBuffers().unsavedPaths(), currentPath());
    save_->setVisible(unsaved);
    if (!document_.isOpen())
        return;
    cost_->setVisible(latest().model.traits.canBeCompared && !document_.request().inSync);

    const Diagnostics& diagnostics = document_.latest().diagnostics;
    const Diagnostic* error = nullptr;
    for (const std::size_t index : byUrgency(diagnostics))
        if (!error && diagnostics[index].severity == Severity::Error && diagnostics[index].where)
            error = &diagnostics[index];
    setTone(status_, error ? Tone::Bad : Tone::Neutral);

    constexpr qsizetype longestStatus = 260;
    QString status = tr("Ctrl+Space completes · Ctrl+F finds · Ctrl+/ comments · Esc leaves");
    if (files_->count() == 0) {
        status = tr("Plans, states and logs are not shown as text, since any line may hold a secret. Add the source "
                    "folder to see that here.");
    } else if (const std::optional<FileId> file = currentFile(); file && !latest().sources[*file].isEditable()) {
        status = tr("This is the copy inside the saved plan. Add the source folder to edit it.");
    } else if (error) {
        const Place place = latest().sources.locate(*error->where);
        status = tr("Line %1: %2. %3").arg(place.line).arg(messageInWindow(*error), hintInWindow(*error));
    } else if (document_.request().inSync && document_.latest().plan.isEmpty()) {
        status = tr("This text counts as running now. Edit it, and the headline tells what that costs.");
    }
    status_->setText(status.left(longestStatus));
    status_->setAccessibleName(status);
    status_->setToolTip(plainToolTip(status_->text()));
}

void SourcePanel::showMarks() {
    const std::optional<FileId> file = currentFile();
    if (!file)
        return;
    const Theme& theme = *document_.scene().theme;
    const SourceFile& source = latest().sources[*file];
    std::vector<Editor::Mark> marks;
    constexpr std::size_t mostMarks = 300;
    const auto mark = [&](std::optional<SourceRange> range, const QColor& colour, const QString& message) {
        if (range && latest().sources[range->file].path == source.path && marks.size() < mostMarks)
            marks.push_back({document_.editBuffers().positionOf(source, range->begin),
                             document_.editBuffers().positionOf(source, range->end), colour, message});
    };
    if (const Selection& selection = document_.scene().selection; selection.hasResource() && !document_.isStale())
        if (const Resource& resource = latest().model.resources[selection.resource]; resource.where)
            mark(SourceRange{resource.where->file, resource.where->begin,
                             std::max(resource.blockEnd, resource.where->end)},
                 theme.accent, {});
    for (const Diagnostic& diagnostic : document_.latest().diagnostics) {
        if (marks.size() == mostMarks)
            break;
        const QString message = messageInWindow(diagnostic) + "\n" + hintInWindow(diagnostic);
        mark(diagnostic.where, diagnostic.severity == Severity::Error ? theme.bad : theme.caution, message);
        for (const Note& note : diagnostic.notes)
            if (diagnostic.code == Code::Cycle && note.where != diagnostic.where)
                mark(note.where, theme.bad, message);
    }
    editor_->setMarks(marks);
}

void SourcePanel::goTo(SourceRange range) {
    const int index = range.file < latest().sources.size()
                          ? files_->findData(QString::fromStdString(latest().sources[range.file].path))
                          : -1;
    pending_ = isVisible() ? std::nullopt : std::optional(range);
    if (pending_ || index < 0)
        return;
    files_->setCurrentIndex(index);
    showFile();
    if (!currentFile()) {
        pending_ = range;
        return;
    }
    const QScopedValueRollback leading(isLeading_, true);
    const SourceFile& source = latest().sources[range.file];
    QTextCursor cursor = editor_->textCursor();
    cursor.setPosition(document_.editBuffers().positionOf(
        source, std::min(range.begin, static_cast<std::uint32_t>(source.text.size()))));
    editor_->setTextCursor(cursor);
    editor_->centerCursor();
}

void SourcePanel::followSelection() {
    const Scene& scene = document_.scene();
    showMarks();
    if (isLeading_ || !scene.selection.hasResource())
        return;
    const ResourceId id = latest().graph.book.find(scene.rehearsal().model().nameOf(scene.selection.resource));
    std::optional<SourceRange> place = id == none ? std::nullopt : latest().model.resources[id].where;
    if (scene.selection.waitsFor != noNode && !document_.isStale())
        for (const Reason& reason : explainEdge(latest().model, latest().graph, ResourceId(writtenEdgeOf(scene).from),
                                                ResourceId(writtenEdgeOf(scene).to)))
            if (!reason.steps.empty() && reason.steps[0].where)
                place = reason.steps[0].where;
    if (place)
        goTo(*place);
}

void SourcePanel::selectAtCursor() {
    const std::optional<FileId> file = currentFile();
    if (isLeading_ || !file || !editor_->hasFocus() || document_.isBusy())
        return;
    const QScopedValueRollback leading(isLeading_, true);
    const ResourceId id =
        resourceAt(latest().model, *file,
                   document_.editBuffers().offsetOf(latest().sources[*file], editor_->textCursor().position()));
    document_.select({id == none ? none : document_.scene().rehearsal().graph().book.find(latest().model.nameOf(id))});
}

} // namespace rehearse
