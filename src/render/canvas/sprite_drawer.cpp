#include "render/canvas/sprite_drawer.hpp"

#include "core/misuse.hpp"
#include "shaders/canvas.hpp"

#include <algorithm>

namespace southpaw::render {

namespace {

static_assert(sizeof(SpriteRecord) == 44);

constexpr int indices_per_sprite = 6;
constexpr int sprites_slot = 0;
constexpr int transforms_slot = 1;

/// As in shaders/canvas.fx.
struct BatchConstants {
    Vec2 pixel_to_clip;
    float premultiply_tint;
    float texel_nudge;
    Vec4 backdrop; ///< In x.
    std::array<Vec4, most_batch_textures> texel_sizes;
};

Buffer quad_indices(Device& device) {
    std::vector<std::uint16_t> indices;
    indices.reserve(largest_sprite_block * indices_per_sprite);
    for (std::size_t sprite = 0; sprite < largest_sprite_block; ++sprite) {
        for (const int corner : {0, 1, 2, 2, 1, 3}) {
            indices.push_back(static_cast<std::uint16_t>(sprite * 4 + corner));
        }
    }
    return {device, bytes_of(indices), {.name = "sprite corners"}};
}

BlendState blend_state(Blend blend, bool is_straight) {
    const BlendFactor strength = is_straight ? BlendFactor::src_alpha : BlendFactor::one;
    switch (blend) {
    case Blend::alpha: return BlendState::of({strength, BlendFactor::inv_src_alpha});
    case Blend::add: return BlendState::of({strength, BlendFactor::one});
    case Blend::subtract: return BlendState::of({strength, BlendFactor::one, BlendOp::reverse_subtract});
    case Blend::multiply: return BlendState::multiply();
    case Blend::screen: return BlendState::screen();
    case Blend::lighten: return BlendState::lighten();
    case Blend::darken: return BlendState::darken();
    case Blend::replace: break;
    }
    return {};
}

} // namespace

SpriteDrawer::SpriteDrawer(Device& device) : device_(device), context_(device) {
    context_.set_indices(quad_indices(device), IndexType::uint16);
}

void SpriteDrawer::check(const Texture& texture) {
    if (texture.desc().kind != ImageKind::flat) {
        misuse("a sprite needs a flat texture, not a cube or a volume");
    }
    context_.set_texture(ShaderStage::pixel, 0, texture); // Throws if it is another device's.
    slots_in_use_ = std::max(slots_in_use_, 1);
}

void SpriteDrawer::begin(std::span<const Transform2D> transforms) {
    atlas_.update(premultiplier_);
    context_.set_buffer(ShaderStage::vertex, transforms_slot, device_.upload(std::as_bytes(transforms)));
}

void SpriteDrawer::end() {
    while (slots_in_use_ > 0) {
        context_.set_texture(ShaderStage::pixel, --slots_in_use_, {});
    }
}

void SpriteDrawer::draw(const SpriteRange& range, const SpriteMode& mode, std::span<const Texture> textures) {
    const bool is_straight = mode.effect && textures[0].desc().alpha != AlphaMode::premultiplied;
    const bool darkens = mode.blend == Blend::darken;
    const Size size = context_.target().size();
    // Without the nudge, rounding would choose the texel for a pixel that lies exactly between two.
    BatchConstants constants{.pixel_to_clip = Vec2(2, -2) / Vec2(size.width, size.height),
                             .premultiply_tint = is_straight ? 0.0F : 1.0F,
                             .texel_nudge = mode.filter == Filter::point ? 1.0F / 128 : 0.0F,
                             .backdrop = Vec4(darkens ? 1 : 0)};
    const int slots =
        static_cast<int>(std::bit_ceil(textures.size())); // Few steps: each is a pipeline to compile.
    slots_in_use_ = std::max(slots_in_use_, static_cast<int>(textures.size()));
    for (int slot = 0; const Texture& texture : textures) {
        constants.texel_sizes[slot] = {1.0F / Vec2(texture.size().width, texture.size().height), 0, 0};
        context_.set_texture(ShaderStage::pixel, slot++,
                             mode.effect ? texture : premultiplier_.premultiplied(texture));
    }

    const Shading shading = darkens || range.dearest_kind >= SpriteKind::corners ? Shading::anything
                            : range.dearest_kind == SpriteKind::cell             ? Shading::cells
                                                                                 : Shading::whole;
    const bool has_mips =
        std::ranges::any_of(textures, [](const Texture& texture) { return texture.desc().mips > 1; });
    const Shaders& stages = shaders({shading, slots, has_mips});
    context_.set_shader(stages.vertex);
    context_.set_shader(stages.pixel);
    const auto used = std::as_bytes(std::span(&constants, 1))
                          .first(offsetof(BatchConstants, texel_sizes) + slots * sizeof(Vec4));
    context_.set_constant_bytes(ShaderStage::vertex, 0, used);
    context_.set_constant_bytes(ShaderStage::pixel, 0, used);
    context_.set_buffer(ShaderStage::vertex, sprites_slot, range.block);
    context_.set_sampler(ShaderStage::pixel, 0, SamplerState::of(mode.filter, AddressMode::clamp));
    context_.set_scissor(mode.scissor);
    context_.set_state({.blend = blend_state(mode.blend, is_straight),
                        .depth = {.test = false},
                        .raster = {.cull = CullMode::none}});

    const Draw draw{.count = range.count * indices_per_sprite, .first = range.first * indices_per_sprite};
    if (mode.effect) {
        draw_with_effect(*mode.effect, draw);
    } else {
        context_.draw_indexed(draw);
    }
}

const SpriteDrawer::Shaders& SpriteDrawer::shaders(const Variant& variant) {
    Shaders& stages = shaders_[variant];
    if (!stages.pixel) {
        const hlsl::Source source{shaders::canvas_fx, "canvas.fx"};
        hlsl::Options options{.defines = {{"SHADING", std::to_string(static_cast<int>(variant.shading))},
                                          {"SLOTS", std::to_string(variant.slots)},
                                          {"HAS_MIPS", variant.has_mips ? "1" : "0"}},
                              .warnings_as_errors = true};
        const Shader pixel(device_, hlsl::compile_shader(source, {"Shade", "ps_5_0"}, options));
        options.defines.push_back({"VERTEX_STAGE"});
        stages = {Shader(device_, hlsl::compile_shader(source, {"BuildCorner", "vs_5_0"}, options)), pixel};
    }
    return stages;
}

void SpriteDrawer::draw_with_effect(const Effect& effect, const Draw& draw) {
    const Shader corners = context_.shader(ShaderStage::vertex);
    for (const hlsl::Pass& pass : effect.passes(context_)) {
        if (context_.shader(ShaderStage::vertex) != corners) {
            misuse("{}: pass '{}' sets a vertex shader, which the canvas does not support",
                   effect.data().name, pass.name);
        }
        context_.draw_indexed(draw);
    }
}

} // namespace southpaw::render
