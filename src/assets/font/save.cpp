#include "assets/font/binary_form.hpp"
#include "assets/font/forms.hpp"
#include "assets/image/codecs.hpp"
#include "core/misuse.hpp"

#include <southpaw/core/file_set.hpp>

#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

namespace southpaw {

using namespace assets;

namespace {

namespace fs = std::filesystem;

/// A font and the names of its pages, as the three forms tell them.
struct SavedFont {
    const FontData& font;
    std::vector<std::string> page_files;

    /// BMFont makes it negative when it is that of the em.
    int size() const { return -font.size; }
    Size page_size() const { return font.pages.front().size(); }
    std::size_t glyph_count() const { return font.glyphs.size() + (font.replacement ? 1 : 0); }
    int id_of(const Glyph& glyph) const {
        return font.replacement && &glyph == &*font.replacement ? -1 : static_cast<int>(glyph.code);
    }
    int alpha_channel() const {
        return static_cast<int>(font.outline > 0 ? FontChannel::outline : FontChannel::glyph);
    }
    int color_channels() const { return static_cast<int>(is_white ? FontChannel::one : FontChannel::glyph); }

    bool is_white = std::ranges::all_of(font.pages, [](const Image& page) {
        return std::ranges::all_of(page.pixels(), [](Rgba8 t) { return (t.r & t.g & t.b) == 255; });
    });
};

struct SavedField {
    SavedField(const char* name, std::integral auto number) : key(name), text(std::to_string(number)) {}
    SavedField(const char* name, std::string words, bool is_name = false)
        : key(name), text(std::move(words)), quoted(is_name) {}

    const char* key;
    std::string text;
    bool quoted = false;
};

using SavedFields = std::initializer_list<SavedField>;

/// The text and XML forms. An entry follows the `list` that it belongs to, or stands alone.
template <class Writer>
void write_entries(const SavedFont& saved, Writer& writer) {
    const FontData& font = saved.font;
    writer.entry("info", {{"face", font.face, true},
                          {"size", saved.size()},
                          {"bold", 0},
                          {"italic", 0},
                          {"charset", "", true},
                          {"unicode", 1},
                          {"stretchH", 100},
                          {"smooth", 1},
                          {"aa", 1},
                          {"padding", "0,0,0,0"},
                          {"spacing", "1,1"},
                          {"outline", font.outline}});
    const int colors = saved.color_channels();
    writer.entry("common", {{"lineHeight", font.line_height},
                            {"base", font.base},
                            {"scaleW", saved.page_size().width},
                            {"scaleH", saved.page_size().height},
                            {"pages", font.pages.size()},
                            {"packed", 0},
                            {"alphaChnl", saved.alpha_channel()},
                            {"redChnl", colors},
                            {"greenChnl", colors},
                            {"blueChnl", colors}});
    if (font.kind != GlyphKind::picture) {
        writer.entry("distanceField", {{"fieldType", font.kind == GlyphKind::distance ? "sdf" : "msdf"},
                                       {"distanceRange", fmt::format("{}", font.distance_range)}});
    }
    writer.list("pages", {});
    for (std::size_t id = 0; id < saved.page_files.size(); ++id) {
        writer.entry("page", {{"id", id}, {"file", saved.page_files[id], true}});
    }
    writer.list("chars", {{"count", saved.glyph_count()}});
    for_each_glyph(font, [&](const Glyph& glyph) {
        const auto [x, y, width, height] = glyph.source;
        writer.entry("char", {{"id", saved.id_of(glyph)},
                              {"x", x},
                              {"y", y},
                              {"width", width},
                              {"height", height},
                              {"xoffset", glyph.x_offset},
                              {"yoffset", glyph.y_offset},
                              {"xadvance", glyph.advance},
                              {"page", glyph.page},
                              {"chnl", glyph.channels}});
    });
    if (!font.kerning.empty()) {
        writer.list("kernings", {{"count", font.kerning.size()}});
    }
    for (const auto [first, second, amount] : font.kerning) {
        writer.entry("kerning", {{"first", first + 0U}, {"second", second + 0U}, {"amount", amount}});
    }
}

class TextFormWriter {
public:
    void entry(std::string_view tag, SavedFields fields) {
        text_ += tag;
        for (const SavedField& field : fields) {
            if (field.text.find_first_of("\"\r\n") != std::string::npos) {
                misuse("BMFont's text form cannot hold a {} with a quote or a line break", field.key);
            }
            text_ += fmt::format(" {0}={1}{2}{1}", field.key, field.quoted ? "\"" : "", field.text);
        }
        text_ += '\n';
    }

    void list(std::string_view tag, SavedFields fields) {
        if (!std::empty(fields)) {
            entry(tag, fields);
        }
    }

    std::string finish() { return std::move(text_); }

private:
    std::string text_;
};

class XmlFormWriter {
public:
    void entry(const char* tag, SavedFields fields) { append(parent_, tag, fields); }
    void list(const char* tag, SavedFields fields) { parent_ = append(root_, tag, fields); }

    std::string finish() const {
        std::ostringstream stream;
        document_.save(stream, "  ");
        return stream.str();
    }

private:
    static pugi::xml_node append(pugi::xml_node parent, const char* tag, SavedFields fields) {
        pugi::xml_node element = parent.append_child(tag);
        for (const SavedField& field : fields) {
            if (!element.append_attribute(field.key).set_value(field.text.c_str())) {
                throw std::bad_alloc();
            }
        }
        if (!element) {
            throw std::bad_alloc();
        }
        return element;
    }

    pugi::xml_document document_;
    pugi::xml_node root_ = document_.append_child("font");
    pugi::xml_node parent_ = root_;
};

template <class Writer>
std::string entries_of(const SavedFont& saved) {
    Writer writer;
    write_entries(saved, writer);
    return writer.finish();
}

/// Appends each value in as many bytes as a `Width` has, the lowest first.
template <class Width>
void put_numbers(std::string& bytes, std::integral auto... values) {
    for (const std::uint32_t value : {static_cast<std::uint32_t>(values)...}) {
        for (std::size_t i = 0; i < sizeof(Width); ++i) {
            bytes += static_cast<char>(value >> (8 * i));
        }
    }
}

std::string binary_form_of(const SavedFont& saved) {
    const FontData& font = saved.font;
    if (font.kind != GlyphKind::picture) {
        misuse("BMFont's binary form cannot say that a font is a distance field");
    }
    std::string bytes = "BMF";
    put_numbers<std::uint8_t>(bytes, binary_font_version);
    std::string block;
    const auto end_block = [&](FontBlock type) {
        put_numbers<std::uint8_t>(bytes, static_cast<int>(type));
        put_numbers<std::uint32_t>(bytes, block.size());
        bytes += std::exchange(block, {});
    };

    put_numbers<std::uint16_t>(block, saved.size());
    put_numbers<std::uint8_t>(block, smooth_font_flag | unicode_font_flag, /*charset*/ 0);
    put_numbers<std::uint16_t>(block, /*stretch*/ 100);
    put_numbers<std::uint8_t>(block, /*aa*/ 1, /*padding*/ 0, 0, 0, 0, /*spacing*/ 1, 1, font.outline);
    block += font.face + '\0';
    end_block(FontBlock::info);

    const auto [width, height] = saved.page_size();
    const int colors = saved.color_channels();
    put_numbers<std::uint16_t>(block, font.line_height, font.base, width, height, font.pages.size());
    put_numbers<std::uint8_t>(block, /*packed*/ 0, saved.alpha_channel(), colors, colors, colors);
    end_block(FontBlock::common);

    for (const std::string& name : saved.page_files) {
        block += name + '\0';
    }
    end_block(FontBlock::pages);

    for_each_glyph(font, [&](const Glyph& glyph) {
        put_numbers<std::uint32_t>(block, saved.id_of(glyph));
        put_numbers<std::uint16_t>(block, glyph.source.x, glyph.source.y, glyph.source.width,
                                   glyph.source.height, glyph.x_offset, glyph.y_offset, glyph.advance);
        put_numbers<std::uint8_t>(block, glyph.page, glyph.channels);
    });
    end_block(FontBlock::glyphs);

    for (const auto [first, second, amount] : font.kerning) {
        put_numbers<std::uint32_t>(block, first, second);
        put_numbers<std::uint16_t>(block, amount);
    }
    if (!block.empty()) {
        end_block(FontBlock::kerning);
    }
    return bytes;
}

} // namespace

void save_font(const FontData& font, const fs::path& file, FontForm form) {
    if (font.pages.empty() || font.pages.size() > max_font_pages) {
        misuse("a BMFont font has from 1 to {} pages, not {}", max_font_pages, font.pages.size());
    }
    SavedFont saved{font};
    // The binary form needs names of one length.
    const std::size_t digits = std::to_string(font.pages.size() - 1).size();
    for (std::size_t page = 0; page < font.pages.size(); ++page) {
        saved.page_files.push_back(fmt::format("{}_{:0{}}.png", to_utf8(file.stem()), page, digits));
    }
    const std::string descriptor = form == FontForm::binary ? binary_form_of(saved)
                                   : form == FontForm::xml  ? entries_of<XmlFormWriter>(saved)
                                                            : entries_of<TextFormWriter>(saved);
    std::vector<Bytes> pages(font.pages.size());
    std::vector<OutputFile> files;
    for (std::size_t page = 0; page < pages.size(); ++page) {
        pages[page] = encode_png(font.pages[page]);
        files.push_back({file.parent_path() / to_path(saved.page_files[page]), pages[page]});
    }
    files.push_back({file, bytes_of(descriptor)}); // Last, since that is what a reader watches.
    write_files(files);
}

} // namespace southpaw
