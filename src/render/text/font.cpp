#include "render/text/glyph_set.hpp"
#include "render/text/stroke_font.hpp"

namespace southpaw {

Font::Font(Device& device, FontData data)
    : glyphs_(std::make_shared<render::GlyphSet>(device, std::move(data))) {}

Font Font::load(Device& device, const std::filesystem::path& file) {
    return {device, load_font_data(file)};
}

Font Font::built_in(Device& device, int size) {
    return {device, render::draw_stroke_font(size)};
}

int Font::line_height() const {
    return glyphs_->line_height();
}

Vec2 Font::measure(std::string_view text) const {
    return glyphs_->lay_out(text, [](const render::GlyphSet::Entry& /*glyph*/, Vec2 /*pen*/) {});
}

} // namespace southpaw
