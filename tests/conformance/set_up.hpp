#pragma once

#include <southpaw/core/fixed_function_state.hpp>
#include <southpaw/core/sampler_state.hpp>

#include <vector>

// What both sides draw. The Direct3D 9 program reads these structures from a file, byte for byte, and writes
// one Picture for each Drawing.
namespace southpaw::conformance {

inline constexpr int picture_side = 64;
inline constexpr Rgba8 background{40, 80, 120, 160};
using Picture = std::array<Rgba8, picture_side * picture_side>;

enum class TextureShape : std::uint8_t { none, flat, signed_flat, cube, volume };

struct StageTexture {
    static constexpr int side = 4;
    static constexpr int most_layers = 6;

    TextureShape shape = TextureShape::none;
    Filter filter = Filter::linear;
    AddressMode address = AddressMode::wrap;
    /// Blue first, as Direct3D 9 has them; but a signed texture has du first.
    std::array<std::uint32_t, side * side * most_layers> texels{};
};

struct Vertex {
    Vec4 position{};
    Vec3 normal{};
    std::array<std::uint32_t, 2> colors{}; ///< 0xAARRGGBB
    float point_size = 0;
    std::array<Vec4, max_coordinate_sets> coordinates{};
};

/// The members of Vertex that a draw declares.
struct Declaration {
    bool pretransformed = false;
    bool normal = false;
    std::array<bool, 2> colors{};
    bool point_size = false;
    std::array<int, max_coordinate_sets> coordinate_sizes{};
};

/// One draw of a square grid of vertices, as triangles or as points.
struct Drawing {
    static constexpr int grid_side = 5;

    FixedFunctionState state = FixedFunctionState::direct3d9();
    Declaration declaration;
    bool points = false;
    Vec2 viewport_corner{0, 0}; ///< In whole pixels. It reaches to the bottom right of the picture.
    std::array<StageTexture, max_texture_stages> textures;
    std::array<Vertex, grid_side * grid_side> vertices;
};

static_assert(std::is_trivially_copyable_v<Drawing>);

inline std::vector<std::uint16_t> grid_triangles() {
    constexpr int side = Drawing::grid_side;
    std::vector<std::uint16_t> indices;
    for (int corner = 0; corner < side * (side - 1); ++corner) {
        for (const int step : {0, 1, side, side + 1, side, 1}) {
            if (corner % side != side - 1) {
                indices.push_back(static_cast<std::uint16_t>(corner + step));
            }
        }
    }
    return indices;
}

} // namespace southpaw::conformance
