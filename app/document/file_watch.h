#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

namespace rehearse {

class Document;

/// Reads the document's files again when one changes on disk. That is also how a log is followed as it grows.
class FileWatch : public QObject {
    Q_OBJECT

public:
    explicit FileWatch(Document& document);

private:
    void watchWhatWasRead();
    void reload();

    Document& document_;
    QFileSystemWatcher watcher_;
    QTimer settling_;
};

} // namespace rehearse
