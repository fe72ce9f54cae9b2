#pragma once

#include "gpu/d3d11/api.hpp"

#include <bit>
#include <cstring>
#include <utility>

namespace southpaw::gpu::d3d11 {

/// Calls that wait for the end of the frame. Direct3D cannot draw from a buffer while it is mapped, and
/// transient memory is written throughout the frame; keeping the calls costs far less than copying that.
class CommandList {
public:
    /// Takes a lambda of `NativeContext&`, whose captures are plain values.
    template <class Command>
    void add(const Command& command) {
        const Runner runner = [](NativeContext& context, const std::byte*& next) {
            take<Command>(next)(context);
        };
        put(runner);
        put(command);
    }

    /// The lambda also takes the start of a copy of the bytes.
    template <class Command>
    void add(std::span<const std::byte> bytes, const Command& command) {
        const Runner runner = [](NativeContext& context, const std::byte*& next) {
            const auto size = take<std::size_t>(next);
            const std::byte* const copy = std::exchange(next, next + size);
            take<Command>(next)(context, copy);
        };
        put(runner);
        put(bytes.size());
        put_bytes(bytes);
        put(command);
    }

    /// Until the commands have run.
    void keep(IUnknown* object) { kept_objects_.emplace_back(object); }

    /// Leaves the list empty.
    void run(NativeContext& context) {
        for (const std::byte* next = code_.data(); next != code_.data() + code_.size();) {
            const auto runner = take<Runner>(next);
            runner(context, next);
        }
        runs_since_needed_ = code_.size() > code_.capacity() / 8 ? 0 : runs_since_needed_ + 1;
        code_.clear();
        if (runs_since_needed_ > most_idle_runs && code_.capacity() > always_kept_bytes) {
            code_.shrink_to_fit();
        }
        kept_objects_.clear();
    }

private:
    using Runner = void (*)(NativeContext& context, const std::byte*& next);

    // What one huge frame has taken is given back.
    static constexpr std::uint64_t most_idle_runs = 240;
    static constexpr std::size_t always_kept_bytes = std::size_t{1} << 20;

    void put_bytes(std::span<const std::byte> bytes) {
        code_.insert(code_.end(), bytes.begin(), bytes.end());
    }

    template <class T>
    void put(const T& value) {
        put_bytes(std::bit_cast<std::array<std::byte, sizeof(T)>>(value));
    }

    template <class T>
    static T take(const std::byte*& next) {
        std::array<std::byte, sizeof(T)> bytes{};
        std::memcpy(bytes.data(), next, sizeof(T));
        next += sizeof(T);
        return std::bit_cast<T>(bytes);
    }

    Bytes code_;
    std::vector<ComPtr<IUnknown>> kept_objects_;
    std::uint64_t runs_since_needed_ = 0;
};

} // namespace southpaw::gpu::d3d11
