#pragma once

#include "app/document/document.h"

#include <QScrollArea>

class QVBoxLayout;

namespace rehearse {

/// All that is known of the selection; with none, of the apply as a whole.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    explicit Inspector(Document& document);

private:
    void rebuild();

    Document& document_;
    QVBoxLayout* layout_;
    /// It shows a finding whose remedy has not come yet.
    bool awaitsRemedies_ = false;
};

} // namespace rehearse
