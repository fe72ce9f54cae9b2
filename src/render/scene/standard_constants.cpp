#include "render/scene/standard_constants.hpp"

#include "core/color_vectors.hpp"

#include <algorithm>
#include <cmath>

namespace southpaw::render {

ViewConstants::ViewConstants(const View& view, const ShadowCascades& shadows)
    : view_projection(view.view_projection),
      eye(view.camera.orthographic_height ? Vec4(-view.axis(2), 0) : Vec4(view.camera.position, 1)),
      depth_plane(view.axis(2), view.view[3].z), eye_position(view.camera.position, 0),
      to_sun(view.to_sun, 0), sun(view.light_of(view.lighting.sun) * view.lighting.sun_intensity, 0),
      fog_color(rgb_of(view.fog.color)), exposure(view.lighting.exposure),
      fog_curve(view.fog.end, 1 / (view.fog.end - view.fog.start), view.fog.density, 0) {
    const Vec3 all_round = view.light_of(view.lighting.ambient);
    const Vec3 above = view.lighting.ground ? all_round : all_round * 1.25F;
    const Vec3 below = view.lighting.ground ? view.light_of(*view.lighting.ground) : all_round * 0.75F;
    ambient = {(above + below) / 2.0F, 0};
    ambient_slope = {(above - below) / 2.0F, 0};
    fill_sky(view);
    if (shadows.count() > 0) {
        fill_shadows(view, shadows);
    }
}

void ViewConstants::fill_sky(const View& view) {
    // An orthographic camera would see one point of the sky, so it too gets the spread of its `fov_y`.
    const Vec2 half = view.half_size_at(1);
    const Vec2 spread = half / half.y * std::tan(view.camera.fov_y / 2);
    sky_rays = {Vec4(view.axis(0) * spread.x, 0), Vec4(view.axis(1) * spread.y, 0), Vec4(view.axis(2), 0)};

    // With no sky, a mirror shows the ambient light.
    const Lighting& lighting = view.lighting;
    const Sky shown = view.sky.value_or(Sky{{}, lighting.ambient, lighting.ambient, lighting.ground, 0});
    zenith = {rgb_of(shown.zenith), 0};
    horizon = {rgb_of(shown.horizon), 0};
    ground = {rgb_of(shown.ground.value_or(shown.horizon)), 0};
    const Vec3 light = rgb_of(lighting.sun);
    if (const float brightest = std::max({light.r, light.g, light.b}); shown.sun_size > 0 && brightest > 0) {
        sun_disc = {light / brightest, shown.sun_size / 2};
    }
}

void ViewConstants::fill_shadows(const View& view, const ShadowCascades& shadows) {
    const auto side = static_cast<float>(view.lighting.shadows->resolution);
    to_sun_space = shadows.to_sun_space() * Matrix::scaling({1, -1, 1});
    shadow_map = {1 / (side * static_cast<float>(shadows.count())), 1 / side, 1 / side, 0};
    cascade_ends = Vec4(INFINITY);
    for (int i = 0; i < shadows.count(); ++i) {
        const ShadowCascades::Cascade& cascade = shadows[i];
        const float texels_in_unit = side / (2 * cascade.radius);
        const Vec3 middle = Vec3(static_cast<float>(i) + 0.5F, 0.5F, 0.5F) * side;
        cascades[i] = {middle - cascade.center * Vec3(1, -1, 1) * texels_in_unit, texels_in_unit};
        if (i + 1 < shadows.count()) {
            cascade_ends[i] = cascade.end;
        }
    }
    const float end = shadows[shadows.count() - 1].end;
    constexpr float fading_part = 0.12F;
    shadow_fade = {end, 1 / (fading_part * (end - view.camera.near_z)), 0, 0};
}

MaterialConstants::MaterialConstants(const View& view, const Material& material)
    : diffuse(material.lit ? view.light_of(material.diffuse) : rgb_of(material.diffuse), material.diffuse.a),
      specular(view.light_of(material.specular), material.specular_power),
      emissive(view.light_of(material.emissive), 0), reflection(view.light_of(material.reflection), 0),
      normal_scale(material.normal_scale), alpha_cutoff(material.alpha_cutoff) {
    reflection.w = std::min(1.0F, 12 * std::max({reflection.r, reflection.g, reflection.b}));
}

} // namespace southpaw::render
