#pragma once

#include "app/document/document.h"

#include <QScrollArea>

class QVBoxLayout;

namespace rehearse {

/// The remedies of the input, the recommended ones first.
class SafeWay : public QScrollArea {
    Q_OBJECT
public:
    explicit SafeWay(Document& document);

private:
    void showEvent(QShowEvent* event) override;
    void rebuild();
    void addRemedies();

    Document& document_;
    QVBoxLayout* layout_;
    /// What is listed, so that rehearsing a remedy leaves the list where it is until the next is there.
    std::weak_ptr<const Loaded> listedInput_;
    std::weak_ptr<const Alternatives> listed_;
};

} // namespace rehearse
