#include "render/text/outline_glyphs.hpp"

#include <algorithm>

namespace southpaw::render {

namespace {

constexpr int phases_per_pixel = 4;
constexpr float largest_phased_size = 48; ///< Above it, whole pixels space letters well enough.
constexpr float sizes_per_octave = 8;

bool is_nearly_whole(float value) {
    return std::abs(value - std::round(value)) < 0.001F;
}

} // namespace

OutlineGlyphs::OutlineGlyphs(Device& device, Bytes content, const std::filesystem::path& name,
                             assets::FaceChoice choice)
    : face_(std::move(content), name, choice), atlas_(device) {
    if (face_.rasterize(0, 16).box.empty()) { // Some faces leave their own mark blank.
        replacement_ = face_.glyph_of(has(U'\uFFFD') ? U'\uFFFD' : U'?');
    }
}

void OutlineGlyphs::shape(const ShapingRun& run, float size, std::vector<ShapedGlyph>& glyphs) {
    const std::size_t first = glyphs.size();
    face_.shape(run, size, glyphs);
    for (ShapedGlyph& glyph : std::span(glyphs).subspan(first)) {
        if (glyph.id == 0 && replacement_ != 0) {
            glyph.id = replacement_;
            glyph.advance = face_.advance(replacement_, size);
        }
    }
}

float OutlineGlyphs::picture_size(float size, float zoom) const {
    // The scales of displays, and others chosen on purpose, get pictures texel for pixel. A zoom in motion
    // steps through a few sizes instead of drawing every glyph anew in every frame.
    float wanted = size * zoom;
    if (is_nearly_whole(zoom * 8)) {
        wanted = size * std::round(zoom * 8) / 8;
    } else if (is_nearly_whole(wanted)) {
        wanted = std::round(wanted);
    } else {
        wanted = std::exp2(std::ceil(std::log2(wanted) * sizes_per_octave) / sizes_per_octave);
    }
    return wanted >= 1 ? std::min(wanted, static_cast<float>(assets::max_raster_size)) : 1;
}

GlyphAtlas::Cell OutlineGlyphs::cell_of(std::uint32_t glyph, float size, int phase) {
    const auto variant = static_cast<std::uint64_t>(size * 64) * phases_per_pixel + phase;
    return atlas_.find(variant << 32 | glyph, [&] {
        return face_.rasterize(glyph, size, static_cast<float>(phase) / phases_per_pixel);
    });
}

PagedQuad OutlineGlyphs::picture(std::uint32_t glyph, float picture_size, Vec2 pen) {
    const float x = picture_size > largest_phased_size
                        ? std::round(pen.x)
                        : std::round(pen.x * phases_per_pixel) / phases_per_pixel;
    const Vec2 pixel(std::floor(x), std::round(pen.y));
    const GlyphAtlas::Cell cell =
        cell_of(glyph, picture_size, static_cast<int>((x - pixel.x) * phases_per_pixel));
    if (cell.page < 0) {
        return {};
    }
    return {&atlas_.page(cell.page), {pixel + cell.offset, to_quad_source(cell.source)}};
}

std::optional<Glyph> OutlineGlyphs::glyph(char32_t code, float size) {
    const std::uint32_t id = face_.glyph_of(code);
    if (id == 0) {
        return std::nullopt;
    }
    size = picture_size(size, 1);
    const GlyphAtlas::Cell cell = cell_of(id, size, 0);
    return Glyph{.code = code,
                 .source = cell.source,
                 .page = std::max(cell.page, 0),
                 .x_offset = static_cast<int>(cell.offset.x),
                 .y_offset = static_cast<int>(cell.offset.y) + metrics(size).base,
                 .advance = static_cast<int>(std::lround(face_.advance(id, size)))};
}

int OutlineGlyphs::kerning(char32_t first, char32_t second, float size) {
    return static_cast<int>(std::lround(face_.kerning(first, second, picture_size(size, 1))));
}

} // namespace southpaw::render
