#pragma once

#include "app/export/exporter.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace rehearse {

class ExportPreview;

/// Asks what to export and where to, with a preview.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// `stem` is the suggested path, without an ending.
    ExportDialog(ExportJob job, const QString& stem, QWidget* parent);

    /// Its title, shape and format.
    void takeLookOf(const ExportJob& earlier);

    const ExportJob& job() const { return job_; }
    std::string path() const;

Q_SIGNALS:
    void copyAsked();

private:
    QLayout* makeButtons();
    QLayout* makeFormatRow();
    QLayout* makePageRow();
    void listSubjects();
    QString suggestedName() const;
    bool wouldReplace(const std::string& path) const;
    void readChoices();
    void readPage();
    void readMoments();
    void offerWhatSuitsTheFormat();
    void suggestForFormat();
    void adoptEnding();
    void showTarget();
    void browse();

    ExportJob job_;
    std::optional<double> playhead_;
    QString stem_;
    /// If not, the name follows what is exported.
    bool isNamedByUser_ = false;
    QComboBox* subject_;
    QComboBox* format_;
    QComboBox* scale_;
    QComboBox* theme_;
    QComboBox* shape_;
    QComboBox* direction_;
    QComboBox* series_;
    QCheckBox* transparent_;
    QCheckBox* grid_;
    QCheckBox* hasTitle_;
    QLineEdit* title_;
    QCheckBox* changesOnly_;
    QCheckBox* showsValues_;
    QLineEdit* path_;
    ExportPreview* preview_;
    QLabel* remark_;
    QPushButton* save_ = nullptr;
};

} // namespace rehearse
