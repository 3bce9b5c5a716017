#pragma once

#include "app/document/document.h"

#include <QLockFile>
#include <QTimer>
#include <future>
#include <set>

namespace rehearse {

/// Unsaved text that a window left behind when it ended without being closed.
struct Draft {
    /// Of the file that was being edited.
    std::string path{};
    /// Where the draft is kept.
    QString file{};
};

/// The newest first. Those of a window that is still open are not among them.
std::vector<Draft> abandonedDrafts();

/// Nothing if it is gone, as when another window has taken it.
std::optional<std::string> readDraft(const Draft& draft);
void discardDraft(const Draft& draft);

/// Keeps a copy of each unsaved text aside, for as long as it is unsaved.
class DraftKeeper : public QObject {
    Q_OBJECT

public:
    explicit DraftKeeper(Document& document);

    /// False if a text could not be kept.
    bool keepNow();

    /// The user has given the texts up.
    void forget();

Q_SIGNALS:
    void failed();

private:
    QString fileFor(const std::string& path) const;
    /// Another thread writes, since a large text or a slow disk would hold up the typing.
    void startKeeping();
    void awaitWriting() const;
    void noteOutcome(bool areAllKept);

    Document& document_;
    QString owner_;
    QLockFile lock_;
    std::set<QString> files_;
    bool hasFailed_ = false;
    QTimer pause_;
    /// Last, so that its end is waited for before the rest goes.
    std::future<bool> writing_;
};

} // namespace rehearse
