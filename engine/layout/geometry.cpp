#include "engine/layout/geometry.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace rehearse {
namespace {

Point between(Point a, Point b, double fraction) {
    return {std::lerp(a.x, b.x, fraction), std::lerp(a.y, b.y, fraction)};
}

double distance(Point a, Point b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

} // namespace

void Curve::lineTo(Point end) {
    cubicTo(points.back(), end, end);
}

void Curve::cubicTo(Point first, Point second, Point end) {
    points.insert(points.end(), {first, second, end});
}

Box Curve::bounds() const {
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
    return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

std::vector<Point> Curve::flattened() const {
    std::vector<Point> line{points.front()};
    for (std::size_t i = 0; i + 3 < points.size(); i += 3) {
        const int steps = points[i].x == points[i + 3].x && points[i].x == points[i + 1].x ? 1
                          : points[i].y == points[i + 3].y                                 ? 1
                                                                                           : 10;
        for (int step = 1; step <= steps; ++step) {
            const double t = static_cast<double>(step) / steps;
            const Point middle = between(points[i + 1], points[i + 2], t);
            line.push_back(between(between(between(points[i], points[i + 1], t), middle, t),
                                   between(middle, between(points[i + 2], points[i + 3], t), t), t));
        }
    }
    return line;
}

Point pointAlong(const std::vector<Point>& line, double fraction) {
    double left = 0;
    for (std::size_t i = 1; i < line.size(); ++i)
        left += fraction * distance(line[i - 1], line[i]);
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double length = distance(line[i - 1], line[i]);
        if (left < length)
            return between(line[i - 1], line[i], left / length);
        left -= length;
    }
    return line.back();
}

double distanceTo(const std::vector<Point>& line, Point point) {
    double nearest = std::numeric_limits<double>::infinity();
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Point a = line[i - 1];
        const Point b = line[i];
        const double square = (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
        const double fraction =
            square == 0 ? 0 : ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / square;
        nearest = std::min(nearest, distance(point, between(a, b, std::clamp(fraction, 0.0, 1.0))));
    }
    return nearest;
}

} // namespace rehearse
