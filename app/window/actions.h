#pragma once

class QAction;
class QMainWindow;

namespace rehearse {

class Canvas;
class DesktopColours;
class Document;
class FileCommands;
class Outline;
class PanelTabs;
class Player;
class SaveCommands;
class SearchBox;
class Trail;

/// The commands that also have a button somewhere.
struct Actions {
    QAction *open{}, *compareWith{}, *swapSides{}, *stopComparing{}, *exportPicture{};
    QAction *addSource{}, *addGraph{};
    QAction *undo{}, *saveOverlay{}, *copyCommand{}, *runAgain{};
    QAction *search{}, *back{}, *forward{};
    QAction *showOperations{}, *changesOnly{}, *zoomIn{}, *zoomOut{}, *fit{};
    QAction *toStart{}, *previousRound{}, *play{}, *nextRound{}, *toEnd{};
};

/// What the commands act on.
struct WindowParts {
    QMainWindow& window;
    Document& document;
    Player& player;
    FileCommands& files;
    SaveCommands& saving;
    Canvas& canvas;
    Outline& outline;
    PanelTabs& tabs;
    SearchBox& search;
    Trail& trail;
    DesktopColours& colours;
};

/// Fills the menu bar with every command and its shortcut, and keeps each enabled while it makes sense.
Actions buildMenus(const WindowParts& parts);

} // namespace rehearse
