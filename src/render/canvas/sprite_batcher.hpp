#pragma once

#include "render/canvas/premultiplier.hpp"

#include <southpaw/render/canvas.hpp>

namespace southpaw::render {

/// The slow side of a canvas: it gives the cursor blocks of transient memory, and draws what was written
/// there.
class SpriteBatcher final : Batcher {
public:
    SpriteBatcher(Device& device, const RenderTarget& target, SpriteCursor& cursor);
    ~SpriteBatcher() { device_.withdraw(*this); }
    SpriteBatcher(const SpriteBatcher&) = delete;
    SpriteBatcher& operator=(const SpriteBatcher&) = delete;

    void set_target(const RenderTarget& target);
    void set_filter(Filter filter);
    void set_effect(std::optional<Effect> effect);

    /// Ends the batch, and leaves the cursor with room for at least one sprite of this texture.
    void start_batch(const Texture& texture);

private:
    void flush() override;
    void start_block();
    void draw_with_effect(const Draw& draw);

    Device device_;
    SpriteCursor& cursor_;
    Context context_;
    Effect built_in_;
    EffectParameter sprites_ = built_in_.parameter("Sprites");
    EffectParameter pixel_to_clip_ = built_in_.parameter("PixelToClip");
    EffectParameter texel_size_ = built_in_.parameter("TexelSize");
    EffectParameter premultiply_tint_ = built_in_.parameter("PremultiplyTint");
    Premultiplier premultiplier_{device_};
    Filter filter_ = Filter::linear;
    std::optional<Effect> effect_;

    std::span<SpriteRecord> block_;
    std::uint64_t block_frame_ = 0;
    SpriteRecord* batch_start_ = nullptr;
};

} // namespace southpaw::render
