#include "assets/image/edit.hpp"
#include "assets/image/pixels.hpp"

#include <southpaw/assets/image_edit.hpp>
#include <southpaw/core/vector.hpp>

#include <algorithm>
#include <cmath>

namespace southpaw {

namespace {

/// The old pixels that make up a new one, along one axis.
struct Taps {
    int first = 0;
    std::vector<float> weights;
};

/// Linear filtering is a tent, which widens when shrinking so that every old pixel counts.
std::vector<Taps> taps_for(int from, int to, Filter filter) {
    const double ratio = static_cast<double>(from) / to;
    const double reach = std::max(ratio, 1.0);
    std::vector<Taps> all(to);
    for (int i = 0; i < to; ++i) {
        const double center = (i + 0.5) * ratio;
        if (filter == Filter::point) {
            all[i] = {static_cast<int>(center), {1}};
            continue;
        }
        all[i].first = std::max(static_cast<int>(std::floor(center - reach + 0.5)), 0);
        for (int old = all[i].first; old < from && old + 0.5 < center + reach; ++old) {
            all[i].weights.push_back(static_cast<float>(1 - std::abs(old + 0.5 - center) / reach));
        }
    }
    return all;
}

/// Colours that are weighted by their alpha, as they are added up.
struct WeightedSum {
    Vec4 color{0}; ///< With the sum of its weights in w.
    float area = 0;

    void add(Rgba8 pixel, float weight) {
        const float opacity = static_cast<float>(pixel.a) / 255 + assets::trace_of_alpha;
        color += Vec4(pixel.r, pixel.g, pixel.b, 1) * (opacity * weight);
        area += weight;
    }
    void add(const WeightedSum& other, float weight) {
        color += other.color * weight;
        area += other.area * weight;
    }
    Rgba8 mean() const {
        const Vec3 rgb = Vec3(color) / (255 * color.w);
        return Color{rgb.r, rgb.g, rgb.b, color.w / area};
    }
};

} // namespace

Image resized(const Image& image, Size size, Filter filter) {
    assets::check_editable(image);
    Image result({.size = size, .alpha = image.desc().alpha});
    const std::size_t width = image.size().width;
    const std::vector<Taps> columns = taps_for(image.size().width, size.width, filter);
    const std::vector<Taps> rows = taps_for(image.size().height, size.height, filter);
    std::vector<WeightedSum> line;
    for (int y = 0; y < size.height; ++y) {
        line.assign(width, {});
        const Rgba8* source = &image.pixels()[rows[y].first * width];
        for (const float weight : rows[y].weights) {
            for (WeightedSum& sum : line) {
                sum.add(*source++, weight);
            }
        }
        std::ranges::transform(columns, assets::row_of(result, y).begin(), [&](const Taps& taps) {
            WeightedSum sum;
            for (std::size_t i = 0; i < taps.weights.size(); ++i) {
                sum.add(line[taps.first + i], taps.weights[i]);
            }
            return sum.mean();
        });
    }
    return result;
}

} // namespace southpaw
