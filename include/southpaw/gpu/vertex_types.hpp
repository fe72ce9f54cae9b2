#pragma once

#include <southpaw/gpu/vertex_layout.hpp>

// Ready-made vertices. A type of your own works as these do if it has such a `layout`.
namespace southpaw {

struct VertexColor {
    Vec3 position{0};
    Rgba8 color = Color::white();

    static const VertexLayout& layout();
};

struct VertexColorTexture {
    Vec3 position{0};
    Rgba8 color = Color::white();
    Vec2 uv{0};

    static const VertexLayout& layout();
};

struct VertexNormalTexture {
    Vec3 position{0};
    Vec3 normal{0, 0, -1};
    Vec2 uv{0};

    static const VertexLayout& layout();
};

/// Already in pixels, for fixed function: Direct3D 9's XYZRHW.
struct VertexTransformed {
    Vec4 position{0, 0, 0, 1}; ///< x, y, depth, and 1 / w.
    Rgba8 color = Color::white();
    Vec2 uv{0};

    static const VertexLayout& layout();
};

} // namespace southpaw
