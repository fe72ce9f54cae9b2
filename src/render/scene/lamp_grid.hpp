#pragma once

#include "render/scene/view.hpp"

namespace southpaw::render {

/// The lamps in view, and which of them may reach each part of it. The view is cut into columns, rows and
/// slices of depth, each with a bit for each lamp; a pixel visits the lamps that all three of its bands have.
class LampGrid {
public:
    static constexpr int bands = 32;

    struct PackedLamp {
        Vec3 position;
        float inverse_range;
        Vec3 color;
        float cos_inner;
        Vec3 direction;
        float cos_outer;
    };

    /// The cbuffer Lamps of shaders/standard_lighting.fxh.
    struct Constants {
        Vec4 band_scale; ///< From a pixel's x and y, and from the square root of its depth.
        std::array<std::array<std::uint64_t, 2>, bands> columns_and_rows;
        std::array<std::array<std::uint64_t, 2>, bands> slices;
        std::array<PackedLamp, max_visible_lamps> lamps;
    };

    void fill(const View& view);
    const Constants& constants() const { return constants_; }

private:
    void choose_lamps(const View& view);
    void mark(const View& view, const Lamp& lamp, std::uint64_t bit);

    Constants constants_{};
    std::vector<std::pair<float, std::size_t>> chosen_; ///< How far its light is from the eye, and its index.
};

} // namespace southpaw::render
