#pragma once

#include <southpaw/core/vector.hpp>

#include <array>
#include <span>
#include <vector>

namespace southpaw::render {

/// The triangles 0-1-2 and 2-1-3.
using Quad = std::array<Vec2, 4>;

enum class PathEnds : std::uint8_t { open, closed };

/// The unit vector at a right angle to the way from one point to another.
inline Vec2 side_of(Vec2 from, Vec2 to) {
    return normalize(Vec2(to.y - from.y, from.x - to.x));
}

/// Cuts shapes into quads that share their corners, so that they neither overlap nor leave cracks. Each
/// result is good until the next call.
class Tessellator {
public:
    /// Throws UsageError if edges cross, or a shape that is not convex has too many corners.
    std::span<const Quad> fill(std::span<const Vec2> corners);
    /// Joins are mitred, or cut off where they are sharp.
    std::span<const Quad> stroke(std::span<const Vec2> points, float width, PathEnds ends);

private:
    void take(std::span<const Vec2> points, PathEnds ends);
    bool is_convex() const;
    void refuse_crossings();
    void clip_ears();

    std::vector<Vec2> points_;
    std::vector<Quad> quads_;
    std::vector<std::size_t> indices_;
    std::vector<std::array<std::size_t, 2>> neighbours_;
};

} // namespace southpaw::render
