#include "assets/font/typeface.hpp"

#include "assets/font/characters.hpp"
#include "assets/font/owned.hpp"
#include "assets/reading.hpp"
#include "core/at_scope_exit.hpp"

#include <southpaw/assets/font_file.hpp>

#include <freetype/freetype.h>
#include <freetype/ftglyph.h>
#include <freetype/ftoutln.h>
#include <freetype/ftstroke.h>
#include <hb-ot.h>

#include <algorithm>
#include <array>

namespace southpaw::assets {

namespace {

constexpr int max_glyph_side = 8000;
constexpr float feigned_weight = 1.0F / 28; ///< Of the em, added to each stroke.
constexpr FT_Matrix feigned_slant{0x10000, 0x3600, 0, 0x10000};

/// FreeType counts in 64ths of a pixel.
FT_Pos to_64ths(float pixels) {
    return std::lround(pixels * 64);
}

/// HarfBuzz goes on with empty objects when memory has run out, and the text would be blank.
void check_allocated(bool is_allocated) {
    if (!is_allocated) {
        throw std::bad_alloc();
    }
}

/// FreeType passes over tables that lie beyond the end, and would draw a cut file as blanks.
void check_tables(ByteView content, std::uint32_t face) {
    if (!is_outline_font(content)) {
        refuse("is not a TrueType or OpenType font");
    }
    ByteReader reader(content);
    const bool is_collection = as_chars(reader.take(8)).starts_with("ttcf");
    if (const std::uint32_t faces = is_collection ? reader.big_u32() : 1; face >= faces) {
        refuse("has no face {}: it has {}, counted from 0", static_cast<int>(face), faces);
    }
    reader.take(std::size_t{4} * face);
    reader.seek(is_collection ? reader.big_u32() : 0);
    const auto tables = big_endian<std::uint16_t>(&reader.take(12)[4]);
    for (int table = 0; table < tables; ++table) {
        reader.take(8);
        const std::size_t offset = reader.big_u32();
        ByteReader(content).require(offset + reader.big_u32());
    }
}

} // namespace

struct Typeface::Libraries {
    Owned<FT_LibraryRec_, FT_Done_FreeType> freetype;
    FT_Face face = nullptr; ///< Goes with the library.
    FT_Pos size = 0;        ///< That the face is set to.
    Owned<hb_font_t, hb_font_destroy> font;
    Owned<hb_buffer_t, hb_buffer_destroy> buffer{hb_buffer_create()};
    std::vector<ShapedGlyph> pair;
};

Typeface::Typeface(Bytes content, std::filesystem::path file, FaceChoice choice)
    : content_(std::move(content)), file_(std::move(file)), choice_(choice),
      libraries_(std::make_unique<Libraries>()) {
    // The upper half of an index chooses among the named styles of a variable font.
    const int face_index = choice.index < 0 ? choice.index : choice.index & 0xFFFF;
    const int named_style = choice.index >> 16;
    naming_file(file_, [&] { check_tables(content_, face_index); });

    FT_Library freetype = nullptr;
    check(FT_Init_FreeType(&freetype), "cannot be opened");
    libraries_->freetype.reset(freetype);
    check(FT_New_Memory_Face(freetype, reinterpret_cast<const FT_Byte*>(content_.data()),
                             static_cast<FT_Long>(content_.size()), choice.index, &libraries_->face),
          "is damaged");
    if (!FT_IS_SCALABLE(libraries_->face)) {
        throw FileError(file_, "has no outlines: fonts of embedded pictures are not supported");
    }

    const Owned<hb_blob_t, hb_blob_destroy> blob(
        hb_blob_create(reinterpret_cast<const char*>(content_.data()), static_cast<unsigned>(content_.size()),
                       HB_MEMORY_MODE_READONLY, nullptr, nullptr));
    const Owned<hb_face_t, hb_face_destroy> face(hb_face_create(blob.get(), face_index));
    libraries_->font.reset(hb_font_create(face.get()));
    check_allocated(blob.get() != hb_blob_get_empty() && face.get() != hb_face_get_empty() &&
                    libraries_->font.get() != hb_font_get_empty());
    if (named_style > 0) {
        hb_font_set_var_named_instance(libraries_->font.get(), named_style - 1);
    }
}

Typeface::~Typeface() = default;

void Typeface::check(int error, std::string_view failure) const {
    check_allocated(FT_ERROR_BASE(error) != FT_Err_Out_Of_Memory);
    if (error != 0) {
        throw FileError(file_, fmt::format("{} (FreeType's error 0x{:02X})", failure, error));
    }
}

float Typeface::per_unit(float size) const {
    return size / static_cast<float>(libraries_->face->units_per_EM);
}

std::string Typeface::family() const {
    const char* name = libraries_->face->family_name;
    return name != nullptr ? name : to_utf8(file_.stem());
}

LineMetrics Typeface::metrics(float size) const {
    const FT_FaceRec& face = *libraries_->face;
    const auto pixels = [&](int units) { return static_cast<float>(units) * per_unit(size); };
    const int ascent = static_cast<int>(std::ceil(pixels(face.ascender) - 0.05F));
    const int descent = static_cast<int>(std::lround(pixels(-face.descender)));
    const int height = std::max({1, ascent + descent, static_cast<int>(std::lround(pixels(face.height)))});
    return {.height = height, .base = ascent + (height - ascent - descent) / 2};
}

std::uint32_t Typeface::glyph_of(char32_t code) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(libraries_->font.get(), code, &glyph) != 0 ? glyph : 0;
}

float Typeface::advance(std::uint32_t glyph, float size) const {
    return static_cast<float>(hb_font_get_glyph_h_advance(libraries_->font.get(), glyph)) * per_unit(size);
}

std::u32string Typeface::kerned_among(std::u32string_view codes) const {
    hb_face_t* face = hb_font_get_face(libraries_->font.get());
    const Owned<hb_set_t, hb_set_destroy> lookups(hb_set_create());
    const Owned<hb_set_t, hb_set_destroy> glyphs(hb_set_create());
    const std::array<hb_tag_t, 2> features{HB_TAG('k', 'e', 'r', 'n'), HB_TAG_NONE};
    hb_ot_layout_collect_lookups(face, HB_OT_TAG_GPOS, nullptr, nullptr, features.data(), lookups.get());
    for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups.get(), &lookup) != 0;) {
        hb_ot_layout_lookup_collect_glyphs(face, HB_OT_TAG_GPOS, lookup, nullptr, glyphs.get(), nullptr,
                                           nullptr);
    }
    // Older fonts have a plain table of pairs instead.
    const bool has_table = hb_set_is_empty(lookups.get()) != 0 && FT_HAS_KERNING(libraries_->face);
    std::vector<std::uint32_t> ids(has_table ? codes.size() : 0);
    std::transform(codes.begin(), codes.begin() + std::ssize(ids), ids.begin(),
                   [&](char32_t code) { return glyph_of(code); });
    for (const std::uint32_t first : ids) {
        for (const std::uint32_t second : ids) {
            FT_Vector amount{};
            check(FT_Get_Kerning(libraries_->face, first, second, FT_KERNING_UNSCALED, &amount),
                  "is damaged");
            if (amount.x != 0) {
                hb_set_add(glyphs.get(), first);
                hb_set_add(glyphs.get(), second);
            }
        }
    }
    check_allocated(hb_set_allocation_successful(lookups.get()) != 0 &&
                    hb_set_allocation_successful(glyphs.get()) != 0);
    std::u32string kerned;
    std::ranges::copy_if(codes, std::back_inserter(kerned),
                         [&](char32_t code) { return hb_set_has(glyphs.get(), glyph_of(code)) != 0; });
    return kerned;
}

float Typeface::kerning(char32_t first, char32_t second, float size) {
    const std::array codes{first, second};
    const std::uint32_t script = script_of(first) != 0 ? script_of(first) : script_of(second);
    if (script_of(second) != 0 && script_of(second) != script) {
        return 0;
    }
    std::vector<ShapedGlyph>& pair = libraries_->pair;
    pair.clear();
    shape({.line = {codes.data(), 2}, .end = 2, .script = script}, size, pair);
    // A ligature or another form of a letter is not kerning.
    if (pair.size() != 2 || pair[0].id != glyph_of(first) || pair[1].id != glyph_of(second) ||
        are_joined(first, second)) {
        return 0;
    }
    return pair[0].advance + pair[1].offset.x - advance(pair[0].id, size);
}

void Typeface::shape(const ShapingRun& run, float size, std::vector<ShapedGlyph>& glyphs) {
    hb_buffer_t* buffer = libraries_->buffer.get();
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf32(buffer, reinterpret_cast<const std::uint32_t*>(run.line.data()),
                        static_cast<int>(run.line.size()), static_cast<unsigned>(run.begin),
                        static_cast<int>(run.end - run.begin));
    hb_buffer_set_direction(buffer, run.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, run.script != 0 ? hb_script_from_iso15924_tag(run.script) : HB_SCRIPT_LATIN);
    check_allocated(hb_buffer_allocation_successful(buffer) != 0);
    // It also gives up on rules that would make the text grow without end.
    if (hb_shape_full(libraries_->font.get(), buffer, nullptr, 0, nullptr) == 0 ||
        hb_buffer_allocation_successful(buffer) == 0) {
        throw FileError(file_, "cannot shape the text: it is damaged, or memory has run out");
    }

    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, nullptr);
    const float scale = per_unit(size);
    const float extra = choice_.embolden ? feigned_weight * size : 0;
    for (unsigned i = 0; i < count; ++i) {
        const float advance = static_cast<float>(places[i].x_advance) * scale;
        glyphs.push_back({.id = infos[i].codepoint,
                          .cluster = infos[i].cluster,
                          .advance = advance != 0 ? advance + extra : 0,
                          .offset = Vec2(places[i].x_offset, -places[i].y_offset) * scale});
    }
}

Coverage Typeface::rasterize(std::uint32_t glyph, float size, float shift, float border) {
    constexpr std::string_view failure = "has a damaged glyph";
    FT_Face face = libraries_->face;
    if (const FT_Pos wanted = std::max(to_64ths(size), FT_Pos{64}); wanted != libraries_->size) {
        check(FT_Set_Char_Size(face, 0, wanted, 0, 0), "cannot be scaled");
        libraries_->size = wanted;
    }
    // Light hinting moves points only up and down, so a glyph may still start anywhere in a pixel.
    check(FT_Load_Glyph(face, glyph, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP), failure);
    FT_Outline& outline = face->glyph->outline;
    if (outline.n_points == 0) {
        return {};
    }
    if (choice_.embolden) {
        // It fails for an outline that has no area, which has no weight to add to either.
        FT_Outline_EmboldenXY(&outline, to_64ths(feigned_weight * size), 0);
    }
    if (choice_.slant) {
        FT_Outline_Transform(&outline, &feigned_slant);
    }
    FT_Outline_Translate(&outline, to_64ths(shift), 0);
    FT_BBox bounds{};
    FT_Outline_Get_CBox(&outline, &bounds);
    if (std::max(bounds.xMax - bounds.xMin, bounds.yMax - bounds.yMin) / 64 > max_glyph_side) {
        throw FileError(file_, fmt::format("its glyph {} is over the limit of {} pixels a side at size {}",
                                           glyph, max_glyph_side, size));
    }

    FT_Glyph image = nullptr;
    FT_Stroker stroker = nullptr;
    const AtScopeExit release([&] {
        FT_Done_Glyph(image);
        FT_Stroker_Done(stroker);
    });
    check(FT_Get_Glyph(face->glyph, &image), failure);
    if (border > 0) {
        check(FT_Stroker_New(libraries_->freetype.get(), &stroker), failure);
        FT_Stroker_Set(stroker, to_64ths(border), FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
        check(FT_Glyph_StrokeBorder(&image, stroker, /*inside*/ 0, /*destroy*/ 1), failure);
    }
    check(FT_Glyph_To_Bitmap(&image, FT_RENDER_MODE_NORMAL, nullptr, /*destroy*/ 1), failure);

    const auto& drawn = *reinterpret_cast<FT_BitmapGlyph>(image);
    const FT_Bitmap& bitmap = drawn.bitmap;
    Coverage coverage{
        {drawn.left, -drawn.top, static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)}};
    coverage.levels.reserve(std::size_t{bitmap.width} * bitmap.rows);
    for (int row = 0; row < coverage.box.height; ++row) {
        const std::uint8_t* start = bitmap.buffer + std::ptrdiff_t{row} * bitmap.pitch;
        coverage.levels.insert(coverage.levels.end(), start, start + bitmap.width);
    }
    return coverage;
}

} // namespace southpaw::assets
