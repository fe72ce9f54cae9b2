#include "gpu/device_core.hpp"

#include "core/misuse.hpp"
#include "gpu/adapter_choice.hpp"

#include <algorithm>
#include <limits>
#include <random>
#include <utility>

namespace southpaw::gpu {

namespace {

constexpr std::size_t most_cached_samplers = 1024;

} // namespace

Resource::Resource(std::shared_ptr<DeviceCore> device) : device_(std::move(device)) {
    device_->enrol(*this);
}

Resource::~Resource() {
    device_->strike_off(*this);
}

void Resource::refuse_missing_object() const {
    device_->driver(); // Throws if it has been destroyed.
    throw DeviceError("the resource could not be made again when its device was reset");
}

DeviceCore::DeviceCore(const DeviceDesc& desc)
    : first_frame_token_(std::uint64_t{std::random_device()()} << 31 | 1) {
    reset(desc);
    generation_ = 0;
}

void DeviceCore::refuse_use_after_shut_down() {
    misuse("the device has been destroyed");
}

void DeviceCore::reset(const DeviceDesc& desc) {
    if (desc.frames_in_flight < 1 || desc.frames_in_flight > max_frames_in_flight) {
        misuse("frames_in_flight is {}; it must be 1 to {}", desc.frames_in_flight, max_frames_in_flight);
    }
    if (!(desc.recovery_seconds >= 0)) {
        misuse("recovery_seconds is {}; it must be 0 or more", desc.recovery_seconds);
    }
    std::unique_ptr<Driver> next = open_driver(desc);
    shut_down();
    guard_.open(std::move(next));
    running_ = true;
    desc_ = desc;
    recovery_ = {};
    ++generation_;
    std::exception_ptr first_failure;
    for (Resource* resource : resources_) {
        try {
            resource->restore();
        } catch (const Error&) {
            first_failure = first_failure ? first_failure : std::current_exception();
        }
    }
    if (first_failure) {
        std::rethrow_exception(first_failure);
    }
}

void DeviceCore::shut_down() noexcept {
    if (!running_) {
        return;
    }
    // Each step must be tried even if the one before has failed.
    const auto attempt = [this](auto step) {
        try {
            step();
        } catch (const std::exception& error) {
            log().error(error.what());
        }
    };
    attempt([this] { flush_batcher(); });
    attempt([this] { between_passes().submit(); });
    attempt([this] { guard_.finished(std::numeric_limits<Serial>::max()); });
    ++frame_number_; // So all transient memory has expired.
    release_objects();
    running_ = false;
}

void DeviceCore::release_objects() {
    frames_finished_ = frame_number_;
    // These hold resources, and so the device itself.
    encoder_.release();
    for (TransientRing& ring : rings_) {
        ring.clear();
    }
    for (Resource* resource : resources_) {
        resource->release();
    }
    cache_.trim_samplers(0);
    retired_.clear();
    frame_serials_ = {};
    guard_.close();
}

Driver& DeviceCore::between_passes() {
    encoder_.end_pass();
    ring(BufferUse::constants).complete_uploads();
    return driver();
}

Driver& DeviceCore::after_draws() {
    flush_batcher();
    return between_passes();
}

DeviceStats DeviceCore::stats() const {
    return {.draws = encoder_.draws(),
            .triangles = encoder_.triangles(),
            .passes = encoder_.passes(),
            .pipelines = cache_.pipelines_made(),
            .transient_bytes = rings_[0].bytes_held() + rings_[1].bytes_held()};
}

void DeviceCore::check_owns(const Resource& resource, std::string_view what) const {
    if (&resource.device() != this) {
        misuse("the {} belongs to another device", what);
    }
}

void DeviceCore::retire(std::unique_ptr<Object> object) {
    if (object) {
        retired_.push_back({frame_number_, std::move(object)});
    }
}

void DeviceCore::defer(Batcher& batcher) {
    if (!is_waiting(batcher)) {
        flush_batcher();
        batcher_ = &batcher;
    }
}

void DeviceCore::flush_batcher() {
    driver(); // Everything that records starts here, and is refused after shut_down.
    if (Batcher* waiting = std::exchange(batcher_, nullptr)) {
        waiting->flush();
    }
}

void DeviceCore::end_frame(int frames_left_running) {
    const Serial submitted = after_draws().submit();
    std::ranges::rotate(frame_serials_, frame_serials_.end() - 1);
    frame_serials_[0] = submitted;
    ++frame_number_;

    const Serial finished = guard_.finished(frame_serials_[frames_left_running]);
    if (is_lost()) {
        recover();
        return;
    }
    if (frame_number_ > frames_finished_ + frames_left_running) {
        frames_finished_ = frame_number_ - frames_left_running;
        recovery_.losses_in_a_row = 0;
    }
    std::erase_if(retired_, [&](const Retired& retired) { return has_finished(retired.frame); });
    for (TransientRing& ring : rings_) {
        ring.end_frame(submitted, finished);
    }
    cache_.trim_samplers(most_cached_samplers);
}

} // namespace southpaw::gpu
