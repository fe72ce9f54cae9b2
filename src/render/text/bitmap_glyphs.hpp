#pragma once

#include "render/text/code_table.hpp"
#include "render/text/layout.hpp"

#include <deque>
#include <unordered_map>

namespace southpaw::render {

class BitmapGlyphs final : public GlyphSource {
public:
    /// Throws UsageError for data that contradicts itself. If the data is that of a `file`, its pages are
    /// read from there again after a lost device, and keep no copy in main memory.
    BitmapGlyphs(Device& device, FontData data, const std::filesystem::path& file);

    float own_size() const { return own_size_; }

    /// Does all of layout in one pass, with the same result, for text that needs only kerning and newlines.
    /// Returns false for any other. `set.layout` gets its measures but no glyphs.
    bool set_plainly(std::string_view text, float size, LineMetrics line, SetText& set) const;

    std::string family() const override { return font_.face; }
    LineMetrics metrics(float size) const override;
    bool has(char32_t code) const override { return find(code) != nullptr; }
    void shape(const ShapingRun& run, float size, std::vector<ShapedGlyph>& glyphs) override;
    float picture_size(float /*size*/, float /*zoom*/) const override { return own_size_; }
    PagedQuad picture(std::uint32_t glyph, float picture_size, Vec2 pen) override;
    std::optional<Glyph> glyph(char32_t code, float size) override;
    int kerning(char32_t first, char32_t second, float /*size*/) override { return kerning(first, second); }
    Texture page(int index) const override;

private:
    static constexpr char32_t ascii_end = 128;

    struct Entry {
        GlyphQuad quad{};          ///< From the pen at the top of the line.
        GlyphPage* page = nullptr; ///< Null if it has no ink.
        float advance = 0;
        bool exists = false;
        bool is_plain = false;
    };

    int kerning(char32_t first, char32_t second) const {
        return (first | second) < ascii_end ? ascii_kerning_[first * ascii_end + second]
               : wide_kerning_.empty()      ? 0
                                            : wide_kerning(first, second);
    }

    int wide_kerning(char32_t first, char32_t second) const;
    const Entry* find(char32_t code) const;
    /// That of a stand-in, if the font lacks it.
    std::uint32_t id_of(char32_t code) const;
    Entry make_entry(const Glyph& glyph);
    void add(const Glyph& glyph);
    void join_arabic();

    FontData font_; ///< With no pages once they are textures.
    float own_size_;
    std::deque<GlyphPage> pages_;
    std::vector<Entry> entries_; ///< A glyph's id is its place here, which for ASCII is its code.
    CodeTable wide_ids_;
    std::uint32_t replacement_id_ = 0;
    std::uint32_t nothing_id_ = 0;
    std::vector<std::int16_t> ascii_kerning_;
    std::unordered_map<std::uint64_t, int> wide_kerning_;
    std::u32string shown_; ///< The run that is being shaped, in the forms that its characters take there.
};

} // namespace southpaw::render
