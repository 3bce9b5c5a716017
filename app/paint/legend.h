#pragma once

#include "app/paint/scene.h"
#include "app/paint/surface.h"
#include "engine/view/progress.h"

#include <QCoreApplication>

namespace rehearse {

/// The key to a graph's lines, in as many rows as it needs. An export's also explains glyphs and states, as no one can
/// hover there.
class Legend {
    Q_DECLARE_TR_FUNCTIONS(Legend)

public:
    Legend(const Scene& scene, bool withSymbols, double room);

    QSizeF size() const { return {width_, next_.y() + rowHeight}; }
    void paint(Surface& surface, QPointF topLeft) const;
    /// The kind whose entry lies at this point, measured from the top left corner.
    std::optional<EdgeKinds> kindAt(QPointF point) const;

private:
    static constexpr double rowHeight = 20;

    struct Entry {
        QString text{};
        std::optional<EdgeKinds> kinds{};
        bool isCycle = false;
        std::optional<State> state{};
        const Change* change = nullptr;
        QRectF place{};
        double symbolWidth = 0;
    };

    void add(Entry entry, double symbolWidth);
    void addSymbols();

    const Scene& scene_;
    std::vector<Entry> entries_;
    double room_;
    QPointF next_;
    double width_ = 0;
};

} // namespace rehearse
