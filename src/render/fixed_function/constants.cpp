#include "render/fixed_function/constants.hpp"

#include "core/color_vectors.hpp"
#include "core/misuse.hpp"

#include <algorithm>
#include <cmath>

namespace southpaw::render::fixed {

namespace {

/// From pixels of the target to clip space.
Matrix undo_viewport(const Viewport& viewport) {
    const float depths = viewport.max_depth - viewport.min_depth;
    return Matrix::translation(
               {-viewport.x - viewport.width / 2, -viewport.y - viewport.height / 2, -viewport.min_depth}) *
           Matrix::scaling({2 / viewport.width, -2 / viewport.height, depths != 0 ? 1 / depths : 0});
}

LightConstants in_camera_space(const FixedLight& light, const Matrix& view) {
    const Vec3 direction = view.transform_direction(light.direction);
    if (light.type != LightType::point && light.direction == Vec3(0)) {
        misuse("fixed function: a directional or spot light needs a direction other than zero");
    }
    const bool is_spot = light.type == LightType::spot;
    return {.position = view.transform_point(light.position),
            .range = light.range,
            .direction = light.type == LightType::point ? direction : normalize(direction),
            .falloff = light.falloff,
            .attenuation = light.attenuation,
            .cos_inner = is_spot ? std::cos(light.inner_angle / 2) : 0,
            .ambient = rgb_of(light.ambient),
            .cos_outer = is_spot ? std::cos(light.outer_angle / 2) : 0,
            .diffuse = light.diffuse,
            .specular = light.specular};
}

} // namespace

void ObjectConstants::fill(const FixedFunctionState& state, const VertexKey& key) {
    world_view = state.world * state.view;
    unlit_tint = state.unlit_tint;
    material = {state.material.diffuse, state.material.ambient, state.material.specular,
                state.material.emissive};
    if (key.has_normal) {
        // The inverse of the transpose is the cofactors over the determinant.
        const Vec3 x(world_view[0]);
        const Vec3 y(world_view[1]);
        const Vec3 z(world_view[2]);
        const float determinant = dot(x, cross(y, z));
        const float scale = determinant != 0 ? 1 / determinant : 1;
        normal_to_view = {Vec4(cross(y, z) * scale, 0), Vec4(cross(z, x) * scale, 0),
                          Vec4(cross(x, y) * scale, 0)};
    }
    normal_to_view[2].w = state.material.specular_power;
}

void SceneConstants::fill(const FixedFunctionState& state, const VertexKey& key, const Viewport& viewport) {
    projection = key.pretransformed ? undo_viewport(viewport) : state.projection;
    ambient = state.lighting.ambient;
    point_scale = state.points.scale;
    viewport_height = viewport.height;
    std::array next_of_type{0, int{key.light_counts[0]}, key.light_counts[0] + key.light_counts[1]};
    for (const FixedLight& light : state.lights) {
        if (key.lit && light.enabled) {
            lights[next_of_type[static_cast<int>(light.type) - 1]++] = in_camera_space(light, state.view);
        }
    }
    for (int i = 0; i < max_texture_stages; ++i) {
        if (key.coordinates[i].count > 0) {
            texture_transforms[i] = state.stages[i].coordinates.transform;
        }
    }
}

void CommonConstants::fill(const FixedFunctionState& state) {
    constexpr float sheer = 1e20F;
    const FixedFog& fog = state.fog;
    fog_color = rgb_of(fog.color);
    alpha_reference = state.alpha_test.reference;
    fog_curve = {fog.end, fog.end != fog.start ? 1 / (fog.end - fog.start) : sheer, fog.density, 0};
    texture_factor = state.texture_factor;
    std::ranges::transform(std::span(state.stages).first(count_stages(state)), stages.begin(),
                           [](const TextureStage& stage) {
                               const BumpMapping& bump = stage.bump;
                               return Stage{stage.constant,
                                            {bump.per_du, bump.per_dv},
                                            {bump.luminance_scale, bump.luminance_offset, 0, 0}};
                           });
}

void CommonConstants::fill_points(const PointState& points, const Viewport& viewport, bool clockwise) {
    // The strip starts at the top left or the top right.
    const float side = clockwise ? -1 : 1;
    point_size = {points.size, points.min_size, points.max_size, 0};
    point_corner = {side / viewport.width, 1 / viewport.height, side / 2, -0.5F};
}

void CommonConstants::fill_clip_planes(const FixedFunctionState& state, bool in_camera_space) {
    const Matrix transform = in_camera_space ? state.view.inverse().transposed() : Matrix();
    std::ranges::transform(state.clip_planes, clip_planes.begin(), [&](const ClipPlane& clip) {
        return clip.enabled ? Vec4(clip.plane.normal, clip.plane.offset) * transform : Vec4(0);
    });
}

} // namespace southpaw::render::fixed
