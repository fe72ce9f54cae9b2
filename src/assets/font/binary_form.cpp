#include "assets/font/binary_form.hpp"

#include "assets/font/forms.hpp"

namespace southpaw::assets {

namespace {

int take_signed(ByteReader& reader) {
    return static_cast<std::int16_t>(reader.u16());
}

std::optional<char32_t> take_code(ByteReader& reader) {
    const std::uint32_t id = reader.u32();
    if (id == no_character_id) {
        return std::nullopt;
    }
    if (id > max_character_code) {
        refuse("has the character id {}, which is past the end of Unicode", id);
    }
    return id;
}

FontChannel take_channel(ByteReader& reader) {
    const std::uint8_t value = reader.u8();
    if (value > static_cast<int>(FontChannel::one)) {
        refuse("describes a channel as {}, which is outside 0 to 4", value);
    }
    return static_cast<FontChannel>(value);
}

std::string take_string(ByteReader& reader) {
    const std::string_view rest = as_chars(reader.rest());
    const std::string_view text = rest.substr(0, rest.find('\0'));
    reader.take(std::min(text.size() + 1, rest.size()));
    return std::string(text);
}

void require_block_size(ByteView block, std::size_t least, std::string_view name) {
    if (block.size() < least) {
        refuse("its {} block has {} bytes and needs at least {}", name, block.size(), least);
    }
}

std::size_t count_records(ByteView block, std::size_t record, std::string_view name) {
    if (block.size() % record != 0) {
        refuse("its {} block has {} bytes, which is not a multiple of {}", name, block.size(), record);
    }
    return block.size() / record;
}

void read_info_block(ByteReader block, FontDescriptor& descriptor) {
    constexpr std::size_t outline_offset = 13;
    constexpr std::uint8_t ansi_charset = 0;
    require_block_size(block.rest(), outline_offset + 1, "info");
    descriptor.font.size = take_signed(block);
    const bool is_unicode = (block.u8() & unicode_font_flag) != 0;
    descriptor.windows_1252 = block.u8() == ansi_charset && !is_unicode;
    block.seek(outline_offset);
    descriptor.font.outline = block.u8();
    descriptor.font.face = take_string(block);
}

void read_common_block(ByteReader block, FontDescriptor& descriptor) {
    constexpr std::size_t flags_offset = 10;
    require_block_size(block.rest(), flags_offset + 5, "common");
    descriptor.font.line_height = take_signed(block);
    descriptor.font.base = take_signed(block);
    descriptor.states_base = true;
    block.seek(flags_offset);
    descriptor.packed = (block.u8() & 0x81) != 0; // The only flag. Writers differ on which end is bit 7.
    descriptor.alpha_channel = take_channel(block);
    descriptor.color_channels = take_channel(block);
}

void read_pages_block(ByteReader block, FontDescriptor& descriptor) {
    while (!block.rest().empty()) {
        if (std::string name = take_string(block); !name.empty()) { // Short names may be padded.
            descriptor.page_files.push_back(std::move(name));
        }
        if (descriptor.page_files.size() > max_font_pages) {
            refuse("has more than the limit of {} pages", max_font_pages);
        }
    }
}

void read_glyphs_block(ByteReader block, FontData& font) {
    const std::size_t count = count_records(block.rest(), binary_glyph_bytes, "chars");
    if (font.glyphs.empty()) {
        font.glyphs.reserve(count);
    }
    for (std::size_t i = 0; i < count; ++i) {
        const std::optional<char32_t> code = take_code(block);
        Glyph glyph{.source = {block.u16(), block.u16(), block.u16(), block.u16()}};
        glyph.x_offset = take_signed(block);
        glyph.y_offset = take_signed(block);
        glyph.advance = take_signed(block);
        glyph.page = block.u8();
        glyph.channels = block.u8() & 15;
        add_glyph(font, code, glyph);
    }
}

void read_kerning_block(ByteReader block, FontData& font) {
    const std::size_t count = count_records(block.rest(), binary_kerning_bytes, "kerning");
    for (std::size_t i = 0; i < count; ++i) {
        const auto first = take_code(block);
        const auto second = take_code(block);
        const int amount = take_signed(block);
        if (first && second) {
            font.kerning.push_back({*first, *second, amount});
        }
    }
}

FontDescriptor read_blocks(ByteReader reader) {
    reader.take(3);
    if (const std::uint8_t version = reader.u8(); version != binary_font_version) {
        refuse("is in version {} of BMFont's binary form; only version 3 is supported", version);
    }
    FontDescriptor descriptor;
    while (!reader.rest().empty()) {
        const std::uint8_t type = reader.u8();
        const ByteReader block(reader.take(reader.u32()));
        switch (static_cast<FontBlock>(type)) {
        case FontBlock::info: read_info_block(block, descriptor); break;
        case FontBlock::common: read_common_block(block, descriptor); break;
        case FontBlock::pages: read_pages_block(block, descriptor); break;
        case FontBlock::glyphs: read_glyphs_block(block, descriptor.font); break;
        case FontBlock::kerning: read_kerning_block(block, descriptor.font); break;
        }
    }
    return descriptor;
}

} // namespace

FontDescriptor parse_binary_form(ByteView content, const std::filesystem::path& file) {
    return naming_file(file, [&] { return read_blocks(ByteReader(content)); });
}

} // namespace southpaw::assets
