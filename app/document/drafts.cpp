#include "app/document/drafts.h"

#include <QCryptographicHash>
#include <QDir>
#include <QGuiApplication>
#include <QSaveFile>
#include <QStandardPaths>
#include <QUuid>

namespace rehearse {

namespace {

constexpr int keepingMilliseconds = 1000;

QDir draftsFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/drafts";
}

QString lockOf(const QString& owner) {
    return draftsFolder().filePath(owner + ".lock");
}

bool isStillOpen(const QString& owner) {
    QLockFile lock(lockOf(owner));
    lock.setStaleLockTime(0); // Only the end of its process frees it.
    return !lock.tryLock(0);
}

QByteArray absolutePathOf(const std::string& path) {
    return QFileInfo(QString::fromStdString(path)).absoluteFilePath().toUtf8();
}

bool writeDraft(const QString& name, const std::string& path, const EditedText& text) {
    QSaveFile file(name);
    if (!file.open(QIODevice::WriteOnly))
        return false;
    file.setPermissions(QFile::ReadOwner | QFile::WriteOwner);
    file.write(absolutePathOf(path).toPercentEncoding("/") + "\n" + QByteArray::fromStdString(text.bytes()));
    return file.commit();
}

} // namespace

// A draft is the file OWNER.DIGEST.draft, with the path on its first line and then the text.
std::vector<Draft> abandonedDrafts() {
    std::vector<Draft> drafts;
    for (const QFileInfo& entry : draftsFolder().entryInfoList({"*.draft"}, QDir::Files, QDir::Time)) {
        QFile file(entry.filePath());
        if (isStillOpen(entry.baseName()) || !file.open(QIODevice::ReadOnly))
            continue;
        const std::string path = QByteArray::fromPercentEncoding(file.readLine().trimmed()).toStdString();
        drafts.push_back({path, entry.filePath()});
    }
    return drafts;
}

std::optional<std::string> readDraft(const Draft& draft) {
    QFile file(draft.file);
    if (!file.open(QIODevice::ReadOnly))
        return std::nullopt;
    file.readLine();
    return file.readAll().toStdString();
}

void discardDraft(const Draft& draft) {
    QFile::remove(draft.file);
}

DraftKeeper::DraftKeeper(Document& document)
    : document_(document), owner_(QUuid::createUuid().toString(QUuid::Id128)), lock_(lockOf(owner_)) {
    pause_.setSingleShot(true);
    pause_.setInterval(keepingMilliseconds);
    connect(&pause_, &QTimer::timeout, this, &DraftKeeper::startKeeping);
    connect(qGuiApp, &QGuiApplication::commitDataRequest, this, &DraftKeeper::keepNow);

    // Not restarted by each key, or steady typing would never be kept.
    const auto keepSoon = [this] {
        if (!pause_.isActive())
            pause_.start();
    };
    connect(&document.editBuffers(), &EditBuffers::edited, this, keepSoon);
    connect(&document.editBuffers(), &EditBuffers::unsavedChanged, this, keepSoon);
}

QString DraftKeeper::fileFor(const std::string& path) const {
    const QByteArray digest = QCryptographicHash::hash(absolutePathOf(path), QCryptographicHash::Sha1).toHex();
    return draftsFolder().filePath(owner_ + "." + digest + ".draft");
}

void DraftKeeper::startKeeping() {
    const bool isStillWriting =
        writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
    if (isStillWriting) {
        pause_.start();
        return;
    }
    EditedTexts unsaved = document_.editBuffers().unsavedTexts();
    if (!unsaved.empty() && !lock_.isLocked() && draftsFolder().mkpath("."))
        lock_.tryLock(0);

    std::set<QString> outdated = std::exchange(files_, {});
    for (const auto& [path, text] : unsaved) {
        outdated.erase(fileFor(path));
        files_.insert(fileFor(path));
    }
    for (const QString& file : outdated)
        QFile::remove(file);

    writing_ = std::async(std::launch::async, [this, unsaved = std::move(unsaved)]() mutable {
        bool areAllKept = true;
        for (const auto& [path, text] : std::exchange(unsaved, {}))
            areAllKept = writeDraft(fileFor(path), path, text) && areAllKept;
        QMetaObject::invokeMethod(this, [this, areAllKept] { noteOutcome(areAllKept); });
        return areAllKept;
    });
}

void DraftKeeper::noteOutcome(bool areAllKept) {
    const bool hadFailed = std::exchange(hasFailed_, !areAllKept);
    if (hasFailed_ && !hadFailed)
        Q_EMIT failed();
}

void DraftKeeper::awaitWriting() const {
    if (writing_.valid())
        writing_.wait();
}

bool DraftKeeper::keepNow() {
    awaitWriting();
    startKeeping();
    return writing_.get();
}

void DraftKeeper::forget() {
    pause_.stop();
    awaitWriting();
    for (const QString& file : std::exchange(files_, {}))
        QFile::remove(file);
}

} // namespace rehearse
