#include "app/document/file_watch.h"

#include "app/document/document.h"

#include <QDir>
#include <QFileInfo>

namespace rehearse {
namespace {

/// An editor's save is several steps, and a busy log never rests, so the watch waits a little and no longer.
constexpr int settlingMilliseconds = 150;

QSet<QString> pathsToWatch(const Sources& sources, const Request& request) {
    QSet<QString> paths;
    for (FileId id = 0; id < sources.size(); ++id) {
        if (sources[id].coding == Coding::Packed)
            continue;
        const QString path = QString::fromStdString(sources[id].path);
        const QFileInfo file(path);
        if (file.isFile())
            paths.insert(path);
        else if (path != "-" && !file.exists() && file.dir().exists())
            paths.insert(file.absolutePath()); // For when it comes back.
    }
    for (const std::string& input : request.inputs) {
        const QString path = QString::fromStdString(input);
        if (QFileInfo(path).isDir())
            paths.insert(path);
    }
    return paths;
}

} // namespace

FileWatch::FileWatch(Document& document) : document_(document) {
    settling_.setSingleShot(true);
    settling_.setInterval(settlingMilliseconds);
    const auto changed = [this] {
        if (!settling_.isActive())
            settling_.start();
    };
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, changed);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, changed);
    connect(&settling_, &QTimer::timeout, this, &FileWatch::reload);
    connect(&document, &Document::read, this, &FileWatch::watchWhatWasRead);
}

void FileWatch::watchWhatWasRead() {
    QSet<QString> paths = pathsToWatch(document_.latest().loaded->sources, document_.request());
    for (const QString& watched : watcher_.files() + watcher_.directories()) {
        const bool isStillWanted = paths.remove(watched);
        if (!isStillWanted)
            watcher_.removePath(watched);
    }
    if (!paths.isEmpty())
        watcher_.addPaths(paths.values());
}

void FileWatch::reload() {
    if (document_.isBusy()) {
        settling_.start();
        return;
    }
    if (!document_.isOpen())
        return;
    // A file that was replaced is watched anew before it is read, so that no later change goes unseen.
    watchWhatWasRead();
    document_.editBuffers().catchUpWithDisk(document_.latest().loaded, [this] { document_.revise(); });
}

} // namespace rehearse
