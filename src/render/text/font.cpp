#include "core/misuse.hpp"
#include "render/text/font_state.hpp"
#include "render/text/outline_glyphs.hpp"
#include "render/text/stroke_font.hpp"

#include <southpaw/core/encoding.hpp>

namespace southpaw {

using render::FaceList;
using render::FontState;

namespace {

constexpr float usual_outline_size = 20;

render::SizedFace make_face(Device& device, FontContent content) {
    const FontOptions& options = content.options;
    if (auto* bytes = std::get_if<Bytes>(&content.data)) {
        if (options.kind) {
            misuse("'{}' is an outline font, which has no kind of pages", printable(to_utf8(content.name)));
        }
        return {std::make_shared<render::OutlineGlyphs>(device, std::move(*bytes), content.name,
                                                        assets::FaceChoice{.index = options.face}),
                options.size != 0 ? options.size : usual_outline_size};
    }
    if (options.face != 0) {
        misuse("'{}' is a bitmap font, which has no face {}", printable(to_utf8(content.name)), options.face);
    }
    const std::filesystem::path file =
        content.name != FontContent().name ? content.name : std::filesystem::path();
    auto glyphs =
        std::make_shared<render::BitmapGlyphs>(device, std::get<FontData>(std::move(content.data)), file);
    const float size = options.size != 0 ? options.size : glyphs->own_size();
    return {std::move(glyphs), size};
}

} // namespace

FontContent load_font_content(const std::filesystem::path& file, const FontOptions& options) {
    Bytes content = read_as_utf8(file);
    if (is_outline_font(content)) {
        return {std::move(content), options, file};
    }
    if (!is_bitmap_font(content)) {
        throw FileError(file, "is neither a TrueType or OpenType font, nor a BMFont descriptor");
    }
    return {load_font_data(file, options.kind), options, file};
}

Font::Font(std::shared_ptr<FontState> state)
    : state_(std::make_shared<std::shared_ptr<FontState>>(std::move(state))) {}

Font::Font(Device& device, FontData data) : Font(device, FontContent{std::move(data)}) {}

Font::Font(Device& device, FontContent content)
    : Font(std::make_shared<FontState>(device, FaceList(make_face(device, std::move(content))))) {}

Font Font::load(Device& device, const std::filesystem::path& file, const FontOptions& options) {
    return {device, load_font_content(file, options)};
}

Font Font::load(Device& device, const std::filesystem::path& file, float size) {
    return load(device, file, FontOptions{.size = size});
}

Font Font::system(Device& device, std::string_view family, float size, FontWeight weight, FontSlant slant) {
    const auto installed = std::make_shared<render::InstalledFaces>(device, family, static_cast<int>(weight),
                                                                    slant == FontSlant::italic);
    return Font(std::make_shared<FontState>(device, FaceList({installed->best(), size}, installed)));
}

Font Font::built_in(Device& device, int size) {
    return {device, render::draw_stroke_font(size)};
}

Font Font::with_size(float size) const {
    return Font(std::make_shared<FontState>(state().device(), state().faces().resized(size)));
}

Font Font::with_fallback(const Font& fallback) const {
    const FaceList& faces = state().faces();
    return Font(std::make_shared<FontState>(state().device(), faces.followed_by(fallback.state().faces())));
}

std::string Font::family() const {
    return state().faces()[0].source->family();
}

float Font::size() const {
    return state().faces()[0].size;
}

int Font::line_height() const {
    return state().metrics().height;
}

int Font::base() const {
    return state().metrics().base;
}

Vec2 Font::measure(std::string_view text, const TextLayout& layout) const {
    return state().set(text, layout).layout.size;
}

std::optional<Glyph> Font::glyph(char32_t code) const {
    return state().faces()[0].source->glyph(code, size());
}

int Font::kerning(char32_t first, char32_t second) const {
    return state().faces()[0].source->kerning(first, second, size());
}

Texture Font::page(int index) const {
    Texture page = state().faces()[0].source->page(index);
    if (!page) {
        misuse("the font has no page {}", index);
    }
    return page;
}

void Font::replace(const Font& fresh) const {
    *state_ = *fresh.state_;
}

} // namespace southpaw
