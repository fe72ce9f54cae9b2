#pragma once

#include "gpu/device_core.hpp"
#include "support/gpu_test.hpp"

#include <deque>
#include <set>

namespace southpaw::test {

/// As strict_device, but warnings are collected, and news is ignored.
inline DeviceDesc device_warning_into(std::vector<std::string>& warnings) {
    DeviceDesc desc = strict_device();
    desc.log = Log([&warnings](LogLevel level, std::string_view message) {
        EXPECT_NE(level, LogLevel::error) << message;
        if (level == LogLevel::warning) {
            warnings.emplace_back(message);
        }
    });
    return desc;
}

/// Loses a device at chosen calls of the seam.
class LossInjector {
public:
    explicit LossInjector(Device& device) : core_(gpu::Access::core(device)) {
        core_->driver().observe([this](std::string_view call) {
            seen_.emplace(call);
            if (!planned_.empty() && planned_.front() == call) {
                planned_.pop_front();
                throw DeviceLost("injected at " + std::string(call));
            }
        });
    }
    ~LossInjector() { core_->driver().observe({}); }
    LossInjector(const LossInjector&) = delete;
    LossInjector& operator=(const LossInjector&) = delete;

    /// At the next such call after the losses that are already planned.
    void lose_at(std::string_view call) { planned_.emplace_back(call); }
    bool is_done() const { return planned_.empty(); }
    const std::set<std::string>& calls_seen() const { return seen_; }

private:
    std::shared_ptr<gpu::DeviceCore> core_;
    std::deque<std::string> planned_;
    std::set<std::string> seen_;
};

} // namespace southpaw::test
