#include "assets/model/base64.hpp"

#include "assets/reading.hpp"

namespace southpaw::assets {

Bytes decode_base64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Bytes bytes;
    unsigned bits = 0;
    int bit_count = 0;
    for (const char c : text.substr(0, text.find('='))) {
        const std::size_t digit = digits.find(c);
        if (digit == std::string_view::npos) {
            refuse("is damaged: its embedded data is not base64");
        }
        bits = bits << 6 | static_cast<unsigned>(digit);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes.push_back(static_cast<std::byte>(bits >> bit_count));
        }
    }
    return bytes;
}

} // namespace southpaw::assets
