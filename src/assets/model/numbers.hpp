#pragma once

#include "assets/text.hpp"

#include <southpaw/core/matrix.hpp>

#include <limits>

namespace southpaw::assets {

/// A number as exporters print them, and so NaN for Microsoft's "1.#QNAN" and "-nan(ind)".
inline std::optional<double> to_real(std::string_view word) {
    const std::optional<double> number = to_number<double>(word);
    const bool is_nan = !number && (word.find("1.#") != std::string_view::npos || word.ends_with("(ind)"));
    return is_nan ? std::numeric_limits<double>::quiet_NaN() : number;
}

/// Item `index` of a list whose items are `N` numbers each.
template <int N>
glm::vec<N, float> vector_at(std::span<const double> numbers, std::size_t index) {
    glm::vec<N, float> vector;
    for (int i = 0; i < N; ++i) {
        vector[i] = static_cast<float>(numbers[index * N + i]);
    }
    return vector;
}

inline Matrix matrix_at(std::span<const double> numbers, std::size_t index) {
    const auto row = [&](std::size_t i) { return vector_at<4>(numbers, 4 * index + i); };
    return {row(0), row(1), row(2), row(3)};
}

} // namespace southpaw::assets
