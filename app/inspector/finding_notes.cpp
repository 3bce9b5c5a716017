#include "app/inspector/sheet.h"

#include "app/document/exploring.h"
#include "app/widgets/lists.h"
#include "app/widgets/widgets.h"
#include "engine/report/review_wording.h"

#include "app/commands/remedy_card.h"
#include "engine/base/containers.h"
#include <QLabel>
#include <QPushButton>

namespace rehearse {

namespace {

void writeWayTo(Sheet& note, const std::string& text, ResourceId resource) {
    note.add(
        makeButton(shown(text), "link", [&document = note.document, resource] { revealResource(document, resource); }));
}

void writeReach(Sheet& note, std::size_t group) {
    constexpr std::size_t mostReached = 5;
    const std::vector<std::vector<BlockCount>>& reaches = note.scene.presentation->reaches;
    if (group >= reaches.size() || reaches[group].empty())
        return;
    note.text(Sheet::tr("May reach"), "small");
    for (const BlockCount& block : firstFew(reaches[group], mostReached))
        writeWayTo(note, block.title, block.first);
    note.more(reaches[group].size(), mostReached);
}

void writeFinding(Sheet& sheet, const Finding& finding, std::size_t group) {
    const Model& model = sheet.rehearsal.model();
    QString title = shown(titleOf(finding.kind));
    title[0] = title[0].toUpper();
    if (const std::string length = describeLength({&finding, 1}); !length.empty())
        title += "  ·  " + shown(length);

    Sheet note = sheet.note(title, toneOf(finding.kind));
    note.text(shown(describeFinding(finding)));
    if (finding.other != none && finding.other != finding.resource)
        writeWayTo(note, model.nameOf(finding.other), finding.other);
    writeReach(note, group);
    note.text(Sheet::tr("Source: %1").arg(shown(describeSource(finding.source))), "small");
}

void writeRemedies(Sheet& sheet, ResourceId id) {
    const Presentation& presentation = *sheet.scene.presentation;
    if (!presentation.hasAlternatives || presentation.study->rehearsesARemedy())
        return;
    std::vector<const Remedy*> written;
    for (const Finding& finding : sheet.scene.review().findings) {
        if (finding.resource != id || finding.isARace)
            continue;
        const Remedy* remedy = presentation.alternatives->remedies.findFor(sheet.rehearsal.model(), finding);
        if (remedy && !has(written, remedy)) {
            sheet.gap();
            sheet.add(makeRemedyCard(sheet.document, *remedy));
            written.push_back(remedy);
        } else if (!remedy && !isWarning(finding.kind)) {
            sheet.text(Sheet::tr("No remedy is known for the %1.").arg(shown(titleOf(finding.kind))), "small");
        }
    }
}

} // namespace

void writeFindings(Sheet& sheet, ResourceId id) {
    const Review& review = sheet.scene.review();
    // A race has a note of its own, with its repair.
    for (std::size_t group = 0; group < review.groups.size(); ++group)
        for (const Finding& finding : review.findingsOf(review.groups[group]))
            if (finding.resource == id && !finding.isARace)
                writeFinding(sheet, finding, group);

    writeRemedies(sheet, id);

    const auto gap = std::ranges::find(review.notAssessed, id, &NotAssessed::resource);
    if (gap != review.notAssessed.end())
        sheet.note(Sheet::tr("Not assessed"), Tone::Caution).text(shown(describeGap(gap->gap)));
}

} // namespace rehearse
