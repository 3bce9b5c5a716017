#pragma once

#include "app/canvas/plate.h"

namespace rehearse {

/// The way from one layout to the next: cards glide to their new places while the edges fade over.
class Transition {
public:
    Transition(Plate before, Plate after);

    /// `share` runs from 0 to 1.
    void draw(QPainter& painter, double share) const;

private:
    struct Glide {
        QImage look{};
        QRectF from{};
        QRectF to{};
        double firstOpacity = 1;
        double lastOpacity = 1;
    };

    void findGlides();

    Plate before_;
    Plate after_;
    std::vector<Glide> glides_;
};

} // namespace rehearse
