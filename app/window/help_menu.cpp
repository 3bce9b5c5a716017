#include "app/window/help_menu.h"

#include "app/window/menu_kit.h"
#include "app/window/widgets.h"
#include "engine/graphviz/graphviz.h"

#include <QApplication>
#include <QDialog>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QTreeWidget>

namespace rehearse {
namespace {

struct Texts {
    Q_DECLARE_TR_FUNCTIONS(Menus)
};

void showKeys(QMainWindow& window) {
    auto* list = new QTreeWidget;
    list->setAccessibleName(Texts::tr("Keys"));
    list->setColumnCount(2);
    list->setHeaderHidden(true);
    list->setColumnWidth(0, 300);
    const auto addGroup = [&](const QString& title) {
        auto* group = new QTreeWidgetItem(list, {title});
        group->setFont(0, fontOf({13, {}, true}));
        return group;
    };
    QTreeWidgetItem* canvas = addGroup(Texts::tr("On the graph"));
    for (const QStringList& row : {QStringList{Texts::tr("Search"), Texts::tr("any letter")},
                                   {Texts::tr("Pan"), Texts::tr("Up, Down, Shift+Left, Shift+Right")},
                                   {Texts::tr("Unfold"), Texts::tr("Enter")},
                                   {Texts::tr("The selection's menu"), Texts::tr("Menu, Shift+F10")},
                                   {Texts::tr("Clear the selection, then the focus"), Texts::tr("Esc")}})
        canvas->addChild(new QTreeWidgetItem(row));
    addGroup(Texts::tr("On the timeline"))->addChild(new QTreeWidgetItem({Texts::tr("Zoom"), "+, −"}));
    addGroup(Texts::tr("In the source"))
        ->addChild(new QTreeWidgetItem({Texts::tr("Complete"), Texts::tr("Ctrl+Space")}));
    for (const QAction* menu : window.menuBar()->actions()) {
        QTreeWidgetItem* group = addGroup(menu->text().remove('&'));
        for (const QAction* action : menu->menu()->actions())
            if (!action->shortcut().isEmpty())
                group->addChild(new QTreeWidgetItem(
                    {action->text().remove('&'), action->shortcut().toString(QKeySequence::NativeText)}));
    }
    list->expandAll();
    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Texts::tr("Keys"));
    auto* column = makeLayout<QVBoxLayout>(dialog, {12, 12, 12, 12}, 8);
    column->addWidget(list);
    column->addWidget(makeButton(Texts::tr("Close"), "", [dialog] { dialog->close(); }), 0, Qt::AlignRight);
    dialog->resize(600, std::min(760, window.height() - 60));
    dialog->show();
}

void showAbout(QMainWindow& window) {
    auto* box =
        new QMessageBox(QMessageBox::NoIcon, Texts::tr("About Rehearse"),
                        Texts::tr("Rehearse %1").arg(QApplication::applicationVersion()), QMessageBox::Close, &window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setIconPixmap(QApplication::windowIcon().pixmap(64));
    box->setInformativeText(
        Texts::tr("Watch an infrastructure change before you run it. It is a simulation: nothing here touches real "
                  "infrastructure or the network.\n\nDrawn with Qt %1 (LGPL 3) and laid out by Graphviz %2 (EPL). It "
                  "uses simdjson (Apache 2.0), {fmt} (MIT), CLI11 (BSD 3-clause) and zlib (zlib licence) too.")
            .arg(qVersion(), shown(graphvizVersion())));
    box->open();
}

} // namespace

void addHelpMenu(const WindowParts& parts) {
    QMainWindow& window = parts.window;
    MenuKit kit(parts.document, window.menuBar()->addMenu(Texts::tr("&Help")));
    kit.add(Texts::tr("&Keys"), Qt::Key_F1, nullptr, [&] { showKeys(window); });
    kit.add(Texts::tr("&About Rehearse"), {}, nullptr, [&] { showAbout(window); });
}

} // namespace rehearse
