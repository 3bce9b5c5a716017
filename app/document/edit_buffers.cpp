#include "app/document/edit_buffers.h"

#include "engine/base/containers.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/input/decode.h"
#include "engine/input/gzip.h"

#include <QPlainTextDocumentLayout>
#include <QTextBlock>
#include <QTextCursor>
#include <QUndoStack>
#include <algorithm>
#include <utility>

namespace rehearse {
namespace {

/// Stands for one step of a text's own history.
class TextStep : public QUndoCommand {
public:
    explicit TextStep(QTextDocument& text) : QUndoCommand(EditBuffers::tr("Typing")), text_(text) {}

    void undo() override { text_.undo(); }
    void redo() override {
        if (std::exchange(hasBeenDone_, true))
            text_.redo();
    }

private:
    QTextDocument& text_;
    bool hasBeenDone_ = false;
};

int lengthInEditor(const std::string& text) {
    return static_cast<int>(QString::fromStdString(text).size());
}

struct PlacedText {
    int begin = 0;
    int end = 0;
    QString text;
};

/// The last must come first, so that none moves the place of the next.
void replaceAsOneStep(QTextDocument& text, const std::vector<PlacedText>& edits) {
    QTextCursor cursor(&text);
    cursor.beginEditBlock();
    for (const PlacedText& edit : edits) {
        cursor.setPosition(edit.begin);
        cursor.setPosition(edit.end, QTextCursor::KeepAnchor);
        cursor.insertText(edit.text);
    }
    cursor.endEditBlock();
}

/// Only the part that differs is replaced, so that the cursor and the scroll position stay.
void replaceContent(QTextDocument& text, const QString& now) {
    const QString old = contentOf(text);
    const auto firstDifference = std::ranges::mismatch(old, now).in1;
    const qsizetype sameAtStart = firstDifference - old.begin();
    const auto lastDifference =
        std::mismatch(old.rbegin(), old.rend() - sameAtStart, now.rbegin(), now.rend() - sameAtStart).first;
    const qsizetype sameAtEnd = lastDifference - old.rbegin();

    QTextCursor cursor(&text);
    cursor.beginEditBlock();
    cursor.setPosition(static_cast<int>(sameAtStart));
    cursor.setPosition(static_cast<int>(old.size() - sameAtEnd), QTextCursor::KeepAnchor);
    cursor.insertText(now.mid(sameAtStart, now.size() - sameAtStart - sameAtEnd));
    cursor.endEditBlock();
}

} // namespace

EditBuffers::EditBuffers(QUndoStack& undoStack) : undoStack_(undoStack) {
    connect(&jobs_, &JobRunner::failed, this, &EditBuffers::failed);
    connect(&fetches_, &JobRunner::failed, this, &EditBuffers::failed);
}

QTextDocument& EditBuffers::packedTextOf(const SourceFile& file) {
    PackedText& packed = packed_[file.path];
    if (!packed.text) {
        packed.text = new QTextDocument(this);
        packed.text->setDocumentLayout(new QPlainTextDocumentLayout(packed.text));
    }
    if (packed.bytes != file.text) { // The plan was saved anew.
        packed.bytes = file.text;
        packed.text->setPlainText(forEditor(file.text));
    }
    return *packed.text;
}

QTextDocument& EditBuffers::textOf(const SourceFile& file) {
    if (file.coding == Coding::Packed)
        return packedTextOf(file);
    if (const Buffer* buffer = lookUp(buffers_, file.path))
        return *buffer->text;
    return adoptText(file, std::make_unique<EditorText>(file.text));
}

bool EditBuffers::isAtHand(const SourceFile& file) const {
    constexpr std::size_t mostBytesMadeAtOnce = 200'000;
    return file.text.size() <= mostBytesMadeAtOnce || file.coding == Coding::Packed || buffers_.contains(file.path);
}

void EditBuffers::fetchText(const Sources& sources, FileId file, const std::function<void(QTextDocument&)>& style) {
    if (fetches_.isBusy() && fetchedFile_ == &sources[file])
        return;
    fetchedFile_ = &sources[file];
    fetches_.start([this, sources, file, style, home = thread()](const JobRunner::Report&) {
        const auto text =
            std::make_shared<std::unique_ptr<EditorText>>(std::make_unique<EditorText>(sources[file].text, style));
        (*text)->moveToThread(home);
        return [this, sources, file, text] {
            if (!isAtHand(sources[file]))
                adoptText(sources[file], std::move(*text));
            Q_EMIT fetched();
        };
    });
}

QTextDocument& EditBuffers::adoptText(const SourceFile& file, std::unique_ptr<EditorText> made) {
    ++version_;
    EditorText* text = made.release();
    text->setParent(this);
    buffers_[file.path] = {.text = text, .onDisk = std::make_shared<std::string>(file.text)};
    connect(text, &QTextDocument::undoCommandAdded, this, [this, text] { undoStack_.push(new TextStep(*text)); });
    connect(text, &QTextDocument::contentsChange, this, &EditBuffers::edited);
    connect(text, &QTextDocument::modificationChanged, this, &EditBuffers::unsavedChanged);
    return *text;
}

int EditBuffers::positionOf(const SourceFile& file, std::uint32_t offset) {
    const auto line = std::ranges::upper_bound(file.lineStarts, offset) - 1;
    const QTextDocument& text = textOf(file);
    const QTextBlock block = text.findBlockByNumber(static_cast<int>(line - file.lineStarts.begin()));
    if (!block.isValid())
        return text.characterCount() - 1;
    const int column = lengthInEditor(file.text.substr(*line, offset - *line));
    return block.position() + std::min(column, block.length() - 1);
}

std::uint32_t EditBuffers::offsetOf(const SourceFile& file, int position) {
    const QTextBlock block = textOf(file).findBlock(position);
    const auto lineInEditor = static_cast<std::size_t>(std::max(block.blockNumber(), 0));
    const std::size_t line = std::min(lineInEditor, file.lineStarts.size() - 1);
    const QString before = block.text().left(position - block.position());
    return file.lineStarts[line] + static_cast<std::uint32_t>(before.toUtf8().size());
}

bool EditBuffers::isAsItWasRead(const SourceFile& file) {
    return contentOf(textOf(file)) == forEditor(file.text);
}

void EditBuffers::insert(const QString& what, const Sources& sources, const std::vector<Edit>& edits) {
    std::map<FileId, std::vector<PlacedText>> byFile;
    for (const Edit& edit : edits) {
        const SourceFile& file = sources[edit.range.file];
        byFile[edit.range.file].push_back({.begin = positionOf(file, edit.range.begin),
                                           .end = positionOf(file, edit.range.end),
                                           .text = QString::fromStdString(edit.text)});
    }
    for (const FileId file : keysOf(byFile)) {
        if (!isAsItWasRead(sources[file])) {
            Q_EMIT outdated();
            return;
        }
    }
    undoStack_.beginMacro(what);
    for (const auto& [file, texts] : byFile)
        replaceAsOneStep(textOf(sources[file]), texts);
    undoStack_.endMacro();
}

void EditBuffers::replaceText(const SourceFile& file, const std::string& text) {
    replaceContent(textOf(file), forEditor(text));
}

std::vector<std::string> EditBuffers::unsavedPaths() const {
    std::vector<std::string> paths;
    for (const auto& [path, buffer] : buffers_)
        if (buffer.text->isModified())
            paths.push_back(path);
    return paths;
}

EditedTexts EditBuffers::unsavedTexts() const {
    EditedTexts texts;
    for (const std::string& path : unsavedPaths())
        texts.emplace(path, buffers_.at(path).now());
    return texts;
}

bool EditBuffers::wouldOverwrite(const std::string& path) const {
    const Buffer* buffer = lookUp(buffers_, path);
    if (!buffer)
        return false;
    if (buffer->isInConflict)
        return true;
    const std::optional<std::string> now = readFromDisk(path);
    return now && *now != *buffer->onDisk;
}

bool EditBuffers::save(const std::string& path, const std::string& to, Diagnostics& diagnostics, bool asCopy) {
    if (!buffers_.contains(path))
        return false;
    Diagnostics ignored;
    std::string old;
    if (to == path)
        old = readFile(path, ignored).value_or("");
    if (isGzip(old)) {
        diagnostics.push_back(
            makeError(Stage::Call, Code::Unwritable, to + " is packed with gzip", "Save it under another name."));
        return false;
    }
    std::string bytes = buffers_.at(path).now().bytes();
    if (!writeFile(to, bytes, diagnostics))
        return false;
    ++version_;
    if (decode(old, to, ignored) != old)
        diagnostics.push_back(
            makeWarning(Stage::Call, Code::Encoding, to + " was in another encoding, and is now plain UTF-8"));
    if (!asCopy)
        markSaved(path, to, std::move(bytes));
    return true;
}

Buffers EditBuffers::textsBeforeLastSave() const {
    Buffers texts;
    for (const auto& [path, buffer] : buffers_)
        if (buffer.beforeSave)
            texts[path] = *buffer.beforeSave;
    return texts;
}

void EditBuffers::markSaved(const std::string& path, const std::string& to, std::string bytes) {
    Buffer& buffer = buffers_.at(path);
    buffer.isInConflict = false;
    buffer.isGone = false;
    if (path != to)
        buffer.beforeSave.reset();
    else if (bytes != *buffer.onDisk)
        buffer.beforeSave = *buffer.onDisk;
    buffer.onDisk = std::make_shared<std::string>(std::move(bytes));
    buffer.text->setModified(false);

    auto entry = buffers_.extract(path);
    entry.key() = to;
    buffers_.erase(to);
    buffers_.insert(std::move(entry));
}

void EditBuffers::catchUpWithDisk(const std::shared_ptr<const Loaded>& loaded, const std::function<void()>& then) {
    fetches_.cancel(); // It is of the text as that was.
    jobs_.start([this, loaded, then, paths = keysOf(buffers_), version = version_](const JobRunner::Report&) {
        return [this, loaded, then, version, disk = lookAtDisk(paths, loaded->sources)] {
            if (version != version_) {
                catchUpWithDisk(loaded, then);
                return;
            }
            takeOver(disk, loaded->sources);
            then();
        };
    });
}

void EditBuffers::takeOver(const DiskState& disk, const Sources& sources) {
    for (FileId file = 0; file < sources.size(); ++file) {
        const SourceFile& source = sources[file];
        if (source.isEditable() && disk.at(source.path).isMissing)
            textOf(source); // It may be the last copy.
    }
    for (const auto& [path, file] : disk) {
        if (!buffers_.contains(path))
            continue;
        notePresence(path, file);
        noteText(path, file);
    }
}

void EditBuffers::notePresence(const std::string& path, const FileOnDisk& file) {
    Buffer& buffer = buffers_.at(path);
    if (buffer.isGone == file.isMissing)
        return;
    buffer.isGone = file.isMissing;
    if (buffer.isGone) {
        buffer.text->setModified(true);
        Q_EMIT vanished(path);
    } else {
        buffer.text->setModified(contentOf(*buffer.text) != forEditor(*buffer.onDisk));
    }
}

void EditBuffers::noteText(const std::string& path, const FileOnDisk& file) {
    Buffer& buffer = buffers_.at(path);
    if (!file.text || *file.text == *buffer.onDisk)
        return;
    buffer.onDisk = std::make_shared<std::string>(*file.text);
    if (!buffer.text->isModified()) {
        takeFromDisk(path);
        return;
    }
    buffer.isInConflict = true;
    buffer.text->setModified(false); // Marking it anew keeps undo from reaching a state that counts as saved.
    buffer.text->setModified(true);
    Q_EMIT conflicted(path);
}

void EditBuffers::takeFromDisk(const std::string& path) {
    Buffer* buffer = lookUp(buffers_, path);
    if (!buffer)
        return;
    buffer->isInConflict = false;
    replaceContent(*buffer->text, forEditor(*buffer->onDisk));
    buffer->text->setModified(false);
}

void EditBuffers::clear() {
    jobs_.cancel();
    fetches_.cancel();
    for (const auto& [path, buffer] : buffers_)
        deleteElsewhere(buffer.text); // The editor lets go of it when it hears of the next input.
    for (const auto& [path, packed] : packed_)
        packed.text->deleteLater();
    buffers_.clear();
    packed_.clear();
    Q_EMIT unsavedChanged();
}

} // namespace rehearse
