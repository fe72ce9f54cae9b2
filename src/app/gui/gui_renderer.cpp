#include "app/gui/gui_renderer.hpp"

#include "core/misuse.hpp"
#include "render/built_in_effect.hpp"
#include "shaders/imgui.hpp"

#include <imgui.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace southpaw::app {

namespace {

void* id_at(std::size_t index) {
    return std::bit_cast<void*>(index + 1);
}

/// A pixel is inside if its centre is, as for the triangles.
Rect clip_in_pixels(const ImVec4& clip, float scale, Size target) {
    const auto edge = [&](float units, int side) {
        return static_cast<int>(std::lround(std::clamp(units * scale, 0.0F, static_cast<float>(side))));
    };
    const int left = edge(clip.x, target.width);
    const int top = edge(clip.y, target.height);
    return {left, top, edge(clip.z, target.width) - left, edge(clip.w, target.height) - top};
}

} // namespace

GuiRenderer::GuiRenderer(Device& device) : device_(device.borrow()), context_(device), textures_(1) {
    context_.set_vertex_layout(
        VertexLayout::of<ImDrawVert>({{"POSITION", &ImDrawVert::pos, Format::rg32_float},
                                      {"TEXCOORD", &ImDrawVert::uv, Format::rg32_float},
                                      {"COLOR", &ImDrawVert::col, Format::rgba8}}));
}

void GuiRenderer::begin_frame(ImGuiIO& io, float scale) {
    textures_.resize(1);
    if (!io.Fonts->IsBuilt() || scale != font_scale_) {
        build_fonts(io, scale);
    }
}

void GuiRenderer::build_fonts(ImGuiIO& io, float scale) {
    ImFontAtlas& atlas = *io.Fonts;
    if (atlas.ConfigData.empty()) {
        atlas.AddFontDefault();
    }
    // Glyphs are drawn with as many pixels as they will cover, and then measured in window units.
    std::vector<FontMeasures> fonts;
    for (ImFontConfig& config : atlas.ConfigData) {
        const bool is_known = config.DstFont->IsLoaded() && fonts.size() < fonts_.size();
        const FontMeasures font =
            is_known ? fonts_[fonts.size()]
                     : FontMeasures{config.SizePixels, {config.GlyphOffset.x, config.GlyphOffset.y}};
        config.SizePixels = font.size * scale;
        config.GlyphOffset = {std::round(font.offset.x * scale), std::round(font.offset.y * scale)};
        fonts.push_back(font);
    }
    fonts_ = std::move(fonts);
    io.FontGlobalScale *= (font_scale_ == 0 ? 1 : font_scale_) / scale;
    font_scale_ = scale;

    atlas.ClearTexData();
    unsigned char* texels = nullptr;
    Size size;
    if (!atlas.Build()) {
        misuse("ImGui cannot read one of the fonts that it was given");
    }
    atlas.GetTexDataAsRGBA32(&texels, &size.width, &size.height);
    Image image(ImageDesc{.size = size});
    std::ranges::copy(std::as_bytes(std::span(texels, image.bytes().size())), image.bytes().begin());
    textures_[0] = Texture(device_, std::move(image), {.name = "ImGui's fonts"});
    atlas.SetTexID(id_at(0));
}

void* GuiRenderer::texture_id(const Texture& texture) {
    if (texture.desc().kind != ImageKind::flat || texture.desc().layers != 1) {
        misuse("ImGui shows only flat textures of one layer");
    }
    if (textures_.back() != texture) {
        textures_.push_back(texture);
    }
    return id_at(textures_.size() - 1);
}

void GuiRenderer::bind(const ImDrawCmd& command) {
    const std::size_t index = std::bit_cast<std::size_t>(command.GetTexID()) - 1;
    if (index >= textures_.size()) {
        misuse("ImGui was given a texture that did not come from Gui::texture_id in this frame");
    }
    const bool premultiplied = textures_[index].desc().alpha == AlphaMode::premultiplied;
    if (bound_premultiplied_ != premultiplied) {
        bound_premultiplied_ = premultiplied;
        effect_->apply(context_, premultiplied ? 1 : 0);
        context_.set_state({.blend = BlendState::premultiplied(),
                            .depth = {.test = false},
                            .raster = {.cull = CullMode::none}});
        context_.set_sampler(ShaderStage::pixel, 0, {});
    }
    context_.set_texture(ShaderStage::pixel, 0, textures_[index]);
}

void GuiRenderer::draw(const ImDrawData& data, const RenderTarget& target) {
    if (data.TotalVtxCount == 0) {
        return;
    }
    if (!effect_) {
        effect_ = render::built_in_effect(device_, shaders::imgui_fx, "imgui.fx");
    }
    const float scale = data.FramebufferScale.x;
    effect_->set("UnitToClip", Vec2(2, -2) * scale / Vec2(target.size().width, target.size().height));
    bound_premultiplied_.reset();

    context_.set_target(target);
    for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) {
        if (!list->IdxBuffer.empty()) {
            context_.set_vertices(device_.upload(std::as_bytes(std::span(list->VtxBuffer))));
            context_.set_indices(device_.upload(std::as_bytes(std::span(list->IdxBuffer))),
                                 sizeof(ImDrawIdx) == 2 ? IndexType::uint16 : IndexType::uint32);
        }
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const Rect clip = clip_in_pixels(command.ClipRect, scale, target.size());
            if (command.UserCallback != nullptr) {
                // ImGui's request to reset the state is -1, and needs nothing: this context is ours alone.
                if (std::bit_cast<std::intptr_t>(command.UserCallback) != -1) {
                    command.UserCallback(list, &command);
                }
            } else if (command.ElemCount > 0 && !clip.empty()) {
                bind(command);
                context_.set_scissor(clip);
                context_.draw_indexed({.count = static_cast<int>(command.ElemCount),
                                       .first = static_cast<int>(command.IdxOffset),
                                       .base_vertex = static_cast<int>(command.VtxOffset)});
            }
        }
    }
}

} // namespace southpaw::app
