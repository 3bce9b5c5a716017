#include "app/window/view_menus.h"

#include "app/canvas/canvas.h"
#include "app/commands/menu_kit.h"
#include "app/document/exploring.h"
#include "app/document/navigation_history.h"
#include "app/window/desktop_wishes.h"
#include "app/window/panel_tabs.h"
#include "app/window/search_box.h"
#include "app/window/side_tabs.h"

#include "app/window/slide_show.h"
#include <QActionGroup>
#include <QMainWindow>
#include <QMenuBar>

namespace rehearse {
namespace {

struct Texts {
    Q_DECLARE_TR_FUNCTIONS(Menus)
};

void addFolding(MenuKit& kit, Document& document) {
    kit.add(
        Texts::tr("&Unfold"), Texts::tr("Ctrl+]"), [&] { return !document.scene().foldTargets.toUnfold.empty(); },
        [&] { setGroupOpen(document, document.scene().foldTargets.toUnfold, true); });
    kit.add(
        Texts::tr("Fo&ld"), Texts::tr("Ctrl+["), [&] { return !document.scene().foldTargets.toFold.empty(); },
        [&] { setGroupOpen(document, document.scene().foldTargets.toFold, false); });
    for (const auto& [text, folding] : {std::pair(Texts::tr("Unfold &All"), Folding::None),
                                        {Texts::tr("Fold All"), Folding::All},
                                        {Texts::tr("Fold to What Can Be &Read"), Folding::Auto}})
        kit.add(text, {}, kit.isOpen(), [&document, chosen = folding] {
            changeView(document, [&](ViewOptions& options) {
                options.folding = chosen;
                options.isOpen.clear();
            });
        });
    kit.add(Texts::tr("Lay Out Afres&h"), {}, kit.isOpen(), [&] { document.layOutAfresh(); });
}

} // namespace

void addViewMenu(const WindowParts& parts, Actions& actions) {
    Canvas& canvas = parts.canvas;
    Document& document = parts.document;
    MenuKit kit(document, parts.window.menuBar()->addMenu(Texts::tr("&View")));
    const auto addOption = [&](const QString& text, const QKeySequence& shortcut, const MenuKit::Test& enabled,
                               bool ViewOptions::*flag) {
        return kit.addSwitch(
            text, shortcut, enabled, [&document, flag] { return document.viewOptions().*flag; },
            [&document, flag](bool on) { changeView(document, [&](ViewOptions& options) { options.*flag = on; }); });
    };
    actions.showOperations = addOption(
        Texts::tr("&Operations"), Texts::tr("Ctrl+P"), [&player = parts.player] { return player.canPlay(); },
        &ViewOptions::operations);
    actions.showOperations->setToolTip(
        Texts::tr("Show each operation instead of each resource, so that destroys too read left to right (Ctrl+P)"));
    actions.changesOnly =
        addOption(Texts::tr("The &Change"), Texts::tr("Ctrl+H"), kit.isOpen(), &ViewOptions::changesOnly);
    addOption(Texts::tr("Only Direct &Edges"), {}, kit.isOpen(), &ViewOptions::directEdgesOnly);
    kit.addSwitch(
        Texts::tr("Show &Values"), {},
        [&] { return document.isOpen() && document.scene().rehearsal().model().traits.hidesValues; },
        [&] { return document.isOpen() && document.showsValues(); }, [&](bool on) { document.setShowValues(on); });
    kit.addSeparator();
    addFolding(kit, document);
    kit.addSeparator();
    actions.zoomIn = kit.add(Texts::tr("Zoom &In"), QKeySequence::ZoomIn, kit.isOpen(), [&] { canvas.zoom(1.3); });
    actions.zoomOut =
        kit.add(Texts::tr("&Zoom Out"), QKeySequence::ZoomOut, kit.isOpen(), [&] { canvas.zoom(1 / 1.3); });
    actions.fit = kit.add(Texts::tr("&Fit"), Texts::tr("Ctrl+0"), kit.isOpen(), [&] { canvas.fit(); });
    actions.zoomIn->setShortcuts({QKeySequence::ZoomIn, Texts::tr("Ctrl+=")});
    actions.zoomIn->setIconText("+");
    actions.zoomOut->setIconText("−");
    kit.addSeparator();
    actions.present = kit.add(
        Texts::tr("Pre&sent"), Qt::Key_F11, [&] { return SlideShow::canShow(document); }, parts.present);
    actions.enlargePanels =
        kit.add(Texts::tr("E&nlarge the Panels Below"), Texts::tr("Ctrl+Shift+J"), kit.isOpen(), [] {});
    actions.enlargePanels->setCheckable(true);
    actions.enlargePanels->setIconText(Texts::tr("Enlarge"));
    QObject::connect(actions.enlargePanels, &QAction::toggled, &parts.window, parts.enlargePanels);
    kit.add(Texts::tr("Hide or Show the &Panels Below"), Texts::tr("Ctrl+J"), kit.isOpen(),
            [&tabs = parts.tabs, enlarge = actions.enlargePanels] {
                if (enlarge->isChecked())
                    enlarge->trigger();
                tabs.setVisible(tabs.isHidden());
            });
    kit.addSeparator();
    auto* colours = new QActionGroup(kit.menu());
    for (const auto& [text, dark] : {std::pair(Texts::tr("Colours of &the Desktop"), std::optional<bool>()),
                                     {Texts::tr("Li&ght Colours"), false},
                                     {Texts::tr("&Dark Colours"), true}})
        colours->addAction(kit.addSwitch(
            text, {}, nullptr, [&desktop = parts.colours, choice = dark] { return desktop.choice() == choice; },
            [&desktop = parts.colours, choice = dark](bool) { desktop.choose(choice); }));
}

void addGoMenu(const WindowParts& parts, Actions& actions) {
    Document& document = parts.document;
    NavigationHistory& history = parts.history;
    MenuKit kit(document, parts.window.menuBar()->addMenu(Texts::tr("&Go")));
    actions.search =
        kit.add(Texts::tr("&Search…"), Texts::tr("Ctrl+K"), nullptr, [&search = parts.search] { search.open(); });
    kit.add(Texts::tr("Filter the &Outline"), QKeySequence::Find, kit.isOpen(),
            [&side = parts.side] { side.filterOutline(); });
    kit.add(Texts::tr("To the Worst Fin&ding"), Texts::tr("F8"), kit.isOpen(),
            [&side = parts.side] { side.showWorstFinding(); });
    kit.add(Texts::tr("To the Safe Wa&y"), Texts::tr("F9"), kit.isOpen(), [&side = parts.side] { side.showSafeWay(); });
    actions.back = kit.add(Texts::tr("&Back"), Texts::tr("Alt+Left"), nullptr, [&] { history.goBack(); });
    actions.forward = kit.add(Texts::tr("For&ward"), Texts::tr("Alt+Right"), nullptr, [&] { history.goForward(); });
    const auto followHistory = [&history, back = actions.back, forward = actions.forward] {
        back->setEnabled(history.canGoBack());
        forward->setEnabled(history.canGoForward());
    };
    QObject::connect(&history, &NavigationHistory::changed, actions.back, followHistory);
    followHistory();
    kit.addSeparator();
    kit.add(
        Texts::tr("&Focus on the Selection"), Texts::tr("Ctrl+L"),
        [&] { return !document.scene().selection.isEmpty(); }, [&] { focusOnSelection(document, Focus::Side::Both); });
    kit.add(
        Texts::tr("Show &Everything"), Texts::tr("Ctrl+Shift+L"),
        [&] { return document.isOpen() && document.scene().view().filteredEdges; }, [&] { showEverything(document); });
    kit.addSeparator();
    for (const auto& [text, keys, step] :
         {std::tuple(Texts::tr("To What It Waits For"), Texts::tr("Ctrl+Left"), Walk::Step::ToNeed),
          {Texts::tr("To What Waits for It"), Texts::tr("Ctrl+Right"), Walk::Step::ToDependent},
          {Texts::tr("To the One Above"), Texts::tr("Ctrl+Up"), Walk::Step::Up},
          {Texts::tr("To the One Below"), Texts::tr("Ctrl+Down"), Walk::Step::Down}})
        kit.add(text, keys, kit.isOpen(), [&canvas = parts.canvas, chosen = step] { canvas.walk(chosen); });
    kit.addSeparator();
    const auto addPanel = [&](int index, int key) {
        kit.add(parts.tabs.tabText(index), Texts::tr("Ctrl+%1").arg(key), kit.isOpen(), [&tabs = parts.tabs, index] {
            if (tabs.isTabVisible(index))
                tabs.setCurrentIndex(index);
            tabs.show();
            tabs.currentWidget()->setFocus();
        });
    };
    addPanel(PanelTabs::Timeline, 1);
    addPanel(PanelTabs::Scenarios, 2);
    addPanel(PanelTabs::Plan, 3);
    addPanel(PanelTabs::Problems, 4);
    kit.add(Texts::tr("Source"), Texts::tr("Ctrl+5"), kit.isOpen(), [&side = parts.side] { side.showSource(); });
    addPanel(PanelTabs::Ranking, 6);
    addPanel(PanelTabs::Script, 7);
    addPanel(PanelTabs::Variables, 8);
}

} // namespace rehearse
