#pragma once

#include "app/document/document.h"

#include <QTabWidget>

namespace rehearse {

class Outline;
class ReviewList;
class SafeWay;
class SourcePanel;
struct Actions;

/// The review, the safe way, the outline and the source, beside the canvas. An input opens on its review if that has
/// something to say.
class SideTabs : public QTabWidget {
    Q_OBJECT
public:
    SideTabs(Document& document, const Actions& actions);

    Outline& outline() { return *outline_; }
    SourcePanel& source() const { return *source_; }
    bool showsSource() const;
    bool showsSafeWay() const;
    /// For the review.
    int heightWanted(int width, int most) const;

    void showSource();
    void showSafeWay();
    void filterOutline();
    void showWorstFinding();

private:
    void showPresentation();

    Document& document_;
    ReviewList* review_;
    SafeWay* safeWay_;
    Outline* outline_;
    SourcePanel* source_;
};

} // namespace rehearse
