#include "app/inspector/sheet.h"

#include "app/commands/unlink.h"
#include "app/widgets/widgets.h"
#include "engine/report/edge_wording.h"

#include <QPushButton>

namespace rehearse {

void writeEdge(Sheet& sheet) {
    const Rehearsal& rehearsal = sheet.rehearsal;
    const Selection& from = sheet.scene.selection;
    const ViewNode& to = sheet.scene.view().nodes[from.waitsFor];
    sheet.text(Sheet::tr("Why this edge exists"), "title");
    sheet.link(shown(nameOf(rehearsal, {from.resource, from.operation})), {from.resource, from.operation});
    sheet.text(Sheet::tr("waits for"), "muted");
    sheet.link(shown(nameOf(rehearsal, to)), {to.resource, to.operation});

    const View& view = sheet.scene.view();
    if (isUnstated(view, from.resource, to.resource))
        return writeRequirements(sheet, from.resource, to.resource);
    const EdgeAccount account = accountForEdge(rehearsal, view, {from.resource, from.operation}, to);
    sheet.text(shown(account.turned), "small");
    for (const EdgeAccount::Part& part : account.parts) {
        Sheet note = sheet.note(shown(part.title), Tone::Neutral);
        note.text(shown(part.sentence));
        for (const Origin& step : part.steps)
            note.origin(step, true);
    }
    if (canRemoveSelectedLink(sheet.document)) {
        sheet.gap();
        sheet.add(makeButton(Sheet::tr("Remove the link"), "",
                             [&document = sheet.document] { removeSelectedLink(document); }));
    }
}

} // namespace rehearse
