#include "render/scene/view.hpp"

#include "core/color_vectors.hpp"
#include "core/misuse.hpp"

#include <algorithm>
#include <cmath>

namespace southpaw::render {

namespace {

void check_shadows(const Shadows& shadows) {
    constexpr int least_resolution = 16;
    constexpr int most_resolution = 4096;
    if (!(shadows.distance > 0) || shadows.cascades < 1 || shadows.cascades > max_shadow_cascades ||
        shadows.resolution < least_resolution || shadows.resolution > most_resolution) {
        misuse(
            "shadows need a distance above 0, 1 to {} cascades and a resolution of {} to {}; these have {}, "
            "{} and {}",
            max_shadow_cascades, least_resolution, most_resolution, shadows.distance, shadows.cascades,
            shadows.resolution);
    }
}

void check_fog(const Fog& fog) {
    if (fog.mode == FogMode::linear && !(fog.start < fog.end)) {
        misuse("linear fog must start before it ends, not at {} and {}", fog.start, fog.end);
    }
    if ((fog.mode == FogMode::exp || fog.mode == FogMode::exp2) && !(fog.density >= 0)) {
        misuse("fog cannot have the density {}", fog.density);
    }
}

float decode_srgb(float value) {
    return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

std::array<Plane, 6> generous_planes(const Camera& camera, const Matrix& view_projection, Size size) {
    // Two pixels to spare cover rounding, and Direct3D 9's pixel centres.
    const Vec2 pixels(size.width, size.height);
    std::array<Plane, 6> planes =
        Frustum(view_projection * Matrix::scaling({pixels / (pixels + 4.0F), 1})).planes;

    // A matrix holds the far plane poorly, and the worse the nearer the near one is.
    const float depth = camera.far_z - camera.near_z;
    const float error = 1e-3F + (camera.orthographic_height ? 0 : 1e-6F * depth / camera.near_z);
    const Vec3 ahead = normalize(camera.forward);
    planes[4] = Plane::at(camera.position + ahead * (camera.near_z - 1e-4F * depth), ahead);
    planes[5] = Plane::at(camera.position + ahead * (camera.far_z + error * depth), -ahead);
    return planes;
}

Rows as_columns(const Plane& a, const Plane& b, const Plane& c, const Plane& d) {
    return Rows(
               Matrix({a.normal, a.offset}, {b.normal, b.offset}, {c.normal, c.offset}, {d.normal, d.offset}))
        .transposed();
}

} // namespace

ViewCuller::ViewCuller(const Camera& camera, const Matrix& view_projection, Size size)
    : ViewCuller(generous_planes(camera, view_projection, size)) {}

ViewCuller::ViewCuller(const std::array<Plane, 6>& planes)
    : sides_(as_columns(planes[0], planes[1], planes[2], planes[3])),
      ends_(as_columns(planes[4], planes[5], planes[4], planes[5])) {}

bool ViewCuller::sees(const Sphere& sphere) const {
    const Float4 center(Vec4(sphere.center, 1));
    const Float4 radius(sphere.radius);
    return are_inside(sides_.point(center) + radius, ends_.point(center) + radius);
}

void View::update() {
    view = camera.view();
    projection = camera.projection(size.aspect());
    view_projection = view * projection;
    culler = {camera, view_projection, size};

    const Vec3 over_left_shoulder = view.transposed().transform_direction({0.45F, -0.6F, 0.66F});
    const Vec3 sunlight = lighting.sun_direction.value_or(over_left_shoulder);
    if (!(length(sunlight) > 0)) {
        misuse("the sun shines in no direction");
    }
    to_sun = -normalize(sunlight);
    if (lighting.shadows) {
        check_shadows(*lighting.shadows);
    }
    check_fog(fog);
}

void View::flatten() {
    view = projection = view_projection = {};
    camera.position = {0, 0, 0};
    culler = {};
}

Vec3 View::light_of(Color color) const {
    return lighting.response == LightResponse::direct
               ? rgb_of(color)
               : Vec3(decode_srgb(color.r), decode_srgb(color.g), decode_srgb(color.b));
}

void check_lamp(const Lamp& lamp) {
    if (lamp.type != LightType::point && !(length(lamp.direction) > 0)) {
        misuse("a spot or directional lamp shines in no direction");
    }
    if (lamp.type != LightType::directional && !(lamp.range >= 0 && std::isfinite(length(lamp.position)))) {
        misuse("a lamp needs a finite position and a range from 0, not ({}, {}, {}) and {}", lamp.position.x,
               lamp.position.y, lamp.position.z, lamp.range);
    }
    if (lamp.type == LightType::spot &&
        !(0 <= lamp.inner_angle && lamp.inner_angle <= lamp.outer_angle && lamp.outer_angle <= pi)) {
        misuse("a spot lamp needs 0 <= inner_angle <= outer_angle <= pi radians; it has {} and {}",
               lamp.inner_angle, lamp.outer_angle);
    }
}

} // namespace southpaw::render
