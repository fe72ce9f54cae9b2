#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <span>

namespace southpaw::gpu {

/// Gathers small writes to mapped memory, and makes them together, in whole cache lines. A part of a line
/// takes several times as long to cross the bus, and the next atomic operation would wait for each write to
/// arrive.
class PendingWrites {
public:
    /// `to` starts a cache line, and the rest of the last one may be overwritten.
    void add(std::span<const std::byte> content, std::byte* to) {
        const std::size_t count = (content.size() + sizeof(Line) - 1) / sizeof(Line);
        if (count > most_lines / 8) {
            std::memcpy(to, content.data(), content.size());
            return;
        }
        if (used_ + count > most_lines) {
            flush();
        }
        std::memcpy(&lines_[used_], content.data(), content.size());
        for (std::size_t i = 0; i < count; ++i) {
            places_[used_++] = to + i * sizeof(Line);
        }
    }

    void flush() {
        for (std::size_t i = 0; i < used_; ++i) {
            std::memcpy(places_[i], &lines_[i], sizeof(Line));
        }
        drop();
    }

    void drop() { used_ = 0; }

private:
    using Line = std::array<std::byte, 64>;
    static constexpr std::size_t most_lines = 128;

    std::array<Line, most_lines> lines_{};
    std::array<std::byte*, most_lines> places_{};
    std::size_t used_ = 0;
};

} // namespace southpaw::gpu
