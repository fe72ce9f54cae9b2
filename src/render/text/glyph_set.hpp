#pragma once

#include <southpaw/gpu/texture.hpp>
#include <southpaw/render/font.hpp>

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace southpaw::render {

/// The content of a Font: its glyphs, arranged for quick layout.
class GlyphSet {
public:
    struct Kern {
        char32_t second;
        float amount;
    };

    struct Entry {
        char32_t code = 0;
        std::array<std::uint16_t, 4> source{};
        Vec2 offset{0, 0};
        float advance = 0;
        const Texture* page = nullptr; ///< Null if it has no ink.
        std::span<const Kern> kerns;   ///< With the glyphs that may follow, in order.
        std::uint64_t kern_filter = 0; ///< Bit n is set if any of those has a code of n modulo 64.
    };

    GlyphSet(Device& device, FontData data);
    GlyphSet(const GlyphSet&) = delete;
    GlyphSet& operator=(const GlyphSet&) = delete;

    int line_height() const { return line_height_; }

    /// Calls `place(glyph, pen)` for each glyph with ink, and returns the size of the text.
    template <class Place>
    Vec2 lay_out(std::string_view text, Place place) const {
        Vec2 pen(0);
        float widest = 0;
        const Entry* previous = &no_glyph_;
        while (!text.empty()) {
            const char32_t code = take_character(text);
            if (code < ' ') [[unlikely]] {
                widest = std::max(widest, pen.x);
                pen = after_control(code, pen);
                previous = &no_glyph_;
                continue;
            }
            const Entry& glyph = code < latin_.size() ? *latin_[code] : find(code);
            pen.x += kerning(*previous, glyph.code);
            if (glyph.page != nullptr) {
                place(glyph, pen);
            }
            pen.x += glyph.advance;
            previous = &glyph;
        }
        return {std::max(widest, pen.x), pen.y + static_cast<float>(line_height_)};
    }

private:
    static char32_t take_character(std::string_view& text) {
        if (const auto byte = static_cast<unsigned char>(text.front()); byte < 0x80) {
            text.remove_prefix(1);
            return byte;
        }
        return take_wide_character(text);
    }

    static float kerning(const Entry& first, char32_t second) {
        if ((first.kern_filter >> second % 64 & 1) == 0) {
            return 0;
        }
        const auto kern = std::ranges::lower_bound(first.kerns, second, {}, &Kern::second);
        return kern != first.kerns.end() && kern->second == second ? kern->amount : 0;
    }

    static char32_t take_wide_character(std::string_view& text);
    Entry make_entry(const Glyph& glyph) const;
    void attach_kerning(std::vector<KerningPair> pairs);
    const Entry& find(char32_t code) const;
    Vec2 after_control(char32_t code, Vec2 pen) const;

    int line_height_;
    std::vector<Texture> pages_;
    std::vector<Kern> kerns_;
    std::unordered_map<char32_t, Entry> entries_;
    std::array<const Entry*, 256> latin_{};
    Entry replacement_;
    Entry no_glyph_;
};

} // namespace southpaw::render
