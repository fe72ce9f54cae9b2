#pragma once

#include <southpaw/core/file.hpp>
#include <southpaw/core/rect.hpp>
#include <southpaw/core/vector.hpp>

#include <memory>

namespace southpaw::assets {

/// The most pixels to the em at which glyphs are drawn.
inline constexpr int max_raster_size = 1024;

/// Which face of a file, and what to feign of a style that its family lacks.
struct FaceChoice {
    int index = 0;
    bool embolden = false;
    bool slant = false;
};

/// In whole pixels.
struct LineMetrics {
    int height = 0;
    int base = 0;
};

/// A stretch of one script and direction.
struct ShapingRun {
    std::u32string_view line; ///< The run with its neighbours, which decide how it joins.
    std::size_t begin = 0;
    std::size_t end = 0;
    std::uint32_t script = 0;
    bool right_to_left = false;
};

/// Lengths are pixels, with y downwards.
struct ShapedGlyph {
    std::uint32_t id = 0;
    std::uint32_t cluster = 0; ///< The index in the line of the first character that it stands for.
    float advance = 0;
    Vec2 offset{0, 0};
};

struct Coverage {
    Rect box; ///< From the pen on the baseline, with y downwards.
    std::vector<std::uint8_t> levels;

    /// 0 outside the box.
    std::uint8_t at(int x, int y) const {
        const bool inside = x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
        return inside ? levels[static_cast<std::size_t>(y - box.y) * box.width + (x - box.x)] : 0;
    }
};

/// One face of a TrueType or OpenType file: FreeType draws it, and HarfBuzz shapes it. Sizes are pixels to
/// the em. Advances are not hinted, so that a layout holds at any zoom.
class Typeface {
public:
    /// `file` names it in errors. Throws FileError.
    Typeface(Bytes content, std::filesystem::path file, FaceChoice choice);
    ~Typeface();
    Typeface(const Typeface&) = delete;
    Typeface& operator=(const Typeface&) = delete;

    std::string family() const;
    LineMetrics metrics(float size) const;

    /// 0, which is the face's own replacement mark, if it has none.
    std::uint32_t glyph_of(char32_t code) const;
    float advance(std::uint32_t glyph, float size) const;
    /// Those of the characters that take part in any kerning.
    std::u32string kerned_among(std::u32string_view codes) const;
    float kerning(char32_t first, char32_t second, float size);

    /// Appends the glyphs from left to right.
    void shape(const ShapingRun& run, float size, std::vector<ShapedGlyph>& glyphs);
    /// With the pen `shift` pixels to the right, and grown by `border` all round. Throws FileError.
    Coverage rasterize(std::uint32_t glyph, float size, float shift = 0, float border = 0);

private:
    struct Libraries;

    void check(int error, std::string_view failure) const;
    float per_unit(float size) const;

    Bytes content_;
    std::filesystem::path file_;
    FaceChoice choice_;
    std::unique_ptr<Libraries> libraries_;
};

} // namespace southpaw::assets
