#include <southpaw/core/encoding.hpp>
#include <southpaw/core/error.hpp>

#include <utf8.h>

namespace southpaw {

Bytes read_as_utf8(const std::filesystem::path& file, std::size_t limit) {
    Bytes content = read_file(file, limit);
    const auto unit_at = [&](std::size_t start, std::size_t high) {
        return static_cast<char16_t>(std::to_integer<int>(content[start + high]) << 8 |
                                     std::to_integer<int>(content[start + 1 - high]));
    };
    constexpr char16_t byte_order_mark = 0xFEFF;
    if (content.size() < 2 || (unit_at(0, 0) != byte_order_mark && unit_at(0, 1) != byte_order_mark)) {
        return content;
    }
    if (content.size() % 2 != 0) {
        throw FileError(file, "is cut short, inside a character of UTF-16");
    }
    const std::size_t high = unit_at(0, 0) == byte_order_mark ? 0 : 1;
    std::u16string units;
    units.reserve(content.size() / 2);
    for (std::size_t start = 2; start < content.size(); start += 2) {
        units += unit_at(start, high);
    }
    content = Bytes();
    try {
        const std::string text = utf8::utf16to8(units);
        const std::span bytes = std::as_bytes(std::span(text));
        return {bytes.begin(), bytes.end()};
    } catch (const utf8::invalid_utf16&) {
        throw FileError(file, "has half a character of UTF-16");
    }
}

} // namespace southpaw
