#pragma once

#include <QTextDocument>
#include <functional>
#include <map>
#include <memory>

// The editor's texts. A large one takes a second to make and long to delete, so any thread can do either.

namespace rehearse {

/// With plain line ends.
QString forEditor(const std::string& text);

class EditorText : public QTextDocument {
public:
    /// It belongs to the calling thread.
    explicit EditorText(const std::string& bytes, const std::function<void(QTextDocument&)>& style = {});

    /// As `contentOf` gives it, but at once.
    const QString& content() const { return content_; }

private:
    void followChange(int position, int removed, int added);

    QString content_;
};

/// Once the editor has had its turn to let go of it.
void deleteElsewhere(QTextDocument* text);

/// What a text held at one moment. It is quick to take, and any thread can make the bytes of its file from it.
struct EditedText {
    QString content{};
    /// It tells the line ends.
    std::shared_ptr<const std::string> onDisk{};

    std::string bytes() const;
};

/// By path.
using EditedTexts = std::map<std::string, EditedText>;

/// Not toPlainText, which would turn a no-break space inside a string into a plain one.
QString contentOf(const QTextDocument& text);

} // namespace rehearse
