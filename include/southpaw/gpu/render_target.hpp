#pragma once

#include <southpaw/gpu/texture.hpp>

#include <vector>

namespace southpaw {

namespace gpu {
struct TargetSet;
}

struct RenderTargetDesc {
    Size size;
    int samples = 1;               ///< A count that the adapter lacks falls to the next lower one.
    Format format = Format::rgba8; ///< `unknown` for depth alone.
    Format depth_format = Format::depth24_stencil8; ///< `unknown` for none.
};

/// One mip level of a texture that was made with `target`.
struct Attachment {
    Texture texture;
    int mip = 0;
    int layer = 0;
    int layers = 1; ///< From `layer` on. A geometry shader picks one with SV_RenderTargetArrayIndex.
};

/// What a draw writes to: colour textures and a depth texture of one size. Copies share them.
class RenderTarget {
public:
    /// No target. Its other members throw UsageError.
    RenderTarget() = default;
    /// Makes its own textures. The colour one counts as premultiplied, which is what blending leaves in it.
    RenderTarget(Device& device, const RenderTargetDesc& desc);
    /// Throws UsageError unless all are of one device, size and sample count.
    explicit RenderTarget(const std::vector<Attachment>& colors, const Attachment& depth = {});

    explicit operator bool() const { return set_ != nullptr; }
    bool operator==(const RenderTarget&) const = default;

    /// In pixels.
    Size size() const;
    /// What the adapter gave, which may be fewer than were asked for.
    int samples() const;
    /// Throws UsageError if there is no such colour texture.
    const Texture& texture(int index = 0) const;
    /// No texture if it has no depth.
    const Texture& depth_texture() const;

    /// Whether nothing has changed its first texture since that was made, or made again after a loss or a
    /// reset. So `if (target.is_blank()) draw_it();` draws once, and again whenever that is needed.
    bool is_blank() const;

private:
    friend gpu::Access;

    std::shared_ptr<const gpu::TargetSet> set_;
};

} // namespace southpaw
