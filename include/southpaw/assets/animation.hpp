#pragma once

#include <southpaw/core/quaternion.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace southpaw {

/// Scales, then rotates, then translates. Unlike a matrix, it can be blended.
struct Transform {
    Vec3 scale{1};
    Quaternion rotation;
    Vec3 translation{0};

    /// Shear and projection are lost. A mirroring matrix gets a negative scale in z.
    static Transform from_matrix(const Matrix& matrix);
    Matrix matrix() const;

    bool operator==(const Transform&) const = default;
};

/// `from` at 0 and `to` at 1. It turns the short way round.
Transform blend(const Transform& from, const Transform& to, float part);

enum class Interpolation : std::uint8_t { step, linear, cubic };

/// A Vec3 or a Quaternion that changes with time.
template <class T>
struct Track {
    std::vector<float> times; ///< In seconds; none is less than the one before.
    /// One for each time. A cubic track has three: the slope before, the value, and the slope after.
    std::vector<T> values;
    Interpolation interpolation = Interpolation::linear;

    /// The first and last values hold outside the times, of which there must be at least one.
    T at(float time) const;
};

/// How a clip moves one node. A track with no keys leaves that part of its transform at rest.
struct Channel {
    int node = 0;
    Track<Vec3> scale;
    Track<Quaternion> rotation;
    Track<Vec3> translation;
};

/// A named movement of some of a model's nodes.
struct Clip {
    std::string name;
    float duration = 0; ///< In seconds.
    std::vector<Channel> channels;
};

} // namespace southpaw
