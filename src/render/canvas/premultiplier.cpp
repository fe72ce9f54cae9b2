#include "render/canvas/premultiplier.hpp"

#include "render/built_in_effect.hpp"
#include "shaders/premultiply.hpp"

namespace southpaw::render {

namespace {

struct Twin {
    Texture texture;
    std::uint64_t revision = 0; ///< Of the texture, when this was drawn.
};

Twin make_twin(Device& device, const ImageDesc& source) {
    const bool is_precise = !format_info(source.format).compressed() && source.format != Format::rgba8 &&
                            source.format != Format::bgra8;
    const ImageDesc desc{.size = source.size,
                         .format = is_precise ? Format::rgba16_float : Format::rgba8,
                         .mips = source.mips,
                         .alpha = AlphaMode::premultiplied};
    return {Texture(device, desc, {.target = true, .name = "premultiplied twin"})};
}

} // namespace

Texture Premultiplier::premultiplied(const Texture& texture) {
    const ImageDesc& desc = texture.desc();
    if (desc.alpha != AlphaMode::straight || format_info(desc.format).channels < 4) {
        return texture;
    }
    auto* twin = std::any_cast<Twin>(&texture.companion());
    if (twin == nullptr) {
        twin = &texture.companion().emplace<Twin>(make_twin(device_, desc));
    }
    if (twin->revision != texture.revision()) {
        draw_twin(texture, twin->texture);
        twin->revision = texture.revision();
    }
    return twin->texture;
}

void Premultiplier::draw_twin(const Texture& texture, const Texture& twin) {
    if (!effect_) {
        effect_ = built_in_effect(device_, shaders::premultiply_fx, "premultiply.fx");
    }
    Context context(device_);
    context.set_texture(ShaderStage::pixel, 0, texture);
    for (int mip = 0; mip < twin.desc().mips; ++mip) {
        context.set_target(RenderTarget({{twin, mip}}));
        effect_->set("Mip", mip);
        effect_->apply(context);
        context.draw({.count = 3});
    }
}

} // namespace southpaw::render
