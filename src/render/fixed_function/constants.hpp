#pragma once

#include "render/fixed_function/keys.hpp"

#include <southpaw/gpu/context.hpp>

// The numbers of a state, laid out as the shaders' constant buffers are.
namespace southpaw::render::fixed {

/// What commonly changes from draw to draw.
struct ObjectConstants {
    static constexpr int slot = 11;

    void fill(const FixedFunctionState& state, const VertexKey& key);

    Matrix world_view;
    Color unlit_tint;
    std::array<Color, 4> material;
    std::array<Vec4, 3> normal_to_view{}; ///< The material's power is in the last place.
};

struct LightConstants {
    Vec3 position;
    float range;
    Vec3 direction;
    float falloff;
    Vec3 attenuation;
    float cos_inner;
    Vec3 ambient;
    float cos_outer;
    Color diffuse;
    Color specular;
};

/// The rest of what only the vertex stage reads, in camera space.
struct SceneConstants {
    static constexpr int slot = 12;

    void fill(const FixedFunctionState& state, const VertexKey& key, const Viewport& viewport);

    Matrix projection;
    Color ambient;
    Vec3 point_scale{};
    float viewport_height = 0;
    std::array<LightConstants, max_lights> lights{};
    std::array<Matrix, max_texture_stages> texture_transforms;
};

/// What any stage may read.
struct CommonConstants {
    static constexpr int slot = 13;

    struct Stage {
        Color constant;
        Vec4 bump_matrix;
        Vec4 luminance;
    };

    void fill(const FixedFunctionState& state);
    /// `clockwise` is the winding that is not culled.
    void fill_points(const PointState& points, const Viewport& viewport, bool clockwise);
    void fill_clip_planes(const FixedFunctionState& state, bool in_camera_space);

    Vec3 fog_color{};
    float alpha_reference = 0;
    Vec4 fog_curve{};
    Color texture_factor;
    Vec4 point_size{};
    Vec4 point_corner{};
    std::array<Vec4, max_clip_planes> clip_planes{};
    std::array<Stage, max_texture_stages> stages{};
};

} // namespace southpaw::render::fixed
