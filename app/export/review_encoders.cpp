#include "app/export/encoders.h"

#include "app/export/page_pictures.h"
#include "engine/share/comment.h"
#include "engine/share/html.h"
#include "engine/share/page_parts.h"
#include "engine/study/what_ifs.h"

#include <QCryptographicHash>
#include <QFile>
#include <map>

namespace rehearse {
namespace {

/// The window has found them already, and the command line needs none of the other alternatives.
Remedies remediesOfJob(const ExportJob& job) {
    const Presentation& presentation = *job.scene.presentation;
    if (presentation.hasAlternatives && !presentation.study->rehearsesARemedy())
        return presentation.alternatives->remedies;
    return findRemedies(job.scene.rehearsal(), job.scene.review(), presentation.applyOptions,
                        [&] { return job.goesOn(0, 1); });
}

Sharing sharingOfJob(const ExportJob& job, const Remedies& remedies) {
    const Rehearsal& rehearsal = job.scene.rehearsal();
    return {.rehearsal = rehearsal,
            .review = job.scene.review(),
            .remedies = remedies,
            .name = job.page.name.toStdString(),
            .settings = describeSettings(job.page, job.scene.presentation->applyOptions, rehearsal.model().traits),
            .showsValues = job.showsValues};
}

QByteArray fileOfPage(const QString& name) {
    QFile file(":/page/" + name);
    file.open(QIODevice::ReadOnly);
    return file.readAll();
}

/// In one pass, so that nothing which is filled in can be taken for a place.
QByteArray filledIn(const QByteArray& form, const std::map<QByteArray, QByteArray>& parts) {
    QByteArray text;
    qsizetype copied = 0;
    for (qsizetype open = form.indexOf("{{"); open >= 0; open = form.indexOf("{{", copied)) {
        const qsizetype close = form.indexOf("}}", open);
        text += form.mid(copied, open - copied) + parts.at(form.mid(open + 2, close - open - 2));
        copied = close + 2;
    }
    return text + form.mid(copied);
}

} // namespace

std::optional<FileParts> encodeComment(const ExportJob& job, Diagnostics&) {
    const Remedies remedies = remediesOfJob(job);
    return FileParts{QByteArray::fromStdString(commentOf(sharingOfJob(job, remedies)))};
}

std::optional<FileParts> encodeWebPage(const ExportJob& job, Diagnostics&) {
    const Presentation& presentation = *job.scene.presentation;
    const Remedies remedies = remediesOfJob(job);
    const Sharing sharing = sharingOfJob(job, remedies);
    const Brief brief = briefOf(sharing);
    const Explanations explanations = explainPicture(sharing, presentation.view);
    const std::vector<Moment> moments = momentsOf(presentation.pace, mostMomentsOf(presentation));
    const std::vector<const Capacity*> pools = poolsOfPage(presentation, job.scene.pool);
    const std::optional<PagePictures> pictures = paintForWebPage(job, moments, spotsOfPage(presentation, explanations));
    if (!pictures)
        return std::nullopt;

    const auto bytesOf = QByteArray::fromStdString;
    const QByteArray script = fileOfPage("page.js");
    const QByteArray page =
        filledIn(fileOfPage("page.html"),
                 {{"title", bytesOf(html::text(brief.verdict.text + " · " + sharing.name))},
                  {"style", fileOfPage("page.css")},
                  {"colours", pictures->colours},
                  {"header", bytesOf(headerOfPage(sharing, brief, presentation))},
                  {"review", bytesOf(reviewOfPage(sharing, brief, presentation))},
                  {"graph", pictures->graph},
                  {"legends", pictures->legends},
                  {"timeline", bytesOf(timelineOfPage(presentation, pools))},
                  {"data", bytesOf(dataOfPage({presentation, moments, pools, explanations, pictures->legibleScale}))},
                  {"script", script},
                  {"hash of script", QCryptographicHash::hash(script, QCryptographicHash::Sha256).toBase64()}});
    return FileParts{page};
}

} // namespace rehearse
