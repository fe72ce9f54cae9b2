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
        Box receivers; ///< Round its slice, in the sun's space.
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
    template <class Visit>
    void for_each_reached(const Extent& extent, const Matrix& world, Visit visit) const {
        const Extent seen = extent.in(world).in(to_sun_space_);
        const Vec3 low = seen.center - seen.half;
        const Vec3 high = seen.center + seen.half;
        for (int i = 0; i < count_; ++i) {
            const Box& box = cascades_[i].receivers;
            if (low.x <= box.max.x && high.x >= box.min.x && low.y <= box.max.y && high.y >= box.min.y &&
                low.z <= box.max.z) {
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
