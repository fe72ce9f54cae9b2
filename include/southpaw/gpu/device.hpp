#pragma once

#include <southpaw/core/error.hpp>
#include <southpaw/core/log.hpp>
#include <southpaw/gpu/adapter.hpp>
#include <southpaw/gpu/buffer.hpp>

namespace southpaw {

struct DeviceDesc {
    Backend backend = Backend::automatic; ///< `automatic` obeys SOUTHPAW_BACKEND.
    std::string adapter;      ///< A part of its name, in any letter case. Empty obeys SOUTHPAW_ADAPTER.
    int frames_in_flight = 2; ///< How many frames the GPU may be behind, from 1 to 8.
    bool validation = false;  ///< Sends the driver's checks to `log`. SOUTHPAW_VALIDATION=1 does so too.
    Log log;
    double recovery_seconds = 10; ///< How long to try for a new device after a loss.
    /// Where compiled pipelines are kept between runs; empty for nowhere. Left out, it obeys SOUTHPAW_CACHE,
    /// a folder or "off", and else is in the user's cache folder.
    std::optional<std::filesystem::path> cache_folder;
};

/// A device recovers from a loss by itself, so a program meets this only where it reads back what was lost.
class DeviceLost : public DeviceError {
public:
    using DeviceError::DeviceError;
};

/// Counts since the device was made.
struct DeviceStats {
    std::uint64_t draws = 0;
    std::uint64_t triangles = 0; ///< As the draws ask for them, before any is culled.
    std::uint64_t passes = 0;
    std::uint64_t pipelines = 0;       ///< Compiled by the driver.
    std::uint64_t transient_bytes = 0; ///< Held now, for all frames in flight.
};

/// Memory that the CPU writes and the GPU reads, good until the frame ends. Write it before the draw that
/// uses it, and do not read it: it may be on the far side of the bus.
struct Transient {
    std::span<std::byte> memory;
    BufferSlice slice;
};

/// Something that gathers draws in order to make them together. See Device::defer.
class Batcher {
public:
    virtual void flush() = 0;

protected:
    ~Batcher() = default;
};

/// A GPU. It and everything made from it belong to one thread at a time. A resource that outlives it does no
/// harm, but throws UsageError if it is used.
class Device {
public:
    /// Throws DeviceError if there is no usable adapter.
    explicit Device(const DeviceDesc& desc = {});
    ~Device();
    Device(Device&& other) noexcept;
    Device& operator=(Device&& other) noexcept;

    /// A second handle, which does not keep the device going.
    Device borrow();

    /// A reset or a recovery may change it.
    const AdapterInfo& adapter() const;
    const Log& log() const;
    DeviceStats stats() const;

    /// The start is aligned for any use. Throws UsageError unless `size` is from 1 byte to 1 GiB.
    Transient allocate(std::size_t size, BufferUse use = BufferUse::data);
    /// Transient memory with a copy of `content`.
    BufferSlice upload(std::span<const std::byte> content, BufferUse use = BufferUse::data);

    /// Sends the frame's work to the GPU, and waits if that is too many frames behind. Presenting and reading
    /// back end the frame too. On a lost device it makes one attempt to recover, and throws DeviceError when
    /// the attempts have used up `recovery_seconds`.
    void end_frame();
    /// Ends the frame and waits until the GPU is done.
    void finish();
    /// How many frames have ended.
    std::uint64_t frame_number() const;

    /// Starts again, on the adapter that `desc` chooses. Every resource comes back with what the program put
    /// in it; what the GPU drew or computed is lost. If there is no such adapter, it throws and nothing
    /// changes.
    /// If the adapter cannot hold some resource, that one's error is thrown, and the others work.
    void reset(const DeviceDesc& desc);

    /// Starts at 0, and goes up with each reset and each recovery from a loss. What the GPU had drawn or
    /// computed must then be made again; all else is back by itself.
    std::uint64_t generation() const;
    /// From a loss until the recovery. Every call still works, but nothing is drawn.
    bool is_lost() const;
    /// Lets a program test itself: the device is lost now, and that many attempts to recover fail.
    void simulate_loss(int failed_attempts = 0);

    /// Flushes any other batcher, and promises to flush this one before whatever is next drawn, cleared,
    /// written or read. So everything happens in the order of the calls, however it is batched.
    void defer(Batcher& batcher);
    /// Flushes whichever batcher is waiting.
    void flush();
    /// Flushes the batcher if it is waiting. Its destructor must call this; errors go to the log.
    void withdraw(Batcher& batcher) noexcept;

private:
    friend gpu::Access;

    Device(std::shared_ptr<gpu::DeviceCore> core, bool owner);

    std::shared_ptr<gpu::DeviceCore> core_;
    bool owner_ = false;
};

} // namespace southpaw
