#include "render/canvas/polygons.hpp"

#include "core/misuse.hpp"

#include <southpaw/render/canvas.hpp>

#include <algorithm>
#include <numeric>

namespace southpaw::render {

namespace {

/// A mitre may reach this many half widths from its point.
constexpr float mitre_limit = 4;

/// Positive if the way from a through b to c turns clockwise on the screen.
double turn(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

bool edges_cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
}

/// From a point to the edge of a stroke, at the end of the line before it and the start of the line after.
struct Join {
    Vec2 before;
    Vec2 after;
};

Join join_at(Vec2 from, Vec2 point, Vec2 to, float half_width) {
    const Vec2 before = side_of(from, point);
    const Vec2 after = side_of(point, to);
    const float closeness = 1 + dot(before, after);
    if (closeness > 2 / (mitre_limit * mitre_limit)) {
        const Vec2 mitre = (before + after) * (half_width / closeness);
        // On the inner side a mitre eats into both lines, which must be long enough for that.
        if (std::abs(dot(mitre, Vec2(-before.y, before.x))) <=
            std::min(length(point - from), length(to - point))) {
            return {mitre, mitre};
        }
    }
    return {before * half_width, after * half_width};
}

} // namespace

void Tessellator::take(std::span<const Vec2> points, PathEnds ends) {
    quads_.clear();
    points_.clear();
    if (!std::ranges::all_of(points, [](Vec2 point) { return std::isfinite(point.x + point.y); })) {
        misuse("a point of the shape is not a finite number");
    }
    std::ranges::unique_copy(points, std::back_inserter(points_));
    if (ends == PathEnds::closed && points_.size() > 1 && points_.front() == points_.back()) {
        points_.pop_back();
    }
}

std::span<const Quad> Tessellator::stroke(std::span<const Vec2> points, float width, PathEnds ends) {
    take(points, ends);
    const std::size_t count = points_.size();
    if (count < 2 || !(width > 0)) {
        return {};
    }
    const bool is_closed = ends == PathEnds::closed && count > 2;
    const auto join = [&](std::size_t i) -> Join {
        if (!is_closed && (i == 0 || i == count - 1)) {
            const std::size_t start = std::min(i, count - 2);
            const Vec2 side = side_of(points_[start], points_[start + 1]) * (width / 2);
            return {side, side};
        }
        return join_at(points_[(i + count - 1) % count], points_[i % count], points_[(i + 1) % count],
                       width / 2);
    };
    Join start = join(0);
    for (std::size_t i = 0; i < (is_closed ? count : count - 1); ++i) {
        const Join end = join(i + 1);
        const Vec2 from = points_[i];
        const Vec2 to = points_[(i + 1) % count];
        quads_.push_back({from + start.after, to + end.before, from - start.after, to - end.before});
        if (end.before != end.after) {
            const float outer = turn(from, to, points_[(i + 2) % count]) > 0 ? 1 : -1;
            quads_.push_back({to + end.before * outer, to + end.after * outer, to, to});
        }
        start = end;
    }
    return quads_;
}

std::span<const Quad> Tessellator::fill(std::span<const Vec2> corners) {
    take(corners, PathEnds::closed);
    if (points_.size() < 3) {
        return {};
    }
    double area = 0;
    for (std::size_t i = 2; i < points_.size(); ++i) {
        area += turn(points_[0], points_[i - 1], points_[i]);
    }
    if (area < 0) {
        std::ranges::reverse(points_);
    }

    if (is_convex()) {
        for (std::size_t low = 0, high = points_.size() - 1; low + 1 < high; ++low, --high) {
            quads_.push_back({points_[low], points_[high], points_[low + 1], points_[high - 1]});
        }
    } else if (points_.size() > max_concave_corners) {
        misuse("a polygon that is not convex has {} corners; the limit is {}", points_.size(),
               max_concave_corners);
    } else {
        refuse_crossings();
        clip_ears();
    }
    return quads_;
}

bool Tessellator::is_convex() const {
    const std::size_t count = points_.size();
    const auto descends = [](Vec2 from, Vec2 to) {
        return std::pair(to.y, to.x) > std::pair(from.y, from.x);
    };
    int peaks = 0; // A pentagram also turns one way only, but goes round twice.
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 a = points_[i];
        const Vec2 b = points_[(i + 1) % count];
        const Vec2 c = points_[(i + 2) % count];
        // Rounding dents a circle of very many corners, by far less than can be seen.
        if (turn(a, b, c) < -4e-7 * length(b) * length(c - a)) {
            return false;
        }
        peaks += !descends(a, b) && descends(b, c) ? 1 : 0;
    }
    return peaks == 1;
}

void Tessellator::refuse_crossings() {
    const auto end_of = [&](std::size_t edge) { return points_[(edge + 1) % points_.size()]; };
    const auto top_of = [&](std::size_t edge) { return std::min(points_[edge].y, end_of(edge).y); };
    indices_.resize(points_.size());
    std::iota(indices_.begin(), indices_.end(), std::size_t{0});
    std::ranges::sort(indices_, {}, top_of);
    for (auto edge = indices_.begin(); edge != indices_.end(); ++edge) {
        const Vec2 from = points_[*edge];
        const Vec2 to = end_of(*edge);
        for (auto other = edge + 1; other != indices_.end() && top_of(*other) < std::max(from.y, to.y);
             ++other) {
            if (edges_cross(from, to, points_[*other], end_of(*other))) {
                misuse("the polygon cannot be filled: its edge from ({}, {}) to ({}, {}) crosses another",
                       from.x, from.y, to.x, to.y);
            }
        }
    }
}

void Tessellator::clip_ears() {
    const std::size_t count = points_.size();
    neighbours_.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        neighbours_[i] = {(i + count - 1) % count, (i + 1) % count};
    }
    const auto turn_at = [&](std::size_t i) {
        return turn(points_[neighbours_[i][0]], points_[i], points_[neighbours_[i][1]]);
    };

    // Only a dent can lie inside an ear. They are in order from the top, so that an ear looks at few.
    std::vector<std::size_t>& dents = indices_;
    const auto height_of = [&](std::size_t i) { return points_[i].y; };
    std::erase_if(dents, [&](std::size_t i) { return turn_at(i) > 0; });
    std::ranges::sort(dents, {}, height_of);
    const auto is_empty = [&](Vec2 a, Vec2 b, Vec2 c) {
        const auto [top, bottom] = std::minmax({a.y, b.y, c.y});
        return std::none_of(std::ranges::lower_bound(dents, top, {}, height_of),
                            std::ranges::upper_bound(dents, bottom, {}, height_of), [&](std::size_t i) {
                                const Vec2 p = points_[i];
                                return turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
                                       p != a && p != b && p != c && neighbours_[neighbours_[i][0]][1] == i;
                            });
    };

    std::size_t corner = 0;
    for (std::size_t left = count, misses = 0; left > 2;) {
        const auto [before, after] = neighbours_[corner];
        const Quad ear{points_[before], points_[corner], points_[after], points_[after]};
        if (turn_at(corner) == 0 || (turn_at(corner) > 0 && is_empty(ear[0], ear[1], ear[2]))) {
            quads_.push_back(ear);
            neighbours_[before][1] = after;
            neighbours_[after][0] = before;
            corner = neighbours_[after][1]; // Skipping one gives fewer slivers.
            misses = 0;
            --left;
        } else if (++misses > left) {
            misuse("the polygon cannot be filled: its edges cross at a corner");
        } else {
            corner = after;
        }
    }
}

} // namespace southpaw::render
