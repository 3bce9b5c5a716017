#include "app/source/editor.h"

#include "app/paint/painter_surface.h"
#include "app/source/highlighter.h"
#include "app/widgets/widgets.h"

#include "app/source/line_edits.h"
#include <QAbstractItemView>
#include <QCompleter>
#include <QMenu>
#include <QRegularExpression>
#include <QSettings>
#include <QStringListModel>
#include <QTextBlock>
#include <QToolTip>

namespace rehearse {
namespace {

constexpr int usualTextSize = 13;

TextStyle codeStyleOf(int size) {
    return {.size = size, .monospaced = true};
}

bool isUndoOrRedo(const QKeyEvent& key) {
    return key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo);
}

} // namespace

Editor::Editor(Completions completions)
    : completions_(std::move(completions)), gutter_(new QWidget(this)), offers_(new QStringListModel(this)),
      completer_(new QCompleter(offers_, this)) {
    setObjectName("editor");
    setAccessibleName(tr("Source text"));
    setFrameShape(NoFrame);
    setLineWrapMode(NoWrap);
    setTextSize(QSettings().value("editor/size", usualTextSize).toInt());
    gutter_->installEventFilter(this);
    completer_->setWidget(this);
    completer_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &Editor::fitGutter);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this,
            [this](const QString& path) { insertPlainText(path.mid(pathBeforeCursor().size())); });
}

QString Editor::invitation() {
    return tr("Declare what should exist, such as:\n\nresource machine \"web\" { image = \"web-1\" }\n\n"
              "Help › The Language tells the rest.");
}

void Editor::showText(QTextDocument& text, const Theme& theme) {
    theme_ = &theme;
    viewport()->update();
    if (document() == &text)
        return;
    styleOfText()(text);
    setExtraSelections({}); // They point into the former text.
    setDocument(&text);
    fitGutter();
}

std::function<void(QTextDocument&)> Editor::styleOfText() const {
    const TextStyle style = codeStyleOf(textSize_);
    return [font = fontOf(style), tab = widthOf("    ", style)](QTextDocument& text) {
        // Each of these goes through every line, even if nothing changes.
        if (text.defaultFont() != font)
            text.setDefaultFont(font);
        QTextOption option = text.defaultTextOption();
        if (option.tabStopDistance() == tab)
            return;
        option.setTabStopDistance(tab);
        option.setWrapMode(QTextOption::NoWrap);
        text.setDefaultTextOption(option);
    };
}

void Editor::paintEvent(QPaintEvent* event) {
    highlight(firstVisibleBlock(), viewport()->height() / textSize_ + 1, *theme_);
    QPlainTextEdit::paintEvent(event);
}

void Editor::setTextSize(int pixels) {
    constexpr int smallest = 9;
    constexpr int largest = 32;
    textSize_ = std::clamp(pixels, smallest, largest);
    setFont(fontOf(codeStyleOf(textSize_)));
    document()->setDefaultFont(font());
    completer_->popup()->setFont(font());
    fitGutter();
    if (isVisible())
        QSettings().setValue("editor/size", textSize_);
}

void Editor::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier) && event->angleDelta().y() != 0)
        setTextSize(textSize_ + (event->angleDelta().y() > 0 ? 1 : -1));
    else
        QPlainTextEdit::wheelEvent(event);
}

void Editor::showNothing() {
    setExtraSelections({});
    setDocument(nullptr);
}

void Editor::setMarks(const std::vector<Mark>& marks) {
    QList<QTextEdit::ExtraSelection> selections;
    for (const Mark& mark : marks) {
        QTextEdit::ExtraSelection selection{QTextCursor(document()), {}};
        const bool atLineEnd = mark.begin == mark.end && mark.begin > 0;
        selection.cursor.setPosition(mark.begin - (atLineEnd && !mark.message.isEmpty() ? 1 : 0));
        selection.cursor.setPosition(mark.end, QTextCursor::KeepAnchor);
        selection.format.setToolTip(mark.message);
        selection.format.setBackground(theme_->tint(mark.colour, mark.message.isEmpty() ? 0.08 : 0.14));
        selection.format.setProperty(QTextFormat::FullWidthSelection, mark.message.isEmpty());
        selection.format.setUnderlineColor(mark.colour);
        selection.format.setUnderlineStyle(mark.message.isEmpty() ? QTextCharFormat::NoUnderline
                                                                  : QTextCharFormat::WaveUnderline);
        selections.append(selection);
    }
    setExtraSelections(selections);
    gutter_->update();
}

void Editor::fitGutter() {
    const int width =
        static_cast<int>(widthOf(QString::number(std::max(blockCount(), 100)), codeStyleOf(textSize_))) + 30;
    setViewportMargins(width, 0, 0, 0);
    gutter_->setGeometry(0, 0, width, height());
}

void Editor::resizeEvent(QResizeEvent* event) {
    // Qt goes through every line at each new width. No line wraps, so a long text is spared the news.
    constexpr int mostLinesTold = 50'000;
    QResizeEvent ofHeightOnly(event->size(), {event->size().width(), event->oldSize().height()});
    QPlainTextEdit::resizeEvent(blockCount() > mostLinesTold ? &ofHeightOnly : event);
    fitGutter();
}

void Editor::paintGutter() {
    PainterSurface surface(gutter_);
    surface.fill(gutter_->rect(), theme_->band);
    const QList<QTextEdit::ExtraSelection> marks = extraSelections();
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF line = blockBoundingGeometry(block).translated(contentOffset());
        if (line.top() > height())
            break;
        const QRectF row(0, line.top(), gutter_->width() - 9, fontMetrics().height());
        surface.label(
            row, QString::number(block.blockNumber() + 1),
            {textSize_ - 1, block == textCursor().block() ? theme_->text : theme_->faint, false, Qt::AlignRight, true});
        for (const QTextEdit::ExtraSelection& mark : marks)
            if (!mark.format.toolTip().isEmpty() && block.contains(mark.cursor.selectionStart()))
                surface.dot({9, row.center().y()}, 3.5, mark.format.underlineColor());
    }
}

bool Editor::eventFilter(QObject* target, QEvent* event) {
    if (target != gutter_ || event->type() != QEvent::Paint)
        return QPlainTextEdit::eventFilter(target, event);
    paintGutter();
    return true;
}

bool Editor::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && isUndoOrRedo(*static_cast<QKeyEvent*>(event)))
        return false;
    // These keys mean something else in the rest of the window.
    if (event->type() == QEvent::ShortcutOverride && commandFor(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    if (event->type() != QEvent::ToolTip)
        return QPlainTextEdit::event(event);
    const QPoint global = static_cast<QHelpEvent*>(event)->globalPos();
    const QTextBlock line = cursorForPosition(viewport()->mapFromGlobal(global)).block();
    QStringList messages;
    for (const QTextEdit::ExtraSelection& mark : extraSelections())
        if (!mark.format.toolTip().isEmpty() && line.contains(mark.cursor.selectionStart()))
            messages.append(mark.format.toolTip());
    QToolTip::showText(global, plainToolTip(messages.join("\n\n")), this);
    return true;
}

void Editor::contextMenuEvent(QContextMenuEvent* event) {
    QMenu* menu = createStandardContextMenu();
    for (QAction* action : menu->actions())
        action->setVisible(action->objectName() != "edit-undo" && action->objectName() != "edit-redo");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->popup(event->globalPos());
}

QString Editor::pathBeforeCursor() const {
    static const QRegularExpression path(R"([A-Za-z_][\w.-]*$)");
    return path.match(textCursor().block().text().left(textCursor().positionInBlock())).captured();
}

void Editor::offerCompletions(bool asked) {
    // Unasked, only where a value goes: not in a comment, and not for the name of a field.
    static const QRegularExpression valuePlace(R"(^[^#]*[=\[(,{] *[\w.-]{2,}$|^ *[\w-]+\.[\w.-]*$)");
    const QString before = textCursor().block().text().left(textCursor().positionInBlock());
    static const QRegularExpression typePlace(R"(^ *resource +[\w-]*$)");
    QStringList offers;
    if (asked || valuePlace.match(before).hasMatch())
        offers = completions_(pathBeforeCursor(), typePlace.match(before).hasMatch());
    offers_->setStringList(offers);
    if (offers_->rowCount() == 0 || (!asked && pathBeforeCursor().isEmpty()))
        return completer_->popup()->hide();
    QRect place = cursorRect().translated(viewport()->pos());
    place.setWidth(completer_->popup()->sizeHintForColumn(0) + 30);
    completer_->complete(place);
    completer_->popup()->setCurrentIndex(completer_->completionModel()->index(0, 0));
}

std::function<void()> Editor::commandFor(const QKeyEvent& key) {
    if (key.modifiers().testFlag(Qt::ControlModifier)) {
        switch (key.key()) {
        case Qt::Key_Space:
            return [this] { offerCompletions(true); };
        case Qt::Key_F:
        case Qt::Key_H:
            return [this] { Q_EMIT findAsked(); };
        case Qt::Key_Plus:
        case Qt::Key_Equal:
            return [this] { setTextSize(textSize_ + 1); };
        case Qt::Key_Minus:
            return [this] { setTextSize(textSize_ - 1); };
        case Qt::Key_Slash:
            if (!isReadOnly())
                return [this] { toggleComment(textCursor()); };
            return nullptr;
        default:
            return nullptr;
        }
    }
    if (key.key() == Qt::Key_Escape)
        return [this] { Q_EMIT left(); };
    if (isReadOnly())
        return nullptr;
    if (key.key() == Qt::Key_Tab)
        return [this] { indentLines(textCursor()); };
    if (key.key() == Qt::Key_Backtab)
        return [this] { dedentLines(textCursor()); };
    if (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter)
        return [this] { breakLine(textCursor()); };
    return nullptr;
}

void Editor::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool isForCompleter =
        key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab || key == Qt::Key_Escape;
    if (isUndoOrRedo(*event) || (completer_->popup()->isVisible() && isForCompleter))
        return event->ignore();
    if (const std::function<void()> command = commandFor(*event)) {
        command();
        return ensureCursorVisible();
    }

    if ((event->text() == "}" || event->text() == "]") && !isReadOnly())
        alignClosingBracket(textCursor(), event->text()[0]);
    QPlainTextEdit::keyPressEvent(event);
    if (!event->text().isEmpty() && event->text()[0].isPrint())
        offerCompletions(false);
    else if (key != Qt::Key_Shift)
        completer_->popup()->hide();
}

} // namespace rehearse
