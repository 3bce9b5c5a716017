#pragma once

#include <vector>

namespace rehearse {

struct Point {
    double x = 0;
    double y = 0;
};

struct Box {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    double right() const { return x + width; }
    double bottom() const { return y + height; }
    double middle() const { return y + height / 2; }
    bool contains(Point point) const { return point.x >= x && point.x < right() && point.y >= y && point.y < bottom(); }
    bool meets(const Box& other) const {
        return x <= other.right() && other.x <= right() && y <= other.bottom() && other.y <= bottom();
    }
    Box grown(double by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
};

/// A start, and then two control points and an end for each cubic piece.
struct Curve {
    std::vector<Point> points{};

    void lineTo(Point end);
    void cubicTo(Point first, Point second, Point end);
    Box bounds() const;
    /// Points along it, close enough to join with straight lines.
    std::vector<Point> flattened() const;
};

/// The point at a fraction of a polyline's length.
Point pointAlong(const std::vector<Point>& line, double fraction);
double distanceTo(const std::vector<Point>& line, Point point);

} // namespace rehearse
