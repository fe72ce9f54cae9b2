#include "core/platform.hpp"

#include <southpaw/core/log.hpp>

#include <fmt/core.h>

#include <array>

namespace southpaw {

namespace {

void write_to_standard_error(LogLevel level, std::string_view message) {
    constexpr std::array prefixes{"", "warning: ", "error: "};
    platform::write_message(
        fmt::format("southpaw: {}{}\n", prefixes[static_cast<int>(level)], printable(message)));
}

} // namespace

Log::Log() : sink_(write_to_standard_error) {}

std::string printable(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    for (const char c : text) {
        const auto code = static_cast<unsigned char>(c);
        if ((code < 0x20 && c != '\t') || code == 0x7F) {
            result += fmt::format("\\x{:02x}", code);
        } else {
            result += c;
        }
    }
    return result;
}

} // namespace southpaw
