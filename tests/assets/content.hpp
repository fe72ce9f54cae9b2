#pragma once

#include "support/printing.hpp"

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>

/// Test files are built as strings, which join with `+`.
namespace southpaw::test {

template <class T>
std::string packed(std::initializer_list<T> values) {
    return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T)};
}

inline std::string u8(std::initializer_list<std::uint8_t> values) {
    return packed(values);
}

inline std::string u16(std::initializer_list<std::uint16_t> values) {
    return packed(values);
}

inline std::string u32(std::initializer_list<std::uint32_t> values) {
    return packed(values);
}

inline std::string f32(std::initializer_list<float> values) {
    return packed(values);
}

inline std::string zeros(std::size_t count) {
    std::string bytes(count, '\0');
    return bytes;
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

inline std::span<const std::byte> bytes_of(std::string_view content) {
    return std::as_bytes(std::span(content));
}

inline std::string string_of(std::span<const std::byte> content) {
    return {reinterpret_cast<const char*>(content.data()), content.size()};
}

} // namespace southpaw::test
