#pragma once

#include "app/document/document.h"
#include "app/export/exporter.h"

class QWidget;

namespace rehearse {

class Banner;

/// All that reads or writes a file on the user's word: the dialogs, and the news of how it went.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Document& document, Banner& banner, QWidget& window);

    void open();
    void openFolder();
    void openPaths(const QStringList& paths);

    void swapSides();
    void addOverlay();
    /// Asks for the file or folder that goes in one place of the request.
    void addCompanion(const QString& title, std::string Request::*place);
    /// Reads the input again with one thing changed.
    void amend(const std::function<void(Request&)>& change);

    void exportPicture(Subject subject);
    void copyPicture(Subject subject);
    void saveOverlay();
    void saveState();
    void copyCommand();

    bool isExporting() const { return exports_.isBusy(); }

private:
    enum class Pick { Files, File, Folder, NewFile };

    void choose(const QString& title, Pick pick, const std::function<void(const QStringList&)>& chosen,
                const QString& suggestion = {});
    QString suggestedStem() const;
    ExportJob jobFor(Subject subject) const;
    void copy(const ExportJob& job);
    void offerComparison();

    Document& document_;
    Banner& banner_;
    QWidget& window_;
    JobRunner exports_;
};

} // namespace rehearse
