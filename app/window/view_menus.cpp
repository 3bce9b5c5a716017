#include "app/window/view_menus.h"

#include "app/canvas/canvas.h"
#include "app/document/exploring.h"
#include "app/document/trail.h"
#include "app/outline/outline.h"
#include "app/panels/panel_tabs.h"
#include "app/window/look.h"
#include "app/window/menu_kit.h"
#include "app/window/search_box.h"

#include <QMainWindow>
#include <QMenuBar>

namespace rehearse {
namespace {

QString tr(const char* text) {
    return QCoreApplication::translate("Menus", text);
}

void addFolding(MenuKit& kit, Document& document) {
    kit.add(
        tr("&Unfold"), tr("Ctrl+]"), [&] { return !groupToUnfold(document.scene()).empty(); },
        [&] { setGroupOpen(document, groupToUnfold(document.scene()), true); });
    kit.add(
        tr("Fo&ld"), tr("Ctrl+["), [&] { return !groupToFold(document.scene()).empty(); },
        [&] { setGroupOpen(document, groupToFold(document.scene()), false); });
    for (const auto& [text, folding] : {std::pair(tr("Unfold &All"), Folding::None),
                                        {tr("Fold All"), Folding::All},
                                        {tr("Fold to What Can Be &Read"), Folding::Auto}})
        kit.add(text, {}, kit.isOpen(), [&document, chosen = folding] {
            changeView(document, [&](ViewOptions& options) {
                options.folding = chosen;
                options.isOpen.clear();
            });
        });
    kit.add(tr("Lay Out Afres&h"), {}, kit.isOpen(), [&] { document.layOutAfresh(); });
}

} // namespace

void addViewMenu(const WindowParts& parts, Actions& actions) {
    Canvas& canvas = parts.canvas;
    Document& document = parts.document;
    MenuKit kit(document, parts.window.menuBar()->addMenu(tr("&View")));
    const auto addOption = [&](const QString& text, const QKeySequence& shortcut, const MenuKit::Test& enabled,
                               bool ViewOptions::*flag) {
        return kit.addSwitch(
            text, shortcut, enabled, [&document, flag] { return document.viewOptions().*flag; },
            [&document, flag](bool on) { changeView(document, [&](ViewOptions& options) { options.*flag = on; }); });
    };
    actions.showOperations = addOption(
        tr("&Operations"), tr("Ctrl+P"), [&player = parts.player] { return player.canPlay(); },
        &ViewOptions::operations);
    actions.showOperations->setToolTip(
        tr("Show each operation instead of each resource, so that destroys too read left to right (Ctrl+P)"));
    actions.changesOnly = addOption(tr("Only What &Changes"), tr("Ctrl+H"), kit.isOpen(), &ViewOptions::changesOnly);
    addOption(tr("Only Direct &Edges"), {}, kit.isOpen(), &ViewOptions::directEdgesOnly);
    kit.addSwitch(
        tr("Show &Values"), {},
        [&] { return document.isOpen() && document.scene().rehearsal().model().traits.hidesValues; },
        [&] { return document.isOpen() && document.showsValues(); }, [&](bool on) { document.setShowValues(on); });
    kit.addSeparator();
    addFolding(kit, document);
    kit.addSeparator();
    actions.zoomIn = kit.add(tr("Zoom &In"), QKeySequence::ZoomIn, kit.isOpen(), [&] { canvas.zoom(1.3); });
    actions.zoomOut = kit.add(tr("&Zoom Out"), QKeySequence::ZoomOut, kit.isOpen(), [&] { canvas.zoom(1 / 1.3); });
    actions.fit = kit.add(tr("&Fit"), tr("Ctrl+0"), kit.isOpen(), [&] { canvas.fit(); });
    actions.zoomIn->setShortcuts({QKeySequence::ZoomIn, tr("Ctrl+=")});
    actions.zoomIn->setIconText("+");
    actions.zoomOut->setIconText("−");
    kit.addSeparator();
    kit.addSwitch(
        tr("&Dark Colours"), {}, nullptr, [&] { return document.scene().theme->isDark; },
        [&](bool dark) { document.setTheme(adoptLook(dark)); });
}

void addGoMenu(const WindowParts& parts, Actions& actions) {
    Document& document = parts.document;
    Trail& trail = parts.trail;
    MenuKit kit(document, parts.window.menuBar()->addMenu(tr("&Go")));
    actions.search = kit.add(tr("&Search…"), tr("Ctrl+K"), nullptr, [&search = parts.search] { search.open(); });
    kit.add(tr("Filter the &Outline"), QKeySequence::Find, kit.isOpen(),
            [&outline = parts.outline] { outline.focusSearch(); });
    actions.back = kit.add(tr("&Back"), tr("Alt+Left"), nullptr, [&] { trail.goBack(); });
    actions.forward = kit.add(tr("For&ward"), tr("Alt+Right"), nullptr, [&] { trail.goForward(); });
    const auto followTrail = [&trail, back = actions.back, forward = actions.forward] {
        back->setEnabled(trail.canGoBack());
        forward->setEnabled(trail.canGoForward());
    };
    QObject::connect(&trail, &Trail::changed, actions.back, followTrail);
    followTrail();
    kit.addSeparator();
    kit.add(
        tr("&Focus on the Selection"), tr("Ctrl+L"), [&] { return document.scene().selection != Selection(); },
        [&] { focusOnSelection(document, Focus::Side::Both); });
    kit.add(
        tr("Show &Everything"), tr("Ctrl+Shift+L"),
        [&] { return document.isOpen() && document.scene().view().filteredEdges; }, [&] { showEverything(document); });
    kit.addSeparator();
    for (const auto& [text, keys, step] : {std::tuple(tr("To What It Waits For"), tr("Ctrl+Left"), Walk::Step::ToNeed),
                                           {tr("To What Waits for It"), tr("Ctrl+Right"), Walk::Step::ToDependent},
                                           {tr("To the One Above"), tr("Ctrl+Up"), Walk::Step::Up},
                                           {tr("To the One Below"), tr("Ctrl+Down"), Walk::Step::Down}})
        kit.add(text, keys, kit.isOpen(), [&canvas = parts.canvas, chosen = step] { canvas.walk(chosen); });
    kit.addSeparator();
    for (int index = 0; index < parts.tabs.count(); ++index)
        kit.add(parts.tabs.tabText(index), tr("Ctrl+%1").arg(index + 1), kit.isOpen(), [&tabs = parts.tabs, index] {
            if (tabs.isTabVisible(index))
                tabs.setCurrentIndex(index);
            tabs.currentWidget()->setFocus();
        });
}

} // namespace rehearse
