#include "gpu/loss_guard.hpp"

#include <limits>

namespace southpaw::gpu {

namespace {

/// Transient memory that no GPU reads.
class UnreadBuffer final : public BufferObject {
public:
    explicit UnreadBuffer(std::size_t size) : memory_(size + slot_alignment) {
        void* start = memory_.data();
        std::size_t room = memory_.size();
        mapped = static_cast<std::byte*>(std::align(slot_alignment, size, start, room));
    }

private:
    Bytes memory_;
};

} // namespace

void LossGuard::open(std::unique_ptr<Driver> back_end) {
    back_end_ = std::move(back_end);
    adapter_ = back_end_->adapter();
    lost_ = false;
}

void LossGuard::lose(std::string cause) {
    if (lost_ && back_end_) {
        return;
    }
    lost_ = true;
    cause_ = std::move(cause);
    try {
        // A device that has really gone answers at once, but one that is given up may still be at work.
        if (back_end_) {
            back_end_->finished(std::numeric_limits<Serial>::max());
        }
    } catch (const DeviceError&) {
        return;
    }
}

std::unique_ptr<BufferObject> LossGuard::make_transient_buffer(std::size_t size, BufferUse use) {
    std::unique_ptr<BufferObject> buffer = pass_on(__func__, &Driver::make_transient_buffer, size, use);
    return buffer ? std::move(buffer) : std::make_unique<UnreadBuffer>(size);
}

} // namespace southpaw::gpu
