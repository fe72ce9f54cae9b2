#pragma once

#include <southpaw/assets/font_file.hpp>
#include <southpaw/core/vector.hpp>
#include <southpaw/gpu/device.hpp>
#include <southpaw/gpu/texture.hpp>

#include <variant>

namespace southpaw {

namespace render {
class FontState;
}

struct FontOptions {
    /// Pixels to the em, up to 16,384. 0 means a bitmap font's own size, and 20 for an outline font.
    float size = 0;
    int face = 0;                  ///< Which one of a collection, such as a `.ttc` file.
    std::optional<GlyphKind> kind; ///< For a bitmap font whose pages would be taken for another kind.

    bool operator==(const FontOptions&) const = default;
};

/// A font of either sort as its files have it: a bitmap font, or the bytes of a TrueType or OpenType file.
struct FontContent {
    std::variant<FontData, Bytes> data;
    FontOptions options;
    std::filesystem::path name = "<memory>"; ///< For errors.
};

/// The part of Font::load that needs no device, and so suits any thread. Throws FileError.
FontContent load_font_content(const std::filesystem::path& file, const FontOptions& options = {});

enum class FontWeight : std::uint16_t {
    thin = 100,
    extra_light = 200,
    light = 300,
    regular = 400,
    medium = 500,
    semibold = 600,
    bold = 700,
    extra_bold = 800,
    black = 900,
};

enum class FontSlant : std::uint8_t { upright, italic };

/// `start` is the left of a paragraph that runs left to right, and the right of one that runs right to left.
enum class TextAlign : std::uint8_t { start, center, end, left, right };

/// `automatic` lets the first letter of each paragraph decide.
enum class TextDirection : std::uint8_t { automatic, left_to_right, right_to_left };

/// How text is set in lines. Lengths are pixels at the font's size, before any scale.
struct TextLayout {
    float width = 0;                    ///< Where lines wrap. With 0 they do not.
    TextAlign align = TextAlign::start; ///< Within the width, or else within the longest line.
    float line_spacing = 1;             ///< In line heights.
    int tab_size = 4;                   ///< In spaces.
    TextDirection direction = TextDirection::automatic;

    bool operator==(const TextLayout&) const = default;
};

/// A bitmap or outline font at one size, ready for Canvas::text. Copies share it, and it belongs to the
/// thread of its device.
///
/// Text is UTF-8, of up to 16 MiB. A character that neither the font nor a fallback has, or a byte that is
/// not UTF-8, shows as a replacement mark.
class Font {
public:
    /// Throws UsageError if a glyph lies outside its page.
    Font(Device& device, FontData data);
    /// Also throws FileError for a damaged outline font.
    Font(Device& device, FontContent content);

    /// Reads a BMFont descriptor and its pages, or a TrueType or OpenType file. Throws FileError.
    static Font load(Device& device, const std::filesystem::path& file, const FontOptions& options = {});
    static Font load(Device& device, const std::filesystem::path& file, float size);
    /// The installed face that is likest to this, with all the others as fallbacks. The family may be
    /// "sans-serif", "serif" or "monospace"; one that is not installed gets a substitute, and a warning in
    /// the device's log. Throws Error if there are no fonts at all.
    static Font system(Device& device, std::string_view family, float size,
                       FontWeight weight = FontWeight::regular, FontSlant slant = FontSlant::upright);
    /// A plain face of printable ASCII that needs no file, with lines `size` pixels apart, from 8 to 256.
    static Font built_in(Device& device, int size = 20);

    /// The same faces and textures at another size. Fallbacks keep their proportion.
    Font with_size(float size) const;
    /// Takes what this font lacks from `fallback`, at that one's size and on this one's baseline.
    Font with_fallback(const Font& fallback) const;

    std::string family() const;
    /// These three are in pixels.
    float size() const;
    int line_height() const;
    /// From the top of a line to its baseline.
    int base() const;

    /// The advance of the longest line, and the height of all the lines. Throws UsageError for a layout that
    /// makes no sense.
    Vec2 measure(std::string_view text, const TextLayout& layout = {}) const;

    /// These three ask the font's first face alone, and count in texels of its pages. An outline font draws
    /// the glyph into its atlas, where it stays at least until the frame ends.
    std::optional<Glyph> glyph(char32_t code) const;
    int kerning(char32_t first, char32_t second) const;
    /// With premultiplied alpha. Throws UsageError if there is no such page.
    Texture page(int index) const;

    /// Makes this font and its copies into `fresh`. A Text, or a font derived from this one, stays as it was.
    void replace(const Font& fresh) const;
    /// How many copies there are.
    long use_count() const { return state_.use_count(); }

private:
    friend class Canvas;
    friend class Text;

    explicit Font(std::shared_ptr<render::FontState> state);

    render::FontState& state() const { return **state_; }

    std::shared_ptr<std::shared_ptr<render::FontState>> state_;
};

} // namespace southpaw
