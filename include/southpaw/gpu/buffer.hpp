#pragma once

#include <southpaw/core/file.hpp>
#include <southpaw/core/format.hpp>

#include <functional>
#include <memory>
#include <span>
#include <string>

namespace southpaw {

class Device;

namespace gpu {
class BufferResource;
class DeviceCore;
struct Access;
} // namespace gpu

/// The bytes of a contiguous range of plain values, such as a vector of vertices.
template <class Range>
std::span<const std::byte> bytes_of(const Range& values) {
    static_assert(std::is_trivially_copyable_v<typename decltype(std::span(values))::value_type>);
    return std::as_bytes(std::span(values));
}

enum class BufferUse : std::uint8_t {
    data,      ///< Vertices, indices, and the buffers of t and u slots.
    constants, ///< The buffers of b slots.
};

struct BufferOptions {
    BufferUse use = BufferUse::data;
    Format format = Format::unknown; ///< Of the elements, for `Buffer<T>` and `RWBuffer<T>`.
    bool writable = false;           ///< Whether it may fill a u slot.
    bool immutable = false;          ///< Whether `write` is refused.
    std::string name;                ///< For messages and debuggers.
};

/// Gives a buffer's content again, after a loss or a reset. It must not use the device.
using BufferSource = std::function<Bytes()>;

/// A range of a Buffer, which it keeps alive, or of a frame's transient memory.
class BufferSlice {
public:
    /// No buffer.
    BufferSlice() = default;

    explicit operator bool() const { return resource_ != nullptr; }
    std::size_t size() const { return size_; }

    /// Throws UsageError if the part reaches past the end.
    BufferSlice slice(std::size_t offset, std::size_t size) const;

    bool operator==(const BufferSlice&) const = default;

private:
    friend gpu::Access;

    std::shared_ptr<gpu::BufferResource> resource_;
    std::size_t offset_ = 0;
    std::size_t size_ = 0;
    /// Transient memory is not owned: `resource_` may be followed only while this is its device's frame
    /// token.
    std::uint64_t frame_token_ = 0;
};

/// Memory of the GPU's that lasts. Copies share it; it is released when the last has gone and the GPU is
/// done. For data that changes every frame, Device::allocate is faster.
class Buffer : public BufferSlice {
public:
    /// No buffer.
    Buffer() = default;
    /// All zero. Throws UsageError if it is empty, or if the adapter cannot do what the options ask.
    Buffer(Device& device, std::size_t size, BufferOptions options = {});
    /// It keeps a copy of the content in main memory, unless it has a `source` and until it is written. If
    /// the source throws or gives another length, the buffer comes back as zeros, with a warning.
    Buffer(Device& device, std::span<const std::byte> content, BufferOptions options = {},
           BufferSource source = {});

    /// Takes effect between the draws before it and those after. Throws UsageError if it is immutable, or the
    /// content reaches past its end.
    void write(std::size_t offset, std::span<const std::byte> content) const;
    /// Waits for the GPU, and ends the frame. Throws DeviceLost if it is writable and the device is lost.
    Bytes read() const;

    /// The hidden count that Append, Consume and IncrementCounter keep. It starts at 0.
    void set_counter(std::uint32_t count) const;
    /// Waits for the GPU, as `read` does.
    std::uint32_t read_counter() const;
};

} // namespace southpaw
