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
    bool isBusy() const { return jobs_.isBusy(); }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// From the longest to the shortest.
    using Wordings = std::vector<StepSentence>;

    void showMoment();
    void showLongestThatFits(const Wordings& wordings);

    Document& document_;
    QLabel* ended_;
    QLabel* next_;
    /// The sentence stays the same throughout one phase of the playback.
    std::optional<std::size_t> phase_;
    JobRunner jobs_;
};

} // namespace rehearse
