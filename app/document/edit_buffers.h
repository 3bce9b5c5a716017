#pragma once

#include "app/document/disk_state.h"
#include "app/document/editor_text.h"
#include "app/document/job_runner.h"
#include "engine/editing/edits.h"
#include "engine/readers/inputs.h"

#include <QObject>
#include <map>

class QUndoStack;

namespace rehearse {

/// The texts of the files that have been shown in the editor or edited. Their edits go on the document's one undo
/// stack.
class EditBuffers : public QObject {
    Q_OBJECT

public:
    explicit EditBuffers(QUndoStack& undoStack);

    QTextDocument& textOf(const SourceFile& file);
    /// Whether `textOf` is quick. If not, `fetchText` has a job make it so, and `fetched` tells when.
    bool isAtHand(const SourceFile& file) const;
    void fetchText(const Sources& sources, FileId file, const std::function<void(QTextDocument&)>& style);
    bool isFetching() const { return fetches_.isBusy(); }
    /// Engine offsets count UTF-8 bytes and editor positions UTF-16 units; these two are the one place that converts.
    int positionOf(const SourceFile& file, std::uint32_t offset);
    std::uint32_t offsetOf(const SourceFile& file, int position);

    /// One step to undo; or `outdated`, if a text has changed since `sources` was read.
    void insert(const QString& what, const Sources& sources, const std::vector<Edit>& edits);

    /// One step to undo.
    void replaceText(const SourceFile& file, const std::string& text);

    std::vector<std::string> unsavedPaths() const;
    /// By path, for each file that was saved over: what it held before.
    Buffers textsBeforeLastSave() const;
    EditedTexts unsavedTexts() const;
    /// Whether saving would replace a change on disk that the text does not have. It reads the file at once, since
    /// the answer holds only for a save that follows directly.
    bool wouldOverwrite(const std::string& path) const;
    /// The text then belongs to `to`, unless that is only a copy.
    bool save(const std::string& path, const std::string& to, Diagnostics& diagnostics, bool asCopy = false);
    /// Takes over what has changed on disk, where that loses no edit. A text whose file is gone counts as unsaved.
    /// A job reads the files. `then` is called afterwards, unless another call or `clear` comes first.
    void catchUpWithDisk(const std::shared_ptr<const Loaded>& loaded, const std::function<void()>& then);
    bool isReadingDisk() const { return jobs_.isBusy(); }
    /// It can be undone.
    void takeFromDisk(const std::string& path);
    void clear();

Q_SIGNALS:
    void fetched();
    void edited();
    void unsavedChanged();
    /// It has changed on disk and has unsaved edits, which stay.
    void conflicted(const std::string& path);
    void vanished(const std::string& path);
    void outdated();
    void failed(const Diagnostic& diagnostic);

private:
    struct Buffer {
        EditorText* text = nullptr;
        /// The file as it was last seen on disk.
        std::shared_ptr<const std::string> onDisk{};

        /// What the last save replaced.
        std::optional<std::string> beforeSave{};

        bool isGone = false;
        bool isInConflict = false;

        EditedText now() const { return {text->content(), onDisk}; }
    };

    /// A file inside a saved plan. It is only shown, and has nothing to do with any on disk.
    struct PackedText {
        QTextDocument* text = nullptr;
        std::string bytes{};
    };

    QTextDocument& packedTextOf(const SourceFile& file);
    QTextDocument& adoptText(const SourceFile& file, std::unique_ptr<EditorText> made);
    bool isAsItWasRead(const SourceFile& file);
    void markSaved(const std::string& path, const std::string& to, std::string bytes);
    void takeOver(const DiskState& disk, const Sources& sources);
    void notePresence(const std::string& path, const FileOnDisk& file);
    void noteText(const std::string& path, const FileOnDisk& file);

    QUndoStack& undoStack_;
    std::map<std::string, Buffer> buffers_;
    std::map<std::string, PackedText> packed_;
    /// Counts the saves and the new buffers. What a job read from the disk before one of those is out of date.
    unsigned version_ = 0;
    JobRunner jobs_;
    /// Only to tell it from another.
    const SourceFile* fetchedFile_ = nullptr;
    JobRunner fetches_;
};

} // namespace rehearse
