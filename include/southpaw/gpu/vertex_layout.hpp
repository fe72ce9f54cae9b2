#pragma once

#include <southpaw/core/color.hpp>
#include <southpaw/core/format.hpp>
#include <southpaw/core/vector.hpp>

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace southpaw {

inline constexpr int max_vertex_streams = 16;

/// The format that a member of a vertex has unless it is given one.
template <class T>
inline constexpr Format format_of = Format::unknown;
template <>
inline constexpr Format format_of<float> = Format::r32_float;
template <>
inline constexpr Format format_of<Vec2> = Format::rg32_float;
template <>
inline constexpr Format format_of<Vec3> = Format::rgb32_float;
template <>
inline constexpr Format format_of<Vec4> = Format::rgba32_float;
template <>
inline constexpr Format format_of<Color> = Format::rgba32_float;
template <>
inline constexpr Format format_of<Rgba8> = Format::rgba8;
template <>
inline constexpr Format format_of<Bgra8> = Format::bgra8;
template <>
inline constexpr Format format_of<std::uint32_t> = Format::r32_uint;
template <>
inline constexpr Format format_of<std::int32_t> = Format::r32_sint;

/// One input of a vertex shader, at an offset in bytes within its stream.
struct VertexAttribute {
    /// `name` is a semantic with its index, in any letter case: "POSITION", "TexCoord1".
    VertexAttribute(std::string_view name, Format stored_as, std::size_t at);

    template <class Vertex, class T>
    VertexAttribute(std::string_view name, T Vertex::* member, Format stored_as = format_of<T>)
        : VertexAttribute(name, stored_as, offset_of(member)) {}

    bool operator==(const VertexAttribute&) const = default;

    std::string semantic; ///< In capitals, without its index.
    int index = 0;
    Format format;
    std::uint32_t offset;

private:
    template <class Vertex, class T>
    static std::size_t offset_of(T Vertex::* member) {
        const Vertex vertex{};
        return reinterpret_cast<const char*>(&(vertex.*member)) - reinterpret_cast<const char*>(&vertex);
    }
};

/// The attributes that one vertex buffer holds.
struct VertexStream {
    std::size_t stride = 0; ///< With 0, every vertex reads the same values.
    std::vector<VertexAttribute> attributes;
    bool per_instance = false;

    bool operator==(const VertexStream&) const = default;
};

/// Says where a vertex shader's inputs are. They bind by semantic, and components that a format lacks read as
/// (0, 0, 0, 1). It belongs to no device, and is cheap to copy.
class VertexLayout {
public:
    /// No inputs.
    VertexLayout() = default;
    /// Stream n is read from vertex buffer n. Throws UsageError for a repeated semantic, or an attribute that
    /// has no format, is not aligned, or reaches past its stride.
    explicit VertexLayout(std::vector<VertexStream> streams);

    /// One stream of structures: `VertexLayout::of<Vertex>({{"POSITION", &Vertex::position}})`.
    template <class Vertex>
    static VertexLayout of(std::vector<VertexAttribute> attributes) {
        return VertexLayout({{sizeof(Vertex), std::move(attributes)}});
    }

    std::span<const VertexStream> streams() const {
        return streams_ ? std::span(*streams_) : std::span<const VertexStream>();
    }
    std::size_t hash() const { return hash_; }

    bool operator==(const VertexLayout& other) const {
        return streams_ == other.streams_ ||
               (hash_ == other.hash_ && streams_ && other.streams_ && *streams_ == *other.streams_);
    }

private:
    std::shared_ptr<const std::vector<VertexStream>> streams_;
    std::size_t hash_ = 0;
};

} // namespace southpaw
