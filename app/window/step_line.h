#pragma once

#include "app/document/document.h"

#include "engine/report/step_sentence.h"
#include <QFrame>

class QLabel;

namespace rehearse {

/// The sentence of the step: what has ended, what starts, and what that waited for.
class StepLine : public QFrame {
    Q_OBJECT

public:
    explicit StepLine(Document& document);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showMoment();
    StepSentence shortenedToFit(StepSentence sentence) const;

    Document& document_;
    QLabel* ended_;
    QLabel* next_;
    /// The sentence stays the same throughout one phase of the playback.
    std::optional<std::size_t> phase_;
};

} // namespace rehearse
