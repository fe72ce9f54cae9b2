#include "assets/font/entries.hpp"

#include <pugixml.hpp>

namespace southpaw::assets {

namespace {

struct ElementEntry {
    pugi::xml_node element;

    template <class... Keys>
    std::array<FontField, sizeof...(Keys)> fields(const Keys&... keys) const {
        std::array found{FontField{keys}...};
        for (const pugi::xml_attribute attribute : element.attributes()) {
            const std::string_view key = attribute.name();
            for (FontField& field : found) {
                if (same_word(field.key, key)) {
                    field.text = attribute.value();
                    break;
                }
            }
        }
        return found;
    }
};

/// Generators that label each glyph with its character do not escape the quote. Lengths stay as they were.
std::string without_bare_quotes(std::string_view text) {
    constexpr std::string_view bare = R"(=""")";
    std::string mended(text);
    for (std::size_t at = text.find(bare); at != std::string_view::npos; at = text.find(bare, at + 1)) {
        mended[at + 2] = '\'';
    }
    return mended;
}

} // namespace

FontDescriptor parse_xml_form(std::string_view text, const std::filesystem::path& file) {
    const auto error_at = [&](std::ptrdiff_t offset, std::string_view cause) {
        return FileError(file, 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n')), cause);
    };
    constexpr std::ptrdiff_t max_parts = 1 << 22; // Each takes pugixml up to 128 bytes.
    if (std::ssize(text) > max_parts &&
        std::ranges::count_if(text, [](char c) { return c == '<' || c == '='; }) > max_parts) {
        throw FileError(file, fmt::format("has more than the limit of {} tags and attributes", max_parts));
    }
    std::string buffer = without_bare_quotes(text);
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer_inplace(buffer.data(), buffer.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
        throw error_at(parsed.offset, fmt::format("is cut short or not XML: {}", parsed.description()));
    }

    FontDescriptor descriptor;
    EntryReader<ElementEntry> reader(descriptor);
    const auto read = [&](pugi::xml_node element) {
        try {
            reader.read(element.name(), {element});
        } catch (const BadContent& bad) {
            throw error_at(element.offset_debug(), bad.what());
        }
    };
    for (const pugi::xml_node element : document.document_element().children()) {
        read(element);
        for (const pugi::xml_node child : element) {
            read(child);
        }
    }
    return descriptor;
}

} // namespace southpaw::assets
