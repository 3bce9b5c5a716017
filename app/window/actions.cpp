#include "app/window/actions.h"

#include "app/canvas/canvas.h"
#include "app/document/examples.h"
#include "app/document/recent_files.h"
#include "app/outline/outline.h"
#include "app/panels/panel_tabs.h"
#include "app/source/source_panel.h"
#include "app/window/file_commands.h"
#include "app/window/look.h"
#include "app/window/resource_menu.h"
#include "app/window/run_dialog.h"
#include "app/window/save_commands.h"
#include "engine/rehearsal/what_ifs.h"

#include <QApplication>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>

namespace rehearse {
namespace {

using Test = std::function<bool()>;

class MenuBuilder {
    Q_DECLARE_TR_FUNCTIONS(Menus)

public:
    explicit MenuBuilder(const WindowParts& parts)
        : parts_(parts), document_(parts.document),
          isOpen_([&document = parts.document] { return document.isOpen(); }) {}

    Actions build() {
        addFileMenu();
        addEditMenu();
        addViewMenu();
        addApplyMenu();
        addHelpMenu();
        return actions_;
    }

private:
    void whenPresented(QAction* action, const std::function<void()>& update) {
        QObject::connect(&document_, &Document::presented, action, update);
        update();
    }

    QAction* add(const QString& text, const QKeySequence& shortcut, const Test& enabled,
                 const std::function<void()>& act) {
        QAction* action = menu_->addAction(text);
        action->setShortcut(shortcut);
        action->setToolTip(
            action->iconText() +
            (shortcut.isEmpty() ? "" : QString(" (%1)").arg(shortcut.toString(QKeySequence::NativeText))));
        QObject::connect(action, &QAction::triggered, action, act);
        if (enabled)
            whenPresented(action, [action, enabled] { action->setEnabled(enabled()); });
        return action;
    }

    QAction* addSwitch(const QString& text, const QKeySequence& shortcut, const Test& enabled, const Test& isOn,
                       const std::function<void(bool)>& set) {
        QAction* action = add(text, shortcut, enabled, [isOn, set] { set(!isOn()); });
        action->setCheckable(true);
        whenPresented(action, [action, isOn] { action->setChecked(isOn()); });
        return action;
    }

    /// A submenu that is filled each time it opens.
    void addList(const QString& title, const std::function<std::vector<Example>()>& list) {
        QMenu* menu = menu_->addMenu(title);
        QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, list, &document = document_] {
            menu->clear();
            for (const Example& entry : list())
                menu->addAction(shown(entry.title).replace("&", "&&"), &document,
                                [&document, entry] { document.open(entry.request, entry.options); });
            if (menu->isEmpty())
                menu->addAction(tr("None yet"))->setEnabled(false);
        });
    }

    void startMenu(const QString& title) { menu_ = parts_.window.menuBar()->addMenu(title); }

    Test isRecord() const {
        return [&document = document_] {
            return document.isOpen() && document.scene().rehearsal().model().traits.isRecord;
        };
    }

    void addReadingSwitch(const QString& text, const Test& enabled, bool Request::*flag) {
        addSwitch(
            text, {}, enabled, [&document = document_, flag] { return document.request().*flag; },
            [&files = parts_.files, flag](bool on) { files.amend([&](Request& request) { request.*flag = on; }); });
    }

    static Subject subjectOf(const PanelTabs& tabs) {
        return tabs.currentIndex() == PanelTabs::Scenarios ? Subject::Capacity : Subject::Graph;
    }

    void addFileMenu() {
        FileCommands& files = parts_.files;
        Document& document = document_;
        startMenu(tr("&File"));
        actions_.open = add(tr("&Open…"), QKeySequence::Open, nullptr, [&] { files.open(); });
        add(tr("Open &Folder…"), tr("Ctrl+Shift+O"), nullptr, [&] { files.openFolder(); });
        addList(tr("Open &Recent"), [] {
            std::vector<Example> entries;
            for (const Request& request : recentRequests())
                entries.push_back({.title = nameOf(request).toStdString(), .request = request});
            return entries;
        });
        addList(tr("Open E&xample"), bundledExamples);
        add(tr("Re&load"), QKeySequence::Refresh, isOpen_, [&] {
            document.drafts().catchUpWithDisk();
            document.reopen(document.request());
        });
        add(tr("Sa&ve"), QKeySequence::Save, isOpen_, [&saving = parts_.saving] { saving.saveAll(); });
        add(tr("Save As…"), tr("Ctrl+Shift+S"), isRecord(), [&saving = parts_.saving, &tabs = parts_.tabs] {
            tabs.setCurrentIndex(PanelTabs::Source);
            saving.saveAs(tabs.source().currentPath());
        });
        menu_->addSeparator();
        actions_.compareWith = add(tr("&Compare with…"), tr("Ctrl+D"), isRecord(),
                                   [&] { files.addCompanion(tr("Choose the Version That Runs Now"), &Request::from); });
        actions_.swapSides = add(
            tr("S&wap Old and New"), {},
            [&] { return !document.request().from.empty() && document.request().inputs.size() == 1; },
            [&] { files.swapSides(); });
        actions_.stopComparing = add(
            tr("&Stop Comparing"), {}, [&] { return !document.request().from.empty(); },
            [&] { files.amend([](Request& request) { request.from.clear(); }); });
        add(tr("&Add Overlay…"), {}, isOpen_, [&] { files.addOverlay(); });
        add(
            tr("Re&move Overlays"), {}, [&] { return !document.request().with.empty(); },
            [&] { files.amend([](Request& request) { request.with.clear(); }); });
        menu_->addSeparator();
        addTerraformEntries();
        menu_->addSeparator();
        actions_.exportPicture = add(tr("&Export…"), tr("Ctrl+E"), isOpen_,
                                     [&files, &tabs = parts_.tabs] { files.exportPicture(subjectOf(tabs)); });
        menu_->addSeparator();
        add(tr("Close"), tr("Ctrl+W"), isOpen_, [&] { document.close(); });
        add(tr("&Quit"), tr("Ctrl+Q"), nullptr, [&window = parts_.window] { window.close(); });
    }

    void addTerraformEntries() {
        FileCommands& files = parts_.files;
        Document& document = document_;
        const Test isPlan = [&] { return document.isOpen() && document.scene().rehearsal().model().given; };
        const auto addFor = [&](const QString& text, const Test& enabled, const QString& title,
                                std::string Request::*place) {
            return add(text, {}, enabled, [&files, title, place] { files.addCompanion(title, place); });
        };
        actions_.addSource =
            addFor(tr("Add the Source Fol&der…"), isPlan, tr("Choose the Folder That Was Planned"), &Request::source);
        actions_.addGraph =
            addFor(tr("Add the &Graph…"), isPlan, tr("Choose the Output of `terraform graph`"), &Request::graph);
        addFor(tr("Add the S&tate…"), isPlan, tr("Choose the State from Before the Apply"), &Request::from);
        addFor(
            tr("Re&play a Log…"),
            [&] { return document.isOpen() && document.scene().rehearsal().model().traits.hasDataSources; },
            tr("Choose the Log of This Apply"), &Request::log);
        addFor(tr("Lear&n Durations from a Log…"), isOpen_, tr("Choose the Log of an Earlier Apply"),
               &Request::timings);
        add(
            tr("Put the Logs Awa&y"), {},
            [&] { return !(document.request().log + document.request().timings).empty(); },
            [&] { files.amend([](Request& request) { request.log = request.timings = {}; }); });
    }

    void addEditMenu() {
        FileCommands& files = parts_.files;
        Document& document = document_;
        const Test asks = [&] { return document.isOpen() && asksWhatIf(document.options()); };
        startMenu(tr("&Edit"));
        actions_.undo = document.undoStack().createUndoAction(menu_, tr("&Undo"));
        QAction* redo = document.undoStack().createRedoAction(menu_, tr("&Redo"));
        actions_.undo->setShortcut(QKeySequence::Undo);
        redo->setShortcuts({tr("Ctrl+Shift+Z"), tr("Ctrl+Y")});
        menu_->addActions({actions_.undo, redo});
        menu_->addSeparator();
        add(tr("&Find a Resource"), QKeySequence::Find, isOpen_,
            [&outline = parts_.outline] { outline.focusSearch(); });
        add(tr("Copy &Picture"), tr("Ctrl+Shift+C"), isOpen_,
            [&files, &tabs = parts_.tabs] { files.copyPicture(subjectOf(tabs)); });
        actions_.copyCommand = add(
            tr("Copy as &Command"), {}, [&] { return document.isOpen() && document.pastRuns().empty(); },
            [&] { files.copyCommand(); });
        menu_->addSeparator();
        bindResourceMenu(document, menu_->addMenu(tr("&What If")));
        actions_.saveOverlay = add(tr("&Save What-Ifs as Overlay…"), {}, asks, [&] { files.saveOverlay(); });
        add(tr("C&lear What-Ifs"), {}, asks, [&] {
            document.changeOptions(tr("Clear What-Ifs"),
                                   [](ApplyOptions& options) { options = withoutWhatIfs(options); });
        });
    }

    void addViewMenu() {
        Canvas& canvas = parts_.canvas;
        Document& document = document_;
        startMenu(tr("&View"));
        actions_.showOperations = addSwitch(
            tr("&Operations"), tr("Ctrl+P"), [&player = parts_.player] { return player.canPlay(); },
            [&] { return document.viewOptions().operations; },
            [&](bool on) { document.setViewOptions({.operations = on}); });
        actions_.showOperations->setToolTip(
            tr("Show each operation instead of each resource, so that destroys too read left to right (Ctrl+P)"));
        addSwitch(
            tr("Show &Values"), {},
            [&] { return document.isOpen() && document.scene().rehearsal().model().traits.hidesValues; },
            [&] { return document.isOpen() && document.showsValues(); }, [&](bool on) { document.setShowValues(on); });
        menu_->addSeparator();
        actions_.zoomIn = add(tr("Zoom &In"), QKeySequence::ZoomIn, isOpen_, [&] { canvas.zoom(1.3); });
        actions_.zoomOut = add(tr("Zoom O&ut"), QKeySequence::ZoomOut, isOpen_, [&] { canvas.zoom(1 / 1.3); });
        actions_.fit = add(tr("&Fit"), tr("Ctrl+0"), isOpen_, [&] { canvas.fit(); });
        actions_.zoomIn->setShortcuts({QKeySequence::ZoomIn, tr("Ctrl+=")});
        actions_.zoomIn->setIconText("+");
        actions_.zoomOut->setIconText("−");
        menu_->addSeparator();
        for (int index = 0; index < parts_.tabs.count(); ++index)
            add(parts_.tabs.tabText(index), tr("Ctrl+%1").arg(index + 1), isOpen_, [&tabs = parts_.tabs, index] {
                if (tabs.isTabVisible(index))
                    tabs.setCurrentIndex(index);
                tabs.currentWidget()->setFocus();
            });
        menu_->addSeparator();
        addSwitch(
            tr("&Dark Colours"), {}, nullptr, [&] { return document.scene().theme->isDark; },
            [&](bool dark) { document.setTheme(adoptLook(dark)); });
    }

    void addApplyMenu() {
        Player& player = parts_.player;
        Document& document = document_;
        const Test canPlay = [&] { return player.canPlay(); };
        startMenu(tr("&Apply"));
        actions_.play = add(tr("&Play or Pause"), Qt::Key_Space, canPlay,
                            [&] { player.isPlaying() ? player.pause() : player.play(); });
        actions_.nextRound = add(tr("&Next Round"), Qt::Key_Right, canPlay, [&] { player.nextRound(); });
        actions_.previousRound = add(tr("Pre&vious Round"), Qt::Key_Left, canPlay, [&] { player.previousRound(); });
        actions_.toStart = add(tr("To the &Start"), Qt::Key_Home, canPlay, [&] { player.toStart(); });
        actions_.toEnd = add(tr("To the &End"), Qt::Key_End, canPlay, [&] { player.toEnd(); });
        menu_->addSeparator();
        const Test hasRun = [&] { return document.canRunAgain(); };
        actions_.runAgain = add(tr("Run &Again"), tr("Ctrl+R"), hasRun, [&] { document.runAgain(); });
        actions_.runAgain->setToolTip(tr("Apply again from where this run leaves the world (Ctrl+R)"));
        add(tr("Save the State It &Leaves…"), {}, hasRun, [&files = parts_.files] { files.saveState(); });
        addSwitch(
            tr("&Batch Notifications"), {}, isOpen_, [&] { return document.options().plan.batched; },
            [&](bool on) {
                document.changeOptions(tr("Batch Notifications"),
                                       [&](ApplyOptions& options) { options.plan.batched = on; });
            });
        menu_->addSeparator();
        addReadingSwitch(
            tr("Start &in Sync"),
            [&] {
                return document.isOpen() && document.request().from.empty() &&
                       !document.scene().rehearsal().model().traits.hasDataSources;
            },
            &Request::inSync);
        addReadingSwitch(tr("&Destroy Everything"), isOpen_, &Request::destroy);
        addReadingSwitch(tr("Ignore &Types"), isRecord(), &Request::untyped);
        addReadingSwitch(tr("&Merge Duplicates"), isRecord(), &Request::mergeDuplicates);
        add(tr("&Run Settings…"), {}, isOpen_,
            [&document, &window = parts_.window] { askForRunSettings(document, &window); });
    }

    void addHelpMenu() {
        startMenu(tr("&Help"));
        add(tr("&About Rehearse"), {}, nullptr, [&window = parts_.window] {
            QMessageBox::about(&window, tr("About Rehearse"),
                               tr("Rehearse %1\n\nWatch an infrastructure change before you run it. Nothing here "
                                  "touches real infrastructure.\n\nLaid out by Graphviz, drawn with Qt %2.")
                                   .arg(QApplication::applicationVersion(), qVersion()));
        });
    }

    const WindowParts& parts_;
    Document& document_;
    Test isOpen_;
    QMenu* menu_ = nullptr;
    Actions actions_;
};

} // namespace

Actions buildMenus(const WindowParts& parts) {
    return MenuBuilder(parts).build();
}

} // namespace rehearse
