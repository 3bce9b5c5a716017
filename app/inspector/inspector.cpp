#include "app/inspector/inspector.h"

#include "app/inspector/sheet.h"
#include "app/widgets/widgets.h"

#include <QScrollBar>

namespace rehearse {

Inspector::Inspector(Document& document)
    : document_(document), layout_(makeLayout<QVBoxLayout>(new QWidget, {14, 8, 12, 16}, 3)) {
    setObjectName("inspector");
    setAccessibleName(tr("Inspector"));
    setWidget(layout_->parentWidget());
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(240);
    connect(&document, &Document::presented, this, &Inspector::rebuild);
    connect(&document, &Document::appearanceChanged, this, [this] {
        if (awaitsRemedies_ && document_.scene().presentation->hasAlternatives)
            rebuild();
    });
    connect(&document, &Document::selectionChanged, this, [this] {
        rebuild();
        verticalScrollBar()->setValue(0);
    });
}

void Inspector::rebuild() {
    clearLayout(layout_);
    awaitsRemedies_ = false;
    if (!document_.isOpen())
        return;
    Sheet sheet(document_, *layout_);
    const Selection& selection = document_.scene().selection;
    const Findings& findings = document_.scene().review().findings;
    awaitsRemedies_ = !document_.scene().presentation->hasAlternatives &&
                      std::ranges::count(findings, selection.resource, &Finding::resource) > 0;
    if (selection.hasResource() && selection.waitsFor != noNode)
        writeEdge(sheet);
    else if (selection.hasResource())
        writeResource(sheet);
    else if (!selection.group.empty())
        writeGroup(sheet);
    else
        writeOverview(sheet);
    layout_->addStretch();
}

} // namespace rehearse
