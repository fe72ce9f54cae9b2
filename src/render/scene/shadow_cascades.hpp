#pragma once

#include "render/scene/view.hpp"

namespace southpaw::render {

/// Fits the sun's shadow maps to slices of a view. Each covers a sphere, so its scale stays as the camera
/// turns, and moves by whole texels, so the edges of shadows do not crawl.
class ShadowCascades {
public:
    struct Cascade {
        float end = 0;  ///< The depth in the view at which the next takes over.
        Vec3 center{0}; ///< In the sun's space.
        float radius = 0;
        /// The corners of a box round all that can shade its slice, in the sun's space.
        Vec4 low{0};
        Vec4 high{0};
    };

    /// None, if the view has no shadows.
    void fit(const View& view);

    int count() const { return count_; }
    const Cascade& operator[](int index) const { return cascades_[index]; }
    /// From the world to a space in which the sunlight travels along z.
    const Matrix& to_sun_space() const { return to_sun_space_; }
    /// From the world to the clip space of one map.
    Matrix projection(int index) const;

    /// Calls `visit(index)` for each cascade that the object may throw a shadow into.
    void for_each_reached(const Extent& extent, const auto& visit) const {
        const Extent seen = extent.in(Rows(to_sun_space_));
        for (int i = 0; i < count_; ++i) {
            if (!any_below(seen.high(), Float4(cascades_[i].low)) &&
                !any_below(Float4(cascades_[i].high), seen.low())) {
                visit(i);
            }
        }
    }

private:
    Cascade fit_slice(const View& view, float start, float end) const;

    int count_ = 0;
    Matrix to_sun_space_;
    std::array<Cascade, max_shadow_cascades> cascades_;
};

} // namespace southpaw::render
