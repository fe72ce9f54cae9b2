#include "assets/image/png_filter.hpp"

#include "assets/reading.hpp"

#include <algorithm>
#include <array>

namespace southpaw::assets {

namespace {

/// Photographs defeat branch prediction, and compilers turn a plain condition into a branch.
int select_by_sign(int test, int if_negative, int otherwise) {
    return otherwise ^ ((if_negative ^ otherwise) & (test >> 31));
}

/// Whichever of the three is nearest to `left + above - corner`.
int paeth(int left, int above, int corner) {
    const int low = select_by_sign(left - above, left, above);
    const int high = left + above - low;
    const int pivot = 3 * corner - above - left;
    return select_by_sign(low - pivot, select_by_sign(pivot - high, corner, low), high);
}

template <std::size_t PixelBytes, class Predict>
void add_prediction(const std::uint8_t* filtered, const std::uint8_t* previous, std::span<std::uint8_t> row,
                    Predict predict) {
    std::array<int, PixelBytes> left{};
    std::array<int, PixelBytes> corner{};
    for (std::size_t x = 0; x < row.size(); x += PixelBytes) {
        for (std::size_t i = 0; i < PixelBytes; ++i) {
            const int above = previous[x + i];
            left[i] = (filtered[x + i] + predict(left[i], above, corner[i])) & 255;
            corner[i] = above;
            row[x + i] = static_cast<std::uint8_t>(left[i]);
        }
    }
}

} // namespace

std::span<const std::uint8_t> Unfilter::operator()(RowFilter filter, const std::uint8_t* filtered) {
    row_.swap(previous_);
    const auto add = [&](auto predict) {
        switch (pixel_bytes_) {
        case 1: return add_prediction<1>(filtered, previous_.data(), row_, predict);
        case 2: return add_prediction<2>(filtered, previous_.data(), row_, predict);
        case 3: return add_prediction<3>(filtered, previous_.data(), row_, predict);
        case 4: return add_prediction<4>(filtered, previous_.data(), row_, predict);
        case 6: return add_prediction<6>(filtered, previous_.data(), row_, predict);
        default: return add_prediction<8>(filtered, previous_.data(), row_, predict);
        }
    };
    switch (filter) {
    case RowFilter::none: std::copy_n(filtered, row_.size(), row_.begin()); break;
    case RowFilter::above:
        std::ranges::transform(previous_, std::span(filtered, row_.size()), row_.begin(), std::plus());
        break;
    case RowFilter::left: add([](int left, int, int) { return left; }); break;
    case RowFilter::average: add([](int left, int above, int) { return (left + above) >> 1; }); break;
    case RowFilter::paeth:
        add([](int left, int above, int corner) { return paeth(left, above, corner); });
        break;
    default: refuse("is damaged: PNG has no row filter {}", static_cast<int>(filter));
    }
    return row_;
}

} // namespace southpaw::assets
