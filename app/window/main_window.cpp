#include "app/window/main_window.h"

#include "app/canvas/canvas_controls.h"
#include "app/canvas/view_bar.h"
#include "app/commands/banner.h"
#include "app/commands/file_commands.h"
#include "app/commands/open_example.h"
#include "app/commands/save_commands.h"
#include "app/inspector/inspector.h"
#include "app/outline/outline.h"
#include "app/source/source_panel.h"
#include "app/widgets/widgets.h"
#include "app/window/headline_bar.h"
#include "app/window/look.h"
#include "app/window/panel_tabs.h"
#include "app/window/search_box.h"
#include "app/window/side_tabs.h"
#include "app/window/start_page.h"
#include "app/window/transport.h"

#include "app/commands/resource_menu.h"
#include "app/document/exploring.h"
#include "app/paint/first_sight.h"
#include "app/panels/problems_panel.h"
#include "app/window/focus_ring.h"
#include "app/window/slide_show.h"
#include "app/window/step_line.h"
#include <QCloseEvent>
#include <QKeyEvent>
#include <QMenu>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>

namespace rehearse {
namespace {

constexpr int heightAboveTheParts = 114;
constexpr int stepLineHeight = 25;
/// For the tabs and five rows of the timeline.
constexpr int usualPanelsHeight = 220;

enum WindowPage { Waiting, Start, Work, Presenting };

QSplitter* makeSplitter(Qt::Orientation orientation) {
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    return splitter;
}

} // namespace

MainWindow::MainWindow(std::optional<bool> dark)
    : desktop_(dark), document_(prepareLook(desktop_.isDark())), player_(document_), canvas_(new Canvas(document_)),
      banner_(new Banner), files_(std::make_unique<FileCommands>(document_, *banner_, *this)),
      saving_(new SaveCommands(document_, *banner_, *this)), pages_(new QStackedWidget),
      columns_(makeSplitter(Qt::Horizontal)), rows_(makeSplitter(Qt::Vertical)),
      sideColumn_(makeSplitter(Qt::Vertical)) {
    search_ = new SearchBox(document_, *this);
    side_ = new SideTabs(document_, actions_);
    tabs_ = new PanelTabs(document_, player_);
    slideShow_ = new SlideShow(document_, player_);
    actions_ = buildMenus({*this, document_, player_, *files_, *saving_, *canvas_, *side_, *tabs_, *search_, history_,
                           desktop_, [this] { present(true); }, [this](bool isOn) { enlargePanels(isOn); }});
    menuBar()->setCornerWidget(makeWayfinder());

    pages_->addWidget(new QWidget);
    pages_->addWidget(makeStartPage());
    pages_->addWidget(makeWorkPage());
    pages_->addWidget(slideShow_);

    auto* all = makeLayout<QGridLayout>(new QWidget, {}, 0);
    all->addWidget(banner_, 0, 0);
    all->addWidget(pages_, 1, 0);
    all->setRowStretch(1, 1);
    connect(banner_, &Banner::appearing, this, [this, all](bool isPassing) {
        all->removeWidget(banner_);
        if (isPassing)
            all->addWidget(banner_, 1, 0, Qt::AlignBottom);
        else
            all->addWidget(banner_, 0, 0);
    });
    setCentralWidget(all->parentWidget());
    setAcceptDrops(true);

    adoptLook(*this, desktop_.isDark());
    saving_->setParent(this);
    new FocusRing(document_, *this);
    connectParts();
    restoreArrangement();
    // A file named at launch is being read by then, and the start page would only flash by.
    const auto showUnlessReading = [this] {
        if (!document_.jobs().isBusy())
            showPage();
    };
    QMetaObject::invokeMethod(this, showUnlessReading, Qt::QueuedConnection);
}

MainWindow::~MainWindow() {
    // The widgets refer to the document, and would otherwise outlive it.
    files_.reset();
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* MainWindow::makeStartPage() {
    auto* start = new StartPage;
    connect(start, &StartPage::openAsked, actions_.open, &QAction::trigger);
    connect(start, &StartPage::newAsked, actions_.openNew, &QAction::trigger);
    connect(start, &StartPage::draftChosen, saving_, &SaveCommands::recover);
    connect(start, &StartPage::chosen, this, [this](const Request& request) { document_.open(request); });
    connect(start, &StartPage::exampleChosen, this,
            [this](const Example& example) { openExample(document_, example); });
    return start;
}

QWidget* MainWindow::makeWorkPage() {
    addCanvasControls(*canvas_, document_, actions_);
    tabs_->addEnlarging(actions_.enlargePanels);
    inspector_ = new Inspector(document_);

    auto* middle = makeLayout<QVBoxLayout>(new QWidget, {}, 0);
    middle->addWidget(new ViewBar(document_, actions_));
    middle->addWidget(canvas_, 1);
    sideColumn_->addWidget(side_);
    sideColumn_->addWidget(inspector_);
    sideColumn_->setStretchFactor(1, 1);

    auto* above = makeLayout<QVBoxLayout>(new QWidget, {}, 0);
    above->addWidget(middle->parentWidget(), 1);
    stepLine_ = new StepLine(document_);
    above->addWidget(stepLine_);
    rows_->addWidget(above->parentWidget());
    rows_->addWidget(tabs_);
    rows_->setStretchFactor(0, 1);

    auto* headline = new HeadlineBar(document_, actions_);
    connect(headline, &HeadlineBar::verdictChosen, side_, &SideTabs::showWorstFinding);
    connect(headline, &HeadlineBar::verdictChosen, tabs_, &PanelTabs::showWorstFinding);
    connect(headline, &HeadlineBar::safeWayAsked, side_, &SideTabs::showSafeWay);
    connect(headline, &HeadlineBar::problemChosen, tabs_, &PanelTabs::goTo);

    auto* work = makeLayout<QVBoxLayout>(new QWidget, {}, 0);
    work->addWidget(makeToolbar());
    work->addWidget(headline);
    columns_->addWidget(sideColumn_);
    columns_->addWidget(rows_);
    columns_->setStretchFactor(1, 1);
    work->addWidget(columns_, 1);
    return work->parentWidget();
}

void MainWindow::connectParts() {
    connect(&document_, &Document::presented, this, &MainWindow::showPage);
    connect(&document_, &Document::opened, actions_.enlargePanels,
            [this] { actions_.enlargePanels->setChecked(false); });
    connect(&document_, &Document::opened, this, &MainWindow::focusFirstPart, Qt::QueuedConnection);
    connect(&document_, &Document::read, this, [this](bool isRevision) {
        if (!isRevision)
            QTimer::singleShot(0, this, &MainWindow::shareSideColumn);
    });
    connect(&desktop_, &DesktopWishes::motionChanged, this,
            [this] { player_.setReducedMotion(desktop_.wantsLessMotion()); });
    player_.setReducedMotion(desktop_.wantsLessMotion());
    connect(&document_.editBuffers(), &EditBuffers::unsavedChanged, this, &MainWindow::showTitle);
    connect(&desktop_, &DesktopWishes::changed, this,
            [this] { document_.setTheme(adoptLook(*this, desktop_.isDark())); });
    connect(&document_, &Document::remedyRehearsed, this, [this] {
        tabs_->setCurrentIndex(PanelTabs::Timeline);
        player_.play();
    });
    connect(canvas_, &Canvas::typed, search_, &SearchBox::open);
    connect(slideShow_, &SlideShow::left, this, [this] { present(false); });

    SourcePanel* source = &side_->source();
    connect(side_, &QTabWidget::currentChanged, this, &MainWindow::makeRoomForSource);
    connect(source, &SourcePanel::saveAsked, saving_, &SaveCommands::saveAll);
    connect(source, &SourcePanel::costAsked, actions_.costOfEdit, &QAction::trigger);
    connect(source, &SourcePanel::left, canvas_, qOverload<>(&QWidget::setFocus));
    connect(&tabs_->problems(), &ProblemsPanel::placeChosen, source, &SourcePanel::goTo);
    connect(&tabs_->problems(), &QTreeWidget::itemActivated, side_, &SideTabs::showSource);
}

void MainWindow::focusFirstPart() {
    if (side_->showsSource())
        side_->showSource();
    else
        canvas_->setFocus();
}

/// Text needs more room than a list. In a low window the inspector gives way too.
void MainWindow::makeRoomForSource() {
    constexpr int heightForBoth = 950;
    constexpr int widestSource = 620;
    if (side_->showsSource() && widthsBesideLists_.isEmpty()) {
        widthsBesideLists_ = columns_->sizes();
        if (widthsBesideLists_[0] == 0) // The page has not shown yet.
            widthsBesideLists_ = {usualSideWidth(), width() - usualSideWidth()};
        const int forSource = std::min(width() * 34 / 100, widestSource);
        columns_->setSizes({forSource, width() - forSource});
    } else if (!side_->showsSource() && !widthsBesideLists_.isEmpty()) {
        columns_->setSizes(std::exchange(widthsBesideLists_, {}));
    }
    const bool wantsTheColumn = side_->showsSource() || side_->showsSafeWay();
    inspector_->setVisible(!wantsTheColumn || height() >= heightForBoth);
    shareSideColumn();
}

/// A short review takes no more than it needs.
void MainWindow::shareSideColumn() {
    const int all = height() - heightAboveTheParts;
    int above = side_->heightWanted(sideColumn_->isVisible() ? side_->width() : usualSideWidth(), all * 48 / 100);
    if (side_->showsSource() || side_->showsSafeWay())
        above = all * 3 / 4;
    else if (side_->currentWidget() == &side_->outline())
        above = all * 58 / 100;
    sideColumn_->setSizes({above, all - above});
}

int MainWindow::usualSideWidth() const {
    return std::clamp(width() / 5, 310, 380);
}

/// The first picture is made before the canvas shows, and so before it knows its size.
void MainWindow::guessRoom() {
    if (!canvas_->isVisible())
        document_.setRoom(roomIn(
            QSize(width() - usualSideWidth(), height() - heightAboveTheParts - stepLineHeight - usualPanelsHeight)));
}

void MainWindow::resizeEvent(QResizeEvent*) {
    guessRoom();
}

void MainWindow::enlargePanels(bool isOn) {
    tabs_->show();
    // Hidden, the canvas would pass the keys to the tabs, which keep the arrows for themselves.
    if (isOn) {
        setFocus();
        heightsBesideCanvas_ = rows_->sizes();
    }
    sideColumn_->setVisible(!isOn);
    canvas_->parentWidget()->setVisible(!isOn);
    rows_->refresh();
    rows_->setSizes(isOn ? QList<int>{1, height()} : heightsBesideCanvas_);
    if (!isOn && hasFocus())
        canvas_->setFocus();
}

void MainWindow::present(bool isOn) {
    if (isOn == (pages_->currentIndex() == Presenting))
        return;
    menuBar()->setVisible(!isOn);
    pages_->setCurrentIndex(isOn ? Presenting : Work);
    if (isOn) {
        stateBeforePresenting_ = windowState();
        slideShow_->setSubject(subjectOf(*tabs_));
        slideShow_->setFocus();
        setWindowState(windowState() | Qt::WindowFullScreen);
    } else {
        canvas_->setFocus();
        setWindowState(stateBeforePresenting_);
    }
}

// These two get the keys that the focused part has no use for.

void MainWindow::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape || !document_.isOpen())
        QMainWindow::keyPressEvent(event);
    else if (document_.scene().selection.isEmpty())
        endFocus(document_);
    else
        document_.select({});
}

void MainWindow::contextMenuEvent(QContextMenuEvent* event) {
    if (event->reason() == QContextMenuEvent::Keyboard && pages_->currentIndex() == Work)
        popUpResourceMenu(document_, this, event->globalPos());
}

bool MainWindow::isBusy() {
    const bool awaitsWorkPage = document_.isOpen() && pages_->currentIndex() < Work;
    const bool isSearching = side_->outline().isBusy() || search_->isBusy();
    return document_.isBusy() || document_.awaitsAlternatives() || files_->isBusy() || canvas_->isBusy() ||
           isSearching || awaitsWorkPage || (stepLine_ && stepLine_->isBusy()) || document_.editBuffers().isFetching();
}

QWidget* MainWindow::makeWayfinder() {
    auto* row = makeLayout<QHBoxLayout>(new QWidget, {0, 3, 12, 0}, 4);
    row->parentWidget()->setObjectName("wayfinder");
    actions_.back->setIconText("←");
    actions_.forward->setIconText("→");
    actions_.search->setIconText(
        tr("Search resources and commands   %1").arg(actions_.search->shortcut().toString(QKeySequence::NativeText)));
    for (QAction* action : {actions_.back, actions_.forward, actions_.search})
        row->addWidget(makeToolButton(action));
    return row->parentWidget();
}

QWidget* MainWindow::makeToolbar() {
    auto* toolbar = new QFrame;
    toolbar->setObjectName("toolbar");
    auto* row = makeLayout<QHBoxLayout>(toolbar, {12, 4, 12, 8}, 6);
    const auto addButton = [&](QAction* action) {
        QPushButton* button = makeButton(action->text().remove('&'), "", [action] { action->trigger(); });
        button->setToolTip(action->toolTip());
        connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
        button->setEnabled(action->isEnabled());
        row->addWidget(button);
    };
    for (QAction* action : {actions_.open, actions_.compareWith, actions_.exportPicture, actions_.present})
        addButton(action);
    row->addWidget(makeEnvironmentChoice());
    row->addSpacing(18);
    row->addWidget(new Transport(document_, player_, actions_), 1);
    return toolbar;
}

QWidget* MainWindow::makeEnvironmentChoice() {
    QComboBox* choice = makeChoice(tr("Environment"), {});
    choice->setMaximumWidth(160);
    connect(&document_, &Document::presented, choice, [this, choice] {
        choice->clear();
        choice->hide();
        if (!document_.isOpen())
            return;
        for (const std::string& name : document_.latest().model().environments) {
            choice->addItem(shown(name), QString::fromStdString(name));
            if (name == document_.latest().model().environment)
                choice->setCurrentIndex(choice->count() - 1);
        }
        choice->setVisible(choice->count() > 1);
    });
    connect(choice, &QComboBox::activated, this, [this, choice] {
        document_.changeRequest(tr("Change Environment"), [&](Request& request) {
            request.environment = choice->currentData().toString().toStdString();
        });
    });
    return choice;
}

void MainWindow::showPage() {
    // Filling the page and showing it for the first time each take a frame or two, so input gets a turn in between.
    if (!SlideShow::canShow(document_))
        present(false);
    if (document_.isOpen() && pages_->currentIndex() < Work)
        QTimer::singleShot(0, this, [this] {
            QTimer::singleShot(4, this, [this] {
                if (!document_.isOpen())
                    return;
                pages_->setCurrentIndex(Work);
                focusFirstPart();
            });
        });
    else if (!document_.isOpen())
        pages_->setCurrentIndex(Start);
    showTitle();
}

/// A star follows each file that has unsaved edits, or the whole name if those are in a folder.
void MainWindow::showTitle() {
    const std::vector<std::string> unsaved = document_.editBuffers().unsavedPaths();
    const QString mark(QChar::ObjectReplacementCharacter);
    QString title = document_.isOpen() ? nameOf(document_.request(), unsaved, mark) : "Rehearse";
    if (!title.contains(mark))
        title += mark;
    setWindowTitle(title.replace("[*]", "[*][*]").replace(mark, "[*]"));
    setWindowModified(!unsaved.empty());
}

void MainWindow::restoreArrangement() {
    const QSettings settings;
    constexpr QSize roomForFrame(8, 32); // Its real size is not known until it shows.
    if (!restoreGeometry(settings.value("window/geometry").toByteArray()))
        resize(QSize(1600, 1000).boundedTo(screen()->availableSize() - roomForFrame));
    if (!columns_->restoreState(settings.value("window/columns").toByteArray()))
        columns_->setSizes({usualSideWidth(), width() - usualSideWidth()});
    if (!rows_->restoreState(settings.value("window/rows").toByteArray()))
        rows_->setSizes({height() - heightAboveTheParts - usualPanelsHeight, usualPanelsHeight});
    guessRoom();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (files_->putOffWhileExporting([this] { close(); }) || !saving_->mayLeave())
        return event->ignore();
    document_.cancel();
    saving_->forgetDrafts();
    present(false);
    actions_.enlargePanels->setChecked(false);
    side_->setCurrentIndex(0); // The widths that are kept are those beside a list.
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    if (document_.isOpen()) {
        settings.setValue("window/columns", columns_->saveState());
        settings.setValue("window/rows", rows_->saveState());
    }
    event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile))
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    QStringList paths;
    for (const QUrl& url : event->mimeData()->urls())
        if (url.isLocalFile())
            paths.append(url.toLocalFile());
    files_->openPaths(paths);
}

} // namespace rehearse
