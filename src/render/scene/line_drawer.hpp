#pragma once

#include "render/scene/view.hpp"

#include <southpaw/render/effect.hpp>

#include <span>

namespace southpaw::render {

/// One instance of shaders/lines.fx.
struct Line {
    Vec3 from{0};
    Vec3 to{0};
    float width = 1; ///< In pixels.
    Color color;
};

/// Throws UsageError for a line that makes no sense.
void check_line(const Line& line);

/// Draws a scene's lines, all in one draw.
class LineDrawer {
public:
    explicit LineDrawer(Device& device);

    void draw(std::span<const Line> lines, const RenderTarget& target, const View& view);

private:
    Device& device_;
    Effect effect_;
    Context context_;
};

} // namespace southpaw::render
