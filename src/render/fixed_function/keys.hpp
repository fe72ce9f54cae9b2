#pragma once

#include <southpaw/core/fixed_function_state.hpp>
#include <southpaw/core/image.hpp>
#include <southpaw/gpu/vertex_layout.hpp>

// The choices that specialise the shaders, with no numbers. Every member is one byte, and the shaders declare
// the same members in the same order. What has no effect is left at its default, so equal work has equal
// keys.
namespace southpaw::render::fixed {

/// What a vertex layout offers.
struct VertexFormat {
    VertexFormat() = default;
    explicit VertexFormat(const VertexLayout& layout);

    bool position = false;
    bool pretransformed = false;
    bool normal = false;
    std::array<bool, 2> colors{};
    bool point_size = false;
    std::array<std::uint8_t, max_coordinate_sets> coordinate_sizes{};
};

enum class TextureKind : std::uint8_t { none, flat, cube, volume };
using TextureKinds = std::array<TextureKind, max_texture_stages>;

/// A bit for each stage.
using StageSet = std::uint8_t;

/// FogMode, and the case in which the vertices bring the visibility.
enum class FogSource : std::uint8_t { none, exp, exp2, linear, supplied };

struct CoordinateKey {
    CoordinateSource source = CoordinateSource::vertex;
    std::uint8_t set = 0;
    std::uint8_t size = 0;
    std::uint8_t count = 0;
};

struct VertexKey {
    bool pretransformed = false;
    bool has_normal = false;
    std::array<bool, 2> has_color{};
    bool has_point_size = false;
    bool lit = false;
    bool specular = false;
    bool local_viewer = false;
    bool normalize_normals = false;
    std::array<ColorSource, 4> sources{};
    std::array<std::uint8_t, 3> light_counts{};
    FogSource fog = FogSource::none;
    bool fog_by_range = false;
    bool clipped = false;
    bool scales_points = false;
    std::array<CoordinateKey, max_texture_stages> coordinates{};

    bool sizes_points() const { return has_point_size || scales_points; }
};

/// What happens around any pixel shader.
struct FinishKey {
    Compare alpha_compare = Compare::always;
    FogSource fog = FogSource::none;
    bool fog_by_w = false;
    bool flat = false;
    bool projects = false; ///< Whether a stage asks a program's own shader to project its coordinates.

    bool operator==(const FinishKey&) const = default;
};

struct StageKey {
    Combiner color;
    Combiner alpha;
    TextureArg result = TextureArg::current;
    TextureKind texture = TextureKind::none; ///< `none` too if the stage does not read it.
    std::uint8_t divisor = 0;
};

struct PixelKey {
    FinishKey finish;
    bool adds_specular = false;
    std::uint8_t stage_count = 0;
    std::array<StageKey, max_texture_stages> stages{};

    StageSet textured_stages() const;
};

/// The stages before the first that is disabled.
int count_stages(const FixedFunctionState& state);
bool has_clip_planes(const FixedFunctionState& state);

// These throw UsageError for a state that has no meaning.
VertexKey vertex_key(const FixedFunctionState& state, const VertexFormat& format, StageSet coordinates,
                     bool points);
FinishKey finish_key(const FixedFunctionState& state, bool vertices_bring_fog);
PixelKey pixel_key(const FixedFunctionState& state, const TextureKinds& textures, FinishKey finish,
                   bool sprites);

} // namespace southpaw::render::fixed
