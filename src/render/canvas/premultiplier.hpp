#pragma once

#include <southpaw/gpu/device.hpp>
#include <southpaw/render/effect.hpp>

namespace southpaw::render {

/// Filtering straight alpha mixes in the colour of texels that cannot be seen, which shows as dark fringes.
/// So the canvas draws from a premultiplied twin, made on the GPU and kept with the texture.
class Premultiplier {
public:
    explicit Premultiplier(Device& device) : device_(device) {}

    /// The texture itself if it is opaque or premultiplied; else its twin, brought up to date.
    Texture premultiplied(const Texture& texture);

private:
    void draw_twin(const Texture& texture, const Texture& twin);

    Device& device_;
    std::optional<Effect> effect_;
};

} // namespace southpaw::render
