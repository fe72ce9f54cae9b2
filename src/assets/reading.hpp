#pragma once

#include <southpaw/core/error.hpp>

#include <fmt/core.h>

#include <cmath>
#include <concepts>
#include <cstdint>
#include <span>

namespace southpaw::assets {

using ByteView = std::span<const std::byte>;

/// What is wrong with some content. Readers do not know their file's name: `naming_file` adds it.
class BadContent : public Error {
public:
    using Error::Error;
};

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> cause, Args&&... args) {
    throw BadContent(fmt::format(cause, std::forward<Args>(args)...));
}

template <class Read>
auto naming_file(const std::filesystem::path& file, Read&& read) {
    try {
        return read();
    } catch (const BadContent& bad) {
        throw FileError(file, bad.what());
    }
}

inline std::string_view as_chars(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline ByteView bytes_of(std::string_view text) {
    return std::as_bytes(std::span(text));
}

/// Whether a number from a file can be an index into `count` items.
inline bool is_index(double number, std::uint64_t count) {
    return number >= 0 && number < static_cast<double>(count) && number == std::floor(number);
}

template <std::integral T>
T little_endian(const std::byte* bytes, std::size_t count = sizeof(T)) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < count; ++i) {
        value |= std::to_integer<std::uint64_t>(bytes[i]) << (8 * i);
    }
    return static_cast<T>(value);
}

template <std::integral T>
T big_endian(const std::byte* bytes) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < sizeof(T); ++i) {
        value = value << 8 | std::to_integer<std::uint64_t>(bytes[i]);
    }
    return static_cast<T>(value);
}

/// Walks through binary content, and refuses it rather than step past its end.
class ByteReader {
public:
    explicit ByteReader(ByteView content) : content_(content) {}

    std::size_t position() const { return position_; }
    ByteView rest() const { return content_.subspan(position_); }

    void require(std::size_t count) const {
        if (count > rest().size()) {
            refuse("is cut short: it has {} bytes and needs at least {}", content_.size(), position_ + count);
        }
    }
    ByteView take(std::size_t count) {
        require(count);
        position_ += count;
        return content_.subspan(position_ - count, count);
    }
    void seek(std::size_t position) {
        position_ = 0;
        take(position);
    }

    std::uint8_t u8() { return next<std::uint8_t>(); }
    std::uint16_t u16() { return next<std::uint16_t>(); }
    std::uint32_t u32() { return next<std::uint32_t>(); }
    std::int32_t i32() { return next<std::int32_t>(); }
    std::uint32_t big_u32() { return big_endian<std::uint32_t>(take(4).data()); }

private:
    template <class T>
    T next() {
        return little_endian<T>(take(sizeof(T)).data());
    }

    ByteView content_;
    std::size_t position_ = 0;
};

} // namespace southpaw::assets
