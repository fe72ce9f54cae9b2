#include "core/misuse.hpp"
#include "gpu/device_core.hpp"

#include <southpaw/gpu/gpu_timer.hpp>

#include <algorithm>

namespace southpaw {

/// Several spans may be on their way at once, each with an object of its own.
class gpu::TimerResource final : public Resource {
public:
    using Resource::Resource;
    ~TimerResource() override { release(); }

    void release() override {
        for (Span& span : spans_) {
            device().retire(std::move(span.object));
        }
        spans_.clear();
        unread_ = 0;
    }

    void restore() override {
        if (running_) {
            begin_span();
        }
    }

    void start() {
        if (running_) {
            misuse("the timer is running already");
        }
        device().flush_batcher();
        begin_span();
        running_ = true;
    }

    void stop() {
        if (!running_) {
            misuse("the timer is not running");
        }
        Driver& driver = device().after_draws();
        Span& span = spans_[unread_++];
        driver.stop_timer(*span.object);
        span.frame = device().frame_number();
        running_ = false;
    }

    std::optional<double> latest() {
        while (unread_ > 0 && device().has_finished(spans_.front().frame)) {
            const double milliseconds = device().driver().timer_milliseconds(*spans_.front().object);
            latest_ = device().is_lost() ? latest_ : milliseconds;
            std::ranges::rotate(spans_, spans_.begin() + 1);
            --unread_;
        }
        return latest_;
    }

private:
    struct Span {
        std::unique_ptr<TimerObject> object;
        std::uint64_t frame = 0;
    };

    void begin_span() {
        Driver& driver = device().between_passes();
        latest();
        if (unread_ == spans_.size()) {
            spans_.push_back({driver.make_timer()});
        }
        driver.start_timer(*spans_[unread_].object);
    }

    std::vector<Span> spans_; ///< The unread ones from the oldest, then the running one, then spares.
    std::size_t unread_ = 0;
    bool running_ = false;
    std::optional<double> latest_;
};

GpuTimer::GpuTimer(Device& device)
    : resource_(std::make_unique<gpu::TimerResource>(gpu::Access::core(device))) {}

GpuTimer::~GpuTimer() = default;
GpuTimer::GpuTimer(GpuTimer&&) noexcept = default;
GpuTimer& GpuTimer::operator=(GpuTimer&&) noexcept = default;

void GpuTimer::start() {
    resource_->start();
}

void GpuTimer::stop() {
    resource_->stop();
}

std::optional<double> GpuTimer::milliseconds() {
    return resource_->latest();
}

} // namespace southpaw
