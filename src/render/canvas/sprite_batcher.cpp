#include "render/canvas/sprite_batcher.hpp"

#include "core/misuse.hpp"
#include "render/built_in_effect.hpp"
#include "render/effect_state.hpp"
#include "shaders/canvas.hpp"

#include <algorithm>
#include <utility>

namespace southpaw::render {

namespace {

static_assert(sizeof(SpriteRecord) == 40);

constexpr std::size_t first_block = 1024;
/// Its corners have 16-bit indices, and four such blocks fill a chunk of transient memory.
constexpr std::size_t largest_block = 13056;
constexpr int indices_per_sprite = 6;

Buffer quad_indices(Device& device) {
    std::vector<std::uint16_t> indices;
    indices.reserve(largest_block * indices_per_sprite);
    for (std::size_t sprite = 0; sprite < largest_block; ++sprite) {
        for (const int corner : {0, 1, 2, 2, 1, 3}) {
            indices.push_back(static_cast<std::uint16_t>(sprite * 4 + corner));
        }
    }
    return {device, bytes_of(indices), {.name = "sprite corners"}};
}

RenderState state_with(const BlendState& blend) {
    return {.blend = blend, .depth = {.test = false}, .raster = {.cull = CullMode::none}};
}

} // namespace

SpriteBatcher::SpriteBatcher(Device& device, const RenderTarget& target, SpriteCursor& cursor)
    : device_(device.borrow()), cursor_(cursor), context_(device),
      built_in_(built_in_effect(device, shaders::canvas_fx, "canvas.fx")) {
    context_.set_indices(quad_indices(device), IndexType::uint16);
    set_target(target);
}

void SpriteBatcher::set_target(const RenderTarget& target) {
    if (target != context_.target() || !target) {
        const Size size = target.size();
        device_.flush();
        context_.set_target(target);
        pixel_to_clip_.set(Vec2(2, -2) / Vec2(size.width, size.height));
    }
}

void SpriteBatcher::set_filter(Filter filter) {
    if (filter != filter_) {
        device_.flush();
        filter_ = filter;
    }
}

void SpriteBatcher::set_effect(std::optional<Effect> effect) {
    if (effect != effect_) {
        device_.flush();
        effect_ = std::move(effect);
    }
}

void SpriteBatcher::start_batch(const Texture& texture) {
    const ImageDesc& desc = texture.desc();
    if (desc.kind != ImageKind::flat) {
        misuse("a sprite needs a flat texture, not a cube or a volume");
    }
    device_.flush();
    context_.set_texture(ShaderStage::pixel, 0, texture); // Throws if it is another device's.
    if (block_frame_ != device_.frame_number() || batch_start_ == std::to_address(block_.end())) {
        start_block();
    }
    device_.defer(*this);
    if (effect_) {
        EffectState::of(*effect_).flush_before_next_change();
    }
    cursor_ = {.next = batch_start_,
               .end = std::to_address(block_.end()),
               .texture = texture,
               .whole = {0, 0, static_cast<std::uint16_t>(desc.size.width),
                         static_cast<std::uint16_t>(desc.size.height)}};
}

void SpriteBatcher::start_block() {
    // A frame with few sprites takes little memory, and one with many soon has the largest blocks.
    const bool same_frame = block_frame_ == device_.frame_number();
    const std::size_t count = std::clamp(same_frame ? block_.size() * 4 : 0, first_block, largest_block);
    const Transient block = device_.allocate(count * sizeof(SpriteRecord));
    sprites_.set(block.slice);
    block_ = {reinterpret_cast<SpriteRecord*>(block.memory.data()), count};
    block_frame_ = device_.frame_number();
    batch_start_ = block_.data();
}

void SpriteBatcher::flush() {
    const SpriteCursor batch = std::exchange(cursor_, {});
    const SpriteRecord* start = std::exchange(batch_start_, batch.next);
    const Draw draw{.count = static_cast<int>(batch.next - start) * indices_per_sprite,
                    .first = static_cast<int>(start - block_.data()) * indices_per_sprite};

    const bool is_straight = effect_ && batch.texture.desc().alpha != AlphaMode::premultiplied;
    context_.set_texture(ShaderStage::pixel, 0,
                         effect_ ? batch.texture : premultiplier_.premultiplied(batch.texture));
    context_.set_state(state_with(is_straight ? BlendState::alpha() : BlendState::premultiplied()));
    premultiply_tint_.set(is_straight ? 0 : 1);
    texel_size_.set(1.0F / Vec2(batch.whole[2], batch.whole[3]));
    built_in_.set_technique(batch.has_cells ? 1 : 0);
    built_in_.apply(context_);
    context_.set_sampler(ShaderStage::pixel, 0, SamplerState::of(filter_, AddressMode::clamp));

    if (effect_) {
        draw_with_effect(draw);
    } else {
        context_.draw_indexed(draw);
    }
}

void SpriteBatcher::draw_with_effect(const Draw& draw) {
    const Shader corners = context_.shader(ShaderStage::vertex);
    for (const hlsl::Pass& pass : effect_->passes(context_)) {
        if (context_.shader(ShaderStage::vertex) != corners) {
            misuse("{}: pass '{}' sets a vertex shader, which the canvas does not support",
                   effect_->data().name, pass.name);
        }
        context_.draw_indexed(draw);
    }
}

} // namespace southpaw::render
