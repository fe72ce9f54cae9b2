#include "render/scene/shadow_cascades.hpp"

#include <algorithm>
#include <cmath>

namespace southpaw::render {

void ShadowCascades::fit(const View& view) {
    const Camera& camera = view.camera;
    const std::optional<Shadows>& shadows = view.lighting.shadows;
    count_ = shadows && shadows->distance > camera.near_z ? shadows->cascades : 0;
    if (count_ == 0) {
        return;
    }
    to_sun_space_ = Camera{.forward = -view.to_sun}.view();

    // In perspective, each slice is so many times as deep as the one before.
    const float growth = camera.orthographic_height ? 1 : 2.8F;
    float shares = 0;
    for (int i = 0; i < count_; ++i) {
        shares = shares * growth + 1;
    }
    float depth = (std::min(shadows->distance, camera.far_z) - camera.near_z) / shares;
    float start = camera.near_z;
    for (int i = 0; i < count_; ++i) {
        cascades_[i] = fit_slice(view, start, start + depth);
        start += depth;
        depth *= growth;
    }
}

ShadowCascades::Cascade ShadowCascades::fit_slice(const View& view, float start, float end) const {
    // The point on the camera's axis that is equally far from the slice's near and far corners.
    const float near_reach = length(view.half_size_at(start));
    const float far_reach = length(view.half_size_at(end));
    const float middle =
        std::min(end, (start + end + (far_reach * far_reach - near_reach * near_reach) / (end - start)) / 2);

    // The snapping, the bias and the filter each reach a texel or two beyond the slice.
    constexpr float spare_texels = 6;
    const auto half_side = static_cast<float>(view.lighting.shadows->resolution) / 2;
    const float texel = std::hypot(far_reach, end - middle) / (half_side - spare_texels);

    const auto in_sun_space = [&](Vec2 across, float depth) {
        return to_sun_space_.transform_point(view.camera.position + view.axis(0) * across.x +
                                             view.axis(1) * across.y + view.axis(2) * depth);
    };
    Cascade cascade{end, glm::round(in_sun_space({0, 0}, middle) / texel) * texel, texel * half_side};
    Box receivers;
    for (const float depth : {start, end}) {
        for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)}) {
            receivers.add(in_sun_space(corner * view.half_size_at(depth), depth));
        }
    }
    cascade.low = {Vec2(receivers.min) - spare_texels * texel, -INFINITY, -INFINITY};
    cascade.high = {receivers.max + spare_texels * texel, INFINITY};
    return cascade;
}

Matrix ShadowCascades::projection(int index) const {
    const Cascade& cascade = cascades_[index];
    const float side = 2 * cascade.radius;
    return to_sun_space_ * Matrix::translation(-cascade.center) *
           Matrix::orthographic(side, side, -cascade.radius, cascade.radius);
}

} // namespace southpaw::render
