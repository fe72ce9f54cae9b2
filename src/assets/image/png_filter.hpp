#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace southpaw::assets {

/// Each byte of a PNG row is stored as its difference from a prediction by its neighbours.
enum class RowFilter : std::uint8_t { none, left, above, average, paeth };

/// Restores the rows of one picture, from the top.
class Unfilter {
public:
    Unfilter(std::size_t row_bytes, std::size_t pixel_bytes)
        : pixel_bytes_(pixel_bytes), row_(row_bytes), previous_(row_bytes) {}

    /// The result lasts until the next call. Throws BadContent for an unknown filter.
    std::span<const std::uint8_t> operator()(RowFilter filter, const std::uint8_t* filtered);

private:
    std::size_t pixel_bytes_;
    std::vector<std::uint8_t> row_;
    std::vector<std::uint8_t> previous_;
};

} // namespace southpaw::assets
