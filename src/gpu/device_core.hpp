#pragma once

#include "gpu/encoder.hpp"
#include "gpu/loss_guard.hpp"
#include "gpu/transient_ring.hpp"

#include <chrono>
#include <unordered_set>

namespace southpaw::gpu {

inline constexpr std::size_t max_buffer_size = std::size_t{1} << 30;

/// The front end of a device: its driver, its table of resources, and the rhythm of its frames. Resources
/// share it, so after shut_down it stays as an empty shell until the last of them has gone.
class DeviceCore : public std::enable_shared_from_this<DeviceCore> {
public:
    explicit DeviceCore(const DeviceDesc& desc);

    void shut_down() noexcept;
    void reset(const DeviceDesc& desc);

    /// Throws UsageError after shut_down.
    LossGuard& driver() const {
        if (!running_) {
            refuse_use_after_shut_down();
        }
        return guard_;
    }
    /// The driver, ready for a command that is not a draw.
    Driver& between_passes();
    /// The same, after the draws that are being batched.
    Driver& after_draws();

    Encoder& encoder() { return encoder_; }
    ObjectCache& cache() { return cache_; }
    const Log& log() const { return desc_.log; }
    DeviceStats stats() const;

    void enrol(Resource& resource) { resources_.insert(&resource); }
    void strike_off(Resource& resource) { resources_.erase(&resource); }
    /// Throws UsageError if the resource, a `what`, is another device's.
    void check_owns(const Resource& resource, std::string_view what) const;
    /// Destroys the object when the GPU has finished the present frame.
    void retire(std::unique_ptr<Object> object);

    TransientRing& ring(BufferUse use) { return rings_[static_cast<int>(use)]; }

    void defer(Batcher& batcher);
    bool is_waiting(const Batcher& batcher) const { return batcher_ == &batcher; }
    void flush_batcher();

    bool is_lost() const { return guard_.is_lost(); }
    std::uint64_t generation() const { return generation_; }
    void simulate_loss(int failed_attempts);
    /// Runs `read` after the draws so far, and finishes. After a loss it runs it again, or throws DeviceLost
    /// if the content was the GPU's.
    void read_back(std::string_view what, bool written_by_gpu, const std::function<void()>& read);

    void end_frame() { end_frame(desc_.frames_in_flight - 1); }
    void finish() { end_frame(0); }
    std::uint64_t frame_number() const { return frame_number_; }
    /// Whether the GPU is known to be done with that frame.
    bool has_finished(std::uint64_t frame) const { return frame < frames_finished_; }
    /// Stands for this frame of this device, and is never 0.
    std::uint64_t frame_token() const { return first_frame_token_ + frame_number_; }

private:
    static constexpr int max_frames_in_flight = 8;

    struct Retired {
        std::uint64_t frame;
        std::unique_ptr<Object> object;
    };

    struct Recovery {
        bool under_way = false;
        std::string lost_adapter;
        std::chrono::duration<double> spent{}; ///< On failed attempts.
        int losses_in_a_row = 0;               ///< With no frame finished between them.
        int simulated_failures = 0;
    };

    [[noreturn]] static void refuse_use_after_shut_down();
    void end_frame(int frames_left_running);
    /// Destroys the back end with all its objects, which the GPU must be done with.
    void release_objects();

    void recover();
    bool attempt_recovery();
    std::unique_ptr<Driver> open_replacement();
    void restore_or_lose(Resource& resource);

    DeviceDesc desc_;
    mutable LossGuard guard_;
    bool running_ = false;
    Recovery recovery_;
    std::uint64_t generation_ = 0;
    std::unordered_set<Resource*> resources_;
    std::vector<Retired> retired_;
    std::array<TransientRing, 2> rings_{{{*this, BufferUse::data}, {*this, BufferUse::constants}}};
    ObjectCache cache_{*this};
    Encoder encoder_{*this};
    Batcher* batcher_ = nullptr;
    std::uint64_t frame_number_ = 0;
    std::uint64_t frames_finished_ = 0;
    std::uint64_t first_frame_token_;
    std::array<Serial, max_frames_in_flight> frame_serials_{}; ///< Of the latest frames, the newest first.
};

} // namespace southpaw::gpu
