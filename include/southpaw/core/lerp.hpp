#pragma once

#include <southpaw/core/color.hpp>
#include <southpaw/core/vector.hpp>

// Each gives `from` at 0 and `to` at 1, and carries on beyond them. For a number, there is std::lerp.
namespace southpaw {

template <glm::length_t Length>
glm::vec<Length, float> lerp(glm::vec<Length, float> from, glm::vec<Length, float> to, float part) {
    return from * (1 - part) + to * part;
}

/// Channel by channel, alpha too.
inline Color lerp(Color from, Color to, float part) {
    const Vec4 mixed = lerp(Vec4(from.r, from.g, from.b, from.a), Vec4(to.r, to.g, to.b, to.a), part);
    return {mixed.r, mixed.g, mixed.b, mixed.a};
}

} // namespace southpaw
