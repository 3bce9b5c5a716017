#pragma once

#include "app/document/file_watch.h"
#include "app/document/navigation_history.h"
#include "app/document/player.h"
#include "app/window/desktop_wishes.h"
#include "app/window/menus.h"

#include <QMainWindow>
#include <algorithm>

class QSplitter;
class QStackedWidget;

namespace rehearse {

class Banner;
class SlideShow;
class StepLine;

/// Arranges the parts of the window around one Document.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Without a choice of colours, it has the last that was made in the menu, or the desktop's.
    explicit MainWindow(std::optional<bool> dark = {});
    ~MainWindow() override;

    Document& document() { return document_; }
    Player& player() { return player_; }
    /// Whether a file is being read, worked out, drawn or written.
    bool isBusy();

protected:
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeToolbar();
    QWidget* makeWayfinder();
    QWidget* makeEnvironmentChoice();
    QWidget* makeWorkPage();
    QWidget* makeStartPage();
    void connectParts();
    void focusFirstPart();
    void makeRoomForSource();
    void shareSideColumn();
    int usualSideWidth() const;
    void guessRoom();
    void enlargePanels(bool isOn);
    void present(bool isOn);
    void showTitle();
    void restoreArrangement();
    void showPage();

    DesktopWishes desktop_;
    Document document_;
    Player player_;
    FileWatch watch_{document_};
    NavigationHistory history_{document_};
    Actions actions_;
    Canvas* canvas_;
    StepLine* stepLine_ = nullptr;
    SideTabs* side_ = nullptr;
    PanelTabs* tabs_ = nullptr;
    QWidget* inspector_ = nullptr;
    SlideShow* slideShow_ = nullptr;
    SearchBox* search_ = nullptr;
    Banner* banner_;
    std::unique_ptr<FileCommands> files_;
    SaveCommands* saving_;
    QStackedWidget* pages_;
    QSplitter* columns_;
    QSplitter* rows_;
    /// The review above the inspector.
    QSplitter* sideColumn_;

    /// The widths of the columns from before the source took more. Empty unless it shows.
    QList<int> widthsBesideLists_;
    /// The heights of the rows from before the panels were enlarged.
    QList<int> heightsBesideCanvas_;
    Qt::WindowStates stateBeforePresenting_;
};

} // namespace rehearse
