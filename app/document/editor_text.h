#pragma once

#include <QString>
#include <functional>
#include <memory>

class QTextDocument;

// The editor's texts. A large one takes a second to make and long to delete, so any thread can do either.

namespace rehearse {

/// With plain line ends.
QString forEditor(const std::string& text);

/// It belongs to the calling thread.
std::unique_ptr<QTextDocument> makeEditorText(const std::string& bytes,
                                              const std::function<void(QTextDocument&)>& style = {});

/// Once the editor has had its turn to let go of it.
void deleteElsewhere(QTextDocument* text);

} // namespace rehearse
