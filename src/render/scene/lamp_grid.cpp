#include "render/scene/lamp_grid.hpp"

#include <algorithm>
#include <cmath>

namespace southpaw::render {

namespace {

LampGrid::PackedLamp packed(const View& view, const Lamp& lamp) {
    constexpr float every_way = -2; // Below any cosine.
    LampGrid::PackedLamp made{lamp.position, 1 / lamp.range, view.light_of(lamp.color) * lamp.intensity,
                              every_way,     Vec3(0, 0, 1),  every_way};
    if (lamp.type == LightType::directional) {
        // A point so far away that its rays are parallel, and that never fades, needs no code of its own.
        made.position = normalize(lamp.direction) * -1e12F;
        made.inverse_range = 0;
    } else if (lamp.type == LightType::spot) {
        made.direction = normalize(lamp.direction);
        made.cos_inner = std::cos(lamp.inner_angle / 2);
        made.cos_outer = std::cos(lamp.outer_angle / 2);
    }
    return made;
}

int band_at(float place) {
    return place > 0 ? static_cast<int>(std::min(place, LampGrid::bands - 1.0F)) : 0;
}

} // namespace

void LampGrid::fill(const View& view) {
    choose_lamps(view);
    float deepest = 1e-6F;
    for (const auto& [distance, index] : chosen_) {
        if (const Lamp& lamp = view.lamps[index]; lamp.type != LightType::directional) {
            deepest = std::max(deepest, view.view.transform_point(lamp.position).z + lamp.range);
        }
    }
    // The last slice goes on for ever, so it starts where the lamps end.
    constants_ = {
        .band_scale = {Vec2(bands) / Vec2(view.size.width, view.size.height),
                       (bands - 1.5F) / std::sqrt(std::min(deepest, std::abs(view.camera.far_z) + 1)), 0}};
    for (std::size_t i = 0; i < chosen_.size(); ++i) {
        const Lamp& lamp = view.lamps[chosen_[i].second];
        constants_.lamps[i] = packed(view, lamp);
        mark(view, lamp, std::uint64_t{1} << i);
    }
}

void LampGrid::choose_lamps(const View& view) {
    chosen_.clear();
    for (std::size_t i = 0; i < view.lamps.size(); ++i) {
        const Lamp& lamp = view.lamps[i];
        if (lamp.type == LightType::directional) {
            chosen_.emplace_back(-INFINITY, i);
        } else if (lamp.range > 0 && view.culler.sees(Sphere{lamp.position, lamp.range})) {
            chosen_.emplace_back(length(lamp.position - view.camera.position) - lamp.range, i);
        }
    }
    if (chosen_.size() > max_visible_lamps) {
        std::ranges::nth_element(chosen_, chosen_.begin() + max_visible_lamps);
        chosen_.resize(max_visible_lamps);
    }
}

void LampGrid::mark(const View& view, const Lamp& lamp, std::uint64_t bit) {
    Box reach{Vec3(0), Vec3(bands)};
    if (lamp.type != LightType::directional && std::isfinite(lamp.range)) {
        const Vec3 center = view.view.transform_point(lamp.position);
        Box seen{center - lamp.range, center + lamp.range};
        seen.min.z = std::max(seen.min.z, view.camera.near_z);
        seen.max.z = std::max(seen.max.z, view.camera.near_z);
        reach = {};
        for (int i = 0; i < 8; ++i) {
            const Vec3 corner = seen.corner(i);
            const Vec2 clip = Vec2(corner) / view.half_size_at(corner.z);
            reach.add({Vec2(1 + clip.x, 1 - clip.y) * (bands / 2.0F),
                       std::sqrt(std::max(corner.z, 0.0F)) * constants_.band_scale.z});
        }
    }
    const auto mark_bands = [&](int axis, auto& masks, int half) {
        for (int i = band_at(reach.min[axis]); i <= band_at(reach.max[axis]); ++i) {
            masks[i][half] |= bit;
        }
    };
    mark_bands(0, constants_.columns_and_rows, 0);
    mark_bands(1, constants_.columns_and_rows, 1);
    mark_bands(2, constants_.slices, 0);
}

} // namespace southpaw::render
