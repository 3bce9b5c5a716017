#include "app/commands/export_preview.h"

#include "app/document/job_runner.h"
#include "app/export/film.h"

#include <QAbstractTextDocumentLayout>
#include <QCoreApplication>
#include <QPainter>
#include <QRegularExpression>
#include <QTextDocument>

namespace rehearse {
namespace {

constexpr QSize previewSize(620, 300);

QImage previewOfPicture(const Picture& picture, double ratio) {
    const double fitting =
        std::min(previewSize.width() / picture.size.width(), previewSize.height() / picture.size.height());
    // Painted larger and then shrunk, so that it keeps the detail that the file will have.
    const double painted = std::min(fitting * 3, 1.0) * ratio;
    QImage image =
        renderImage(picture, painted).scaled(previewSize * ratio, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    image.setDevicePixelRatio(ratio);
    return image;
}

/// Qt knows Markdown, but neither Mermaid nor what is folded away, so the preview ends before those.
QImage previewOfComment(QString markdown, double ratio) {
    static const QRegularExpression fromWhatIsFolded("\n(<details>|```mermaid\n).*",
                                                     QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression markerAndSmallPrint(R"(^<!--.*|(?<=\n### )\S+ |</?sub>)");
    markdown.remove(fromWhatIsFolded).remove(markerAndSmallPrint).replace("<br>", "\n\n  ");

    const Theme& theme = Theme::light();
    QTextDocument document;
    document.setDefaultFont(fontOf({.size = 12}));
    document.setDocumentMargin(12);
    document.setMarkdown(markdown, QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                                       QTextDocument::MarkdownNoHTML);
    document.setTextWidth(previewSize.width());

    QImage image(previewSize * ratio, QImage::Format_RGB32);
    image.setDevicePixelRatio(ratio);
    image.fill(theme.ground);
    QPainter painter(&image);
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, theme.text);
    document.documentLayout()->draw(&painter, context);
    return image;
}

std::vector<ExportPreview::Frame> previewOfFilm(const ExportJob& job, double ratio) {
    constexpr std::size_t mostFrames = 24;
    const Film film(job, mostFrames);
    std::vector<ExportPreview::Frame> frames;
    for (std::size_t index = 0; index < film.frameCount() && job.goesOn(index, film.frameCount()); ++index)
        frames.push_back({previewOfPicture(film.frame(index), ratio), film.secondsOf(index)});
    return frames;
}

std::vector<ExportPreview::Frame> framesOfPreview(ExportJob job, double ratio) {
    if (job.format->holds == FileFormat::Holds::Comment) {
        Diagnostics unused;
        return {{previewOfComment(QString::fromUtf8(job.encode(unused).value_or(QByteArray())), ratio)}};
    }
    if (job.format->holds == FileFormat::Holds::WebPage) // It plays the same frames as a film does.
        job.page = {.name = job.page.name, .reading = job.page.reading, .shape = Page::Shape::Slide};
    if (job.format->holdsFilm() || job.format->holdsReview())
        return previewOfFilm(job.prepared(), ratio);
    return {{previewOfPicture(job.prepared().picture(), ratio)}};
}

} // namespace

ExportPreview::ExportPreview() : jobs_(new JobRunner) {
    jobs_->setParent(this);
    setAccessibleName(QCoreApplication::translate("ExportDialog", "Preview"));
    setProperty("role", "note");
    setMinimumSize(previewSize + QSize(20, 20));
    setAlignment(Qt::AlignCenter);
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, [this] { showFrame((shownFrame_ + 1) % frames_.size()); });
}

void ExportPreview::showJob(const ExportJob& job) {
    jobs_->start([this, job, ratio = devicePixelRatioF()](const JobRunner::Report& report) {
        ExportJob watched = job;
        watched.keepGoing = report;
        return [this, frames = framesOfPreview(watched, ratio)] {
            frames_ = frames;
            showFrame(0);
        };
    });
}

void ExportPreview::showFrame(std::size_t index) {
    shownFrame_ = index;
    setPixmap(QPixmap::fromImage(frames_[index].image));
    timer_.stop();
    if (frames_.size() > 1)
        timer_.start(static_cast<int>(1000 * frames_[index].seconds));
}

} // namespace rehearse
