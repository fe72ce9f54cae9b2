// A distance rises at one steady rate in all directions, wherever it is not clamped. Coverage, glows and
// shadows rise at all manner of rates. So the slopes of a distance field crowd round one value, which also
// gives its range.

#include "assets/font/distance_field.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace southpaw::assets {

namespace {

constexpr int texels_to_sample = 1 << 16;
constexpr int fewest_slopes = 200;
constexpr int steepest_slope = 100; ///< Past it, a field cannot be told from coverage.
constexpr int fewest_levels = 32;   ///< A flat, translucent font has one slope too.
constexpr double least_share = 0.4;

int level_of(Rgba8 texel, GlyphKind kind) {
    if (kind == GlyphKind::distance) {
        return texel.a;
    }
    return std::clamp(texel.b, std::min(texel.r, texel.g), std::max(texel.r, texel.g));
}

class Slopes {
public:
    void add(const Image& page, Rect rect, GlyphKind kind) {
        const std::span<const Rgba8> texels = page.pixels();
        const std::size_t pitch = page.size().width;
        for (int y = rect.y; y + 1 < rect.y + rect.height && !is_full(); ++y) {
            for (int x = rect.x; x + 1 < rect.x + rect.width; ++x) {
                const std::size_t at = y * pitch + x;
                const int level = level_of(texels[at], kind);
                const int across = level_of(texels[at + 1], kind) - level;
                const int down = level_of(texels[at + pitch], kind) - level;
                // Rounded without lround, which would take most of the time.
                const float twice = 2 * std::sqrt(static_cast<float>(across * across + down * down));
                ++counts_.at((static_cast<int>(twice) + 1) / 2);
                ++levels_.at(level);
            }
            sampled_ += rect.width;
        }
    }

    bool is_full() const { return sampled_ >= texels_to_sample; }

    std::optional<float> range() const {
        int best_count = 0;
        int best_sum = 0;
        for (int slope = 2; slope <= steepest_slope; ++slope) {
            const int slack = std::max(1, slope / 8);
            int count = 0;
            int sum = 0;
            for (int near = slope - slack; near <= slope + slack; ++near) {
                count += counts_.at(near);
                sum += counts_.at(near) * near;
            }
            if (count > best_count) {
                best_count = count;
                best_sum = sum;
            }
        }
        const auto is_used = [](int count) { return count > 0; };
        const int all = std::accumulate(counts_.begin() + 1, counts_.end(), 0);
        const bool has_edge = std::any_of(levels_.begin() + 128, levels_.end(), is_used);
        if (best_count < fewest_slopes || best_count < all * least_share || !has_edge ||
            std::ranges::count_if(levels_, is_used) < fewest_levels) {
            return std::nullopt;
        }
        return 255 * static_cast<float>(best_count) / static_cast<float>(best_sum);
    }

private:
    std::array<int, 362> counts_{}; ///< Up to a full step both ways.
    std::array<int, 256> levels_{};
    int sampled_ = 0;
};

} // namespace

std::optional<float> measure_distance_range(const FontData& font, GlyphKind kind) {
    Slopes slopes;
    for (const Glyph& glyph : font.glyphs) {
        if (slopes.is_full()) {
            break;
        }
        slopes.add(font.pages[glyph.page], glyph.source, kind);
    }
    return slopes.range();
}

} // namespace southpaw::assets
