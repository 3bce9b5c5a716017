#include "app/commands/export_dialog.h"

#include "app/commands/export_preview.h"
#include "app/widgets/widgets.h"

#include "app/export/heading.h"
#include <QCheckBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <algorithm>
#include <filesystem>

namespace rehearse {
namespace {

constexpr std::array offeredScales{1.0, 1.5, 2.0, 3.0, 4.0};

enum Moments { AtThePlayhead, AFileEach, AsOneFile, WithNoPlayhead };

QStringList formatTitles() {
    QStringList titles;
    for (const FileFormat& format : fileFormats()) {
        titles.append(shown(format.title));
        if (!format.purpose.empty())
            titles.back() += ": " + shown(format.purpose);
    }
    return titles;
}

int indexOfScale(double scale) {
    return static_cast<int>(std::ranges::lower_bound(offeredScales, scale) - offeredScales.begin());
}

bool canHold(const FileFormat& format, Subject subject) {
    if (format.holdsFilm())
        return subject != Subject::Sweep && subject != Subject::Script;
    return format.holdsPicture() || subject == Subject::Graph;
}

} // namespace

ExportDialog::ExportDialog(ExportJob job, const QString& stem, QWidget* parent)
    : QDialog(parent), job_(std::move(job)), playhead_(job_.scene.seconds), stem_(stem),
      subject_(makeChoice(tr("What to export"), {})), format_(makeChoice(tr("Format"), formatTitles())),
      scale_(makeChoice(tr("Scale"), {"1×", "1.5×", "2×", "3×", "4×"})),
      theme_(makeChoice(tr("Colours"), {tr("Light"), tr("Dark")})),
      shape_(makeChoice(tr("Shape"), {tr("Fitted to the contents"), tr("Slide, 16:9"), tr("Page, A4")})),
      direction_(makeChoice(tr("Direction"), {tr("Whichever way fits"), tr("Left to right"), tr("Top to bottom")})),
      series_(makeChoice(tr("When"), {tr("At the playhead"), tr("Every step, a file each"),
                                      tr("Every step, as one PDF"), tr("With no playhead")})),
      transparent_(new QCheckBox(tr("Transparent"))), grid_(new QCheckBox(tr("2×2"))),
      hasTitle_(new QCheckBox(tr("Title"))), title_(new QLineEdit),
      changesOnly_(new QCheckBox(tr("Only what changes"))), showsValues_(new QCheckBox(tr("With values"))),
      path_(new QLineEdit), preview_(new ExportPreview), remark_(makeLine({}, "small")) {
    setWindowTitle(tr("Export"));
    setAttribute(Qt::WA_DeleteOnClose);
    listSubjects();
    scale_->setCurrentIndex(indexOfScale(job_.format->usualScale));
    theme_->setCurrentIndex(job_.scene.theme->isDark ? 1 : 0);
    changesOnly_->setChecked(job_.scene.presentation->viewOptions.changesOnly);
    hasTitle_->setChecked(true);
    title_->setAccessibleName(tr("Your own title"));
    title_->setPlaceholderText(titleOf(job_.scene, job_.page));
    path_->setObjectName("path");
    path_->setAccessibleName(tr("File"));
    showsValues_->setToolTip(
        tr("What the plan marks as sensitive stays masked, but any other value may be a secret too."));

    auto* subjectRow = makeLayout<QHBoxLayout>(nullptr, {}, 6);
    subjectRow->addWidget(subject_, 1);
    subjectRow->addWidget(series_);
    subjectRow->addSpacing(8);
    subjectRow->addWidget(changesOnly_);
    auto* pathRow = makeLayout<QHBoxLayout>(nullptr, {}, 6);
    pathRow->addWidget(path_, 1);
    pathRow->addWidget(makeButton(tr("Browse…"), "", [this] { browse(); }));

    auto* form = makeLayout<QFormLayout>(this, {20, 18, 20, 16}, 10);
    form->addRow(preview_);
    form->addRow(tr("What"), subjectRow);
    form->addRow(tr("Shape"), makePageRow());
    form->addRow(hasTitle_, title_);
    form->addRow(tr("As"), makeFormatRow());
    form->addRow(tr("To"), pathRow);
    form->addRow(makeButtons());

    connect(format_, &QComboBox::currentIndexChanged, this, &ExportDialog::suggestForFormat);
    for (QComboBox* choice : {subject_, format_, scale_, theme_, shape_, direction_, series_})
        connect(choice, &QComboBox::currentIndexChanged, this, &ExportDialog::readChoices);
    for (QCheckBox* box : {changesOnly_, showsValues_, transparent_, grid_, hasTitle_})
        connect(box, &QCheckBox::toggled, this, &ExportDialog::readChoices);
    connect(title_, &QLineEdit::textEdited, this, &ExportDialog::readChoices);
    connect(path_, &QLineEdit::textEdited, this, &ExportDialog::adoptEnding);
    connect(series_, &QComboBox::currentIndexChanged, this, [this](int index) {
        const auto paged = std::ranges::find_if(fileFormats(), &FileFormat::hasPages);
        if (index == AsOneFile)
            format_->setCurrentIndex(static_cast<int>(paged - fileFormats().begin()));
    });
    readChoices();
    path_->setFocus();
}

void ExportDialog::takeLookOf(const ExportJob& earlier) {
    const Page& page = earlier.page;
    title_->setText(page.title.value_or(QString()));
    hasTitle_->setChecked(!page.title || !page.title->isEmpty());
    shape_->setCurrentIndex(static_cast<int>(page.shape));
    direction_->setCurrentIndex(static_cast<int>(page.direction));
    transparent_->setChecked(page.isTransparent);
    grid_->setChecked(page.isGrid);
    // A format without a picture would take the choice of subject away.
    if (earlier.format->holdsPicture())
        format_->setCurrentIndex(static_cast<int>(earlier.format - fileFormats().data()));
    if (earlier.format == job_.format)
        scale_->setCurrentIndex(indexOfScale(earlier.scale));
    readChoices();
}

void ExportDialog::listSubjects() {
    const auto add = [this](const QString& title, Subject subject) {
        subject_->addItem(title, static_cast<int>(subject));
    };
    add(tr("Graph"), Subject::Graph);
    add(tr("Timeline"), Subject::Timeline);
    add(tr("Scenarios, side by side"), Subject::Capacity);
    if (!job_.scene.rehearsal().trace.runs.empty() && job_.scene.rehearsal().model().traits.isAheadOfItsApply)
        add(tr("Parallelism curve"), Subject::Sweep);
    if (job_.scene.presentation->study->script)
        add(tr("Script beside its record"), Subject::Script);
    subject_->setCurrentIndex(std::max(subject_->findData(static_cast<int>(job_.page.subject)), 0));
}

QLayout* ExportDialog::makePageRow() {
    auto* row = makeLayout<QHBoxLayout>(nullptr, {}, 6);
    row->addWidget(shape_);
    row->addWidget(direction_);
    row->addSpacing(8);
    row->addWidget(grid_);
    row->addStretch();
    return row;
}

QLayout* ExportDialog::makeFormatRow() {
    auto* row = makeLayout<QHBoxLayout>(nullptr, {}, 6);
    for (QComboBox* choice : {format_, scale_, theme_})
        row->addWidget(choice);
    row->addSpacing(8);
    row->addWidget(transparent_);
    row->addWidget(showsValues_);
    row->addStretch();
    return row;
}

QString ExportDialog::suggestedName() const {
    constexpr std::array bySubject{"graph", "timeline", "scenarios", "parallelism", "script"};
    QString view = bySubject[static_cast<std::size_t>(job_.page.subject)];
    if (job_.page.subject == Subject::Graph && job_.scene.view().showsOperations)
        view = "operations";
    if (job_.format->holdsReview())
        view = "review";
    if (job_.format->holdsFilm())
        view += "-film";

    // Enter alone must never replace a file.
    const QString ending = shown(job_.format->ending);
    QString name = stem_ + "-" + view + ending;
    for (int number = 2; wouldReplace(name.toStdString()); ++number)
        name = QString("%1-%2-%3%4").arg(stem_, view, QString::number(number), ending);
    return name;
}

bool ExportDialog::wouldReplace(const std::string& path) const {
    const auto exists = [](const std::string& file) { return QFileInfo::exists(QString::fromStdString(file)); };
    return std::ranges::any_of(job_.pathsFor(path), exists);
}

QLayout* ExportDialog::makeButtons() {
    auto* row = makeLayout<QHBoxLayout>(nullptr, {0, 6, 0, 0}, 6);
    save_ = makeButton(tr("Export"), "primary", [this] { accept(); });
    save_->setDefault(true);
    row->addWidget(remark_, 1);
    row->addWidget(makeButton(tr("Copy to clipboard"), "", [this] {
        Q_EMIT copyAsked();
        reject();
    }));
    row->addWidget(makeButton(tr("Cancel"), "", [this] { reject(); }));
    row->addWidget(save_);
    return row;
}

std::string ExportDialog::path() const {
    QString text = path_->text().trimmed();
    if (text.startsWith("~/"))
        text.replace(0, 1, QDir::homePath());
    std::string path = text.toStdString();
    if (!formatOf(path))
        path += job_.format->ending;
    return path;
}

void ExportDialog::readPage() {
    Page& page = job_.page;
    page.subject = static_cast<Subject>(subject_->currentData().toInt());
    page.shape = static_cast<Page::Shape>(shape_->currentIndex());
    page.direction = static_cast<Page::Direction>(direction_->currentIndex());
    page.isTransparent = transparent_->isEnabled() && transparent_->isChecked();
    page.isGrid = page.subject == Subject::Capacity && grid_->isChecked();
    page.title.reset();
    if (!hasTitle_->isChecked())
        page.title = QString();
    else if (!title_->text().trimmed().isEmpty())
        page.title = title_->text();

    direction_->setVisible(page.subject == Subject::Graph);
    grid_->setVisible(page.subject == Subject::Capacity && page.shape == Page::Shape::Fitted);
}

/// A film suits a slide, and comes out large at the scale of a still.
void ExportDialog::suggestForFormat() {
    const FileFormat& chosen = fileFormats()[static_cast<std::size_t>(format_->currentIndex())];
    const FileFormat& before = *job_.format;
    if (chosen.holdsFilm() && shape_->currentIndex() == static_cast<int>(Page::Shape::Fitted))
        shape_->setCurrentIndex(static_cast<int>(Page::Shape::Slide));
    if (scale_->currentIndex() == indexOfScale(before.usualScale))
        scale_->setCurrentIndex(indexOfScale(chosen.usualScale));
}

void ExportDialog::offerWhatSuitsTheFormat() {
    const FileFormat& format = *job_.format;
    for (QWidget* part : std::initializer_list<QWidget*>{subject_, theme_, shape_, direction_, hasTitle_})
        part->setEnabled(format.isComposed());
    title_->setEnabled(format.isComposed() && hasTitle_->isChecked());
    scale_->setEnabled(format.isBitmap);
    const bool needsGround = format.holdsFilm() && format.isBitmap;
    transparent_->setEnabled(format.isComposed() && !needsGround);
    transparent_->setVisible(!format.holdsReview());
    showsValues_->setVisible(format.holdsReview());
}

void ExportDialog::readMoments() {
    const bool hasTime = job_.page.subject != Subject::Sweep && !job_.scene.rehearsal().trace.runs.empty();
    series_->setEnabled(job_.format->holdsPicture() && hasTime);
    job_.series =
        series_->isEnabled() && (series_->currentIndex() == AFileEach || series_->currentIndex() == AsOneFile);
    job_.scene.seconds = series_->currentIndex() == WithNoPlayhead ? std::nullopt : playhead_;
    job_.isOneFile = job_.series && series_->currentIndex() == AsOneFile && job_.format->hasPages;
}

void ExportDialog::readChoices() {
    job_.format = &fileFormats()[static_cast<std::size_t>(format_->currentIndex())];
    if (!canHold(*job_.format, static_cast<Subject>(subject_->currentData().toInt())))
        return subject_->setCurrentIndex(0); // Which leads here again.
    offerWhatSuitsTheFormat();
    readPage();
    readMoments();
    job_.scale = offeredScales[static_cast<std::size_t>(scale_->currentIndex())];
    job_.scene.theme = theme_->currentIndex() == 1 ? &Theme::dark() : &Theme::light();
    job_.showsValues = job_.format->holdsReview() && showsValues_->isChecked();

    const bool drawsTheGraph = job_.page.subject == Subject::Graph && job_.format->holds != FileFormat::Holds::Comment;
    changesOnly_->setEnabled(drawsTheGraph && !job_.scene.presentation->viewOptions.changesOnly &&
                             !job_.scene.view().showsOperations);
    job_.changesOnly = changesOnly_->isEnabled() && changesOnly_->isChecked();

    const FileFormat* typed = formatOf(path_->text().toStdString());
    if (!isNamedByUser_)
        path_->setText(suggestedName());
    else if (typed && !job_.format->suits(path_->text().toStdString()))
        path_->setText(
            QString::fromStdString(std::filesystem::path(path()).replace_extension(job_.format->ending).string()));
    showTarget();
    preview_->showJob(job_);
}

void ExportDialog::adoptEnding() {
    isNamedByUser_ = true;
    const std::string typedPath = path_->text().toStdString();
    const FileFormat* typed = formatOf(typedPath);
    if (typed && !job_.format->suits(typedPath))
        format_->setCurrentIndex(static_cast<int>(typed - fileFormats().data()));
    showTarget();
}

void ExportDialog::showTarget() {
    const std::vector<std::string> paths = job_.pathsFor(path());
    const auto fileOf = [](const std::string& target) { return QFileInfo(QString::fromStdString(target)); };
    const bool replaces = wouldReplace(path());
    const bool hasFolder = fileOf(paths[0]).dir().exists();
    if (!hasFolder)
        remark_->setText(tr("That folder does not exist."));
    else if (replaces)
        remark_->setText(tr("A file of that name exists."));
    else if (paths.size() > 1)
        remark_->setText(tr("%1 files, from %2").arg(paths.size()).arg(fileOf(paths[0]).fileName()));
    else
        remark_->setText({});
    setTone(remark_, !hasFolder || replaces ? Tone::Caution : Tone::Neutral);
    save_->setText(replaces ? tr("Replace") : tr("Export"));
    save_->setEnabled(hasFolder && !path_->text().trimmed().isEmpty());
}

void ExportDialog::browse() {
    const QString chosen = QFileDialog::getSaveFileName(this, tr("Export To"), QString::fromStdString(path()), {},
                                                        nullptr, QFileDialog::DontConfirmOverwrite);
    if (chosen.isEmpty())
        return;
    path_->setText(chosen);
    adoptEnding();
}

} // namespace rehearse
