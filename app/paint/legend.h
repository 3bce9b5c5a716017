#pragma once

#include "app/paint/scene.h"
#include "app/paint/surface.h"
#include "engine/view/progress.h"

#include <QCoreApplication>

namespace rehearse {

/// The key to a graph's lines, in one row. An export's also explains glyphs and states, as no one can hover there.
class Legend {
    Q_DECLARE_TR_FUNCTIONS(Legend)

public:
    Legend(const Scene& scene, bool withSymbols);

    QSizeF size() const { return {entries_.empty() ? 0 : width_ + padding, height}; }
    void paint(Surface& surface, QPointF topLeft) const;
    /// The kind whose entry lies this far from the left edge.
    std::optional<EdgeKinds> kindAt(double x) const;

private:
    static constexpr double height = 28;
    static constexpr double padding = 4;

    struct Entry {
        QString text{};
        std::optional<EdgeKinds> kinds{};
        bool isCycle = false;
        std::optional<State> state{};
        const Change* change = nullptr;
        double left = 0;
        double symbolWidth = 0;
    };

    void add(Entry entry, double symbolWidth);
    void addSymbols();

    const Scene& scene_;
    std::vector<Entry> entries_;
    double width_ = 12;
};

} // namespace rehearse
