#pragma once

#include <southpaw/gpu/device.hpp>
#include <southpaw/render/effect.hpp>

struct ImDrawCmd;
struct ImDrawData;
struct ImGuiIO;

namespace southpaw::app {

/// Draws ImGui's lists through a Context, so that it works on every back end and outlasts a lost device.
class GuiRenderer {
public:
    explicit GuiRenderer(Device& device);

    /// Builds the fonts if they or the scale have changed.
    void begin_frame(ImGuiIO& io, float scale);
    void* texture_id(const Texture& texture);
    void draw(const ImDrawData& data, const RenderTarget& target);

private:
    /// A font's measures as the program gave them, in window units.
    struct FontMeasures {
        float size = 0;
        Vec2 offset{0, 0};
    };

    void build_fonts(ImGuiIO& io, float scale);
    void bind(const ImDrawCmd& command);

    Device device_;
    Context context_;
    std::optional<Effect> effect_;
    std::optional<bool> bound_premultiplied_;
    std::vector<Texture> textures_; ///< The fonts', then those of this frame. An id is an index from 1.
    std::vector<FontMeasures> fonts_;
    float font_scale_ = 0;
};

} // namespace southpaw::app
