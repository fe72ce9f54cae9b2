#pragma once

#include <southpaw/gpu/device.hpp>
#include <southpaw/render/effect.hpp>

namespace southpaw::render {

/// What canvases keep with a texture.
struct CanvasCompanion {
    Texture twin;
    std::vector<RenderTarget> twin_levels;
    std::uint64_t twin_revision = 0; ///< Of the texture, when the twin was drawn.
    /// Tells an atlas whether this is still the texture that it copied, and does not keep that alive.
    std::shared_ptr<const void> token = std::make_shared<char>();

    static CanvasCompanion& of(const Texture& texture);
};

/// Filtering straight alpha mixes in the colour of texels that cannot be seen, which shows as dark fringes.
/// So the canvas draws from premultiplied copies, made on the GPU.
class Premultiplier {
public:
    explicit Premultiplier(Device& device) : device_(device), context_(device) {}

    /// The texture itself if it is opaque or premultiplied; else its twin, brought up to date.
    Texture premultiplied(const Texture& texture);
    /// Copies a level of the texture to `place` in the target.
    void copy(const Texture& texture, int mip, const RenderTarget& target, const Rect& place);

private:
    Device& device_;
    Context context_;
    std::optional<Effect> effect_;
};

} // namespace southpaw::render
