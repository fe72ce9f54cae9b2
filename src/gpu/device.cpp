#include "core/misuse.hpp"
#include "gpu/device_core.hpp"

#include <utility>

namespace southpaw {

using gpu::Access;

const gpu::DeviceCore& Access::view(const Device& device) {
    if (!device.core_) {
        misuse("the device has been moved from");
    }
    device.core_->driver(); // Throws if it has been destroyed.
    return *device.core_;
}

const std::shared_ptr<gpu::DeviceCore>& Access::core(Device& device) {
    view(device);
    return device.core_;
}

Device::Device(const DeviceDesc& desc) : Device(std::make_shared<gpu::DeviceCore>(desc), true) {}

Device::Device(std::shared_ptr<gpu::DeviceCore> core, bool owner) : core_(std::move(core)), owner_(owner) {}

Device::~Device() {
    if (owner_) {
        core_->shut_down();
    }
}

Device::Device(Device&& other) noexcept
    : core_(std::move(other.core_)), owner_(std::exchange(other.owner_, false)) {}

Device& Device::operator=(Device&& other) noexcept {
    Device taken(std::move(other));
    std::swap(core_, taken.core_);
    std::swap(owner_, taken.owner_);
    return *this;
}

Device Device::borrow() {
    return {Access::core(*this), false};
}

const AdapterInfo& Device::adapter() const {
    return Access::view(*this).driver().adapter();
}

const Log& Device::log() const {
    return Access::view(*this).log();
}

DeviceStats Device::stats() const {
    return Access::view(*this).stats();
}

Transient Device::allocate(std::size_t size, BufferUse use) {
    return Access::core(*this)->ring(use).allocate(size);
}

BufferSlice Device::upload(std::span<const std::byte> content, BufferUse use) {
    return Access::core(*this)->ring(use).upload(content);
}

void Device::end_frame() {
    Access::core(*this)->end_frame();
}

void Device::finish() {
    Access::core(*this)->finish();
}

std::uint64_t Device::frame_number() const {
    return Access::view(*this).frame_number();
}

void Device::reset(const DeviceDesc& desc) {
    Access::core(*this)->reset(desc);
}

std::uint64_t Device::generation() const {
    return Access::view(*this).generation();
}

bool Device::is_lost() const {
    return Access::view(*this).is_lost();
}

void Device::simulate_loss(int failed_attempts) {
    Access::core(*this)->simulate_loss(failed_attempts);
}

void Device::defer(Batcher& batcher) {
    Access::core(*this)->defer(batcher);
}

void Device::flush() {
    Access::core(*this)->flush_batcher();
}

void Device::withdraw(Batcher& batcher) noexcept {
    try {
        if (core_ && core_->is_waiting(batcher)) {
            core_->flush_batcher();
        }
    } catch (const std::exception& error) {
        core_->log().error(error.what());
    }
}

} // namespace southpaw
