#pragma once

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <numbers>

namespace southpaw {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;

using glm::cross;
using glm::dot;
using glm::length;
using glm::normalize;

inline constexpr float pi = std::numbers::pi_v<float>;

constexpr float radians(float degrees) {
    return degrees * (pi / 180);
}

} // namespace southpaw
