#pragma once

#include <southpaw/core/color.hpp>

#include <array>
#include <cstdint>

// The enumerators have Direct3D's numbers, because effects compute states from integers.
namespace southpaw {

inline constexpr int max_color_targets = 8;

enum class Compare : std::uint8_t {
    never = 1,
    less,
    equal,
    less_equal,
    greater,
    not_equal,
    greater_equal,
    always
};

enum class BlendFactor : std::uint8_t {
    zero = 1,
    one = 2,
    src_color = 3,
    inv_src_color = 4,
    src_alpha = 5,
    inv_src_alpha = 6,
    dest_alpha = 7,
    inv_dest_alpha = 8,
    dest_color = 9,
    inv_dest_color = 10,
    src_alpha_saturate = 11,
    constant = 14,
    inv_constant = 15,
    // These read the pixel shader's second output, and allow only one target.
    src1_color = 16,
    inv_src1_color = 17,
    src1_alpha = 18,
    inv_src1_alpha = 19,
};

enum class BlendOp : std::uint8_t { add = 1, subtract, reverse_subtract, min, max };

/// `op` joins the shader's result times `src` to the target's content times `dest`.
struct BlendEquation {
    BlendFactor src = BlendFactor::one;
    BlendFactor dest = BlendFactor::zero;
    BlendOp op = BlendOp::add;

    bool operator==(const BlendEquation&) const = default;
};

/// How one colour target takes a pixel shader's result.
struct TargetBlend {
    bool enabled = false;
    BlendEquation color;
    BlendEquation alpha;
    std::uint8_t write_mask = 0xF; ///< Bits 0 to 3 are red, green, blue and alpha.

    bool operator==(const TargetBlend&) const = default;
};

struct BlendState {
    std::array<TargetBlend, max_color_targets> targets{};
    Color constant = Color::white();
    std::uint32_t sample_mask = ~0U;
    bool alpha_to_coverage = false;
    bool srgb_write = false; ///< Blends in linear light and stores sRGB, in targets of `rgba8` and `bgra8`.

    /// The same blending on every target.
    static constexpr BlendState all(const TargetBlend& target) {
        BlendState state;
        state.targets.fill(target);
        return state;
    }
    /// Blends colour by the equation, and alpha as one layer over another, so an opaque target stays opaque.
    static constexpr BlendState of(BlendEquation color) {
        return all(
            {.enabled = true, .color = color, .alpha = {BlendFactor::one, BlendFactor::inv_src_alpha}});
    }

    // For a source with straight alpha, which sets the strength.
    static constexpr BlendState alpha() { return of({BlendFactor::src_alpha, BlendFactor::inv_src_alpha}); }
    static constexpr BlendState add() { return of({BlendFactor::src_alpha, BlendFactor::one}); }
    static constexpr BlendState subtract() {
        return of({BlendFactor::src_alpha, BlendFactor::one, BlendOp::reverse_subtract});
    }
    // For a source that is opaque or premultiplied.
    static constexpr BlendState premultiplied() { return of({BlendFactor::one, BlendFactor::inv_src_alpha}); }
    static constexpr BlendState multiply() {
        return of({BlendFactor::dest_color, BlendFactor::inv_src_alpha});
    }
    static constexpr BlendState screen() { return of({BlendFactor::one, BlendFactor::inv_src_color}); }
    // These take no notice of the source's alpha.
    static constexpr BlendState lighten() { return of({BlendFactor::one, BlendFactor::one, BlendOp::max}); }
    static constexpr BlendState darken() { return of({BlendFactor::one, BlendFactor::one, BlendOp::min}); }

    bool operator==(const BlendState&) const = default;
};

enum class StencilOp : std::uint8_t {
    keep = 1,
    zero,
    replace,
    increment_clamp,
    decrement_clamp,
    invert,
    increment_wrap,
    decrement_wrap,
};

/// A pixel passes if `reference <compare> stored`.
struct StencilFace {
    Compare compare = Compare::always;
    StencilOp fail = StencilOp::keep;
    StencilOp depth_fail = StencilOp::keep;
    StencilOp pass = StencilOp::keep;

    bool operator==(const StencilFace&) const = default;
};

struct DepthState {
    bool test = true; ///< As in Direct3D, nothing is written without the test.
    bool write = true;
    Compare compare = Compare::less_equal;

    bool operator==(const DepthState&) const = default;
};

struct StencilState {
    bool test = false;
    std::uint8_t reference = 0;
    std::uint8_t read_mask = 0xFF;
    std::uint8_t write_mask = 0xFF;
    StencilFace front;
    StencilFace back;

    bool operator==(const StencilState&) const = default;
};

enum class FillMode : std::uint8_t { point = 1, wireframe, solid };
enum class CullMode : std::uint8_t { none = 1, front, back };

struct RasterState {
    FillMode fill = FillMode::solid;
    CullMode cull = CullMode::back;
    bool front_counter_clockwise = false;
    bool depth_clip = true;
    bool scissor_test = true; ///< Whether the scissor counts, if there is one.
    float depth_bias = 0;     ///< In the depth buffer's smallest steps.
    float depth_bias_clamp = 0;
    float slope_scaled_depth_bias = 0;

    bool operator==(const RasterState&) const = default;
};

/// All of the pipeline that is not a shader or a resource. The defaults are Direct3D 9's.
struct RenderState {
    BlendState blend;
    DepthState depth;
    StencilState stencil;
    RasterState raster;

    bool operator==(const RenderState&) const = default;
};

} // namespace southpaw
