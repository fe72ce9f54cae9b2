#include "render/canvas/premultiplier.hpp"

#include "core/at_scope_exit.hpp"
#include "render/built_in_effect.hpp"
#include "shaders/premultiply.hpp"

namespace southpaw::render {

namespace {

Texture make_twin(Device& device, const ImageDesc& source) {
    const bool is_precise = !format_info(source.format).compressed() && source.format != Format::rgba8 &&
                            source.format != Format::bgra8;
    const ImageDesc desc{.size = source.size,
                         .format = is_precise ? Format::rgba16_float : Format::rgba8,
                         .mips = source.mips,
                         .alpha = AlphaMode::premultiplied};
    return {device, desc, {.target = true, .name = "premultiplied twin"}};
}

} // namespace

CanvasCompanion& CanvasCompanion::of(const Texture& texture) {
    auto* known = std::any_cast<CanvasCompanion>(&texture.companion());
    return known != nullptr ? *known : texture.companion().emplace<CanvasCompanion>();
}

Texture Premultiplier::premultiplied(const Texture& texture) {
    const ImageDesc& desc = texture.desc();
    if (desc.alpha != AlphaMode::straight || format_info(desc.format).channels < 4) {
        return texture;
    }
    CanvasCompanion& companion = CanvasCompanion::of(texture);
    if (!companion.twin) {
        companion.twin = make_twin(device_, desc);
        for (int mip = 0; mip < desc.mips; ++mip) {
            companion.twin_levels.push_back(RenderTarget({{companion.twin, mip}}));
        }
    }
    if (companion.twin_revision != texture.revision()) {
        for (int mip = 0; mip < desc.mips; ++mip) {
            const RenderTarget& level = companion.twin_levels.at(mip);
            copy(texture, mip, level, {0, 0, level.size().width, level.size().height});
        }
        companion.twin_revision = texture.revision();
    }
    return companion.twin;
}

void Premultiplier::copy(const Texture& texture, int mip, const RenderTarget& target, const Rect& place) {
    if (!effect_) {
        effect_ = built_in_effect(device_, shaders::premultiply_fx, "premultiply.fx");
    }
    const AtScopeExit let_go([this] {
        context_.set_texture(ShaderStage::pixel, 0, {});
        context_.set_target({});
    });
    const Vec4 area(place.x, place.y, place.width, place.height);
    context_.set_texture(ShaderStage::pixel, 0, texture);
    context_.set_target(target);
    context_.set_viewport(Viewport{area.x, area.y, area.z, area.w});
    effect_->set("Mip", mip);
    effect_->set("Start", Vec2(area));
    effect_->set("IsStraight", texture.desc().alpha == AlphaMode::straight);
    effect_->apply(context_);
    context_.draw({.count = 3});
}

} // namespace southpaw::render
