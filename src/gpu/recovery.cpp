#include "core/misuse.hpp"
#include "gpu/adapter_choice.hpp"
#include "gpu/device_core.hpp"

#include <algorithm>
#include <thread>
#include <utility>

// How a DeviceCore comes back from a loss. Each end of a frame makes one attempt, so that the program's loop
// goes on handling events however long it takes.
namespace southpaw::gpu {

namespace {

using Seconds = std::chrono::duration<double>;

constexpr Seconds shortest_pause{0.001};
constexpr Seconds longest_pause{0.05};
/// A shader that hangs the GPU does so on every new device too.
constexpr int most_losses_in_a_row = 8;

} // namespace

void DeviceCore::simulate_loss(int failed_attempts) {
    if (failed_attempts < 0) {
        misuse("cannot simulate {} failed attempts", failed_attempts);
    }
    driver().lose("the loss is simulated");
    recovery_.simulated_failures = failed_attempts;
    recovery_.losses_in_a_row = 0;
}

void DeviceCore::recover() {
    const auto start = std::chrono::steady_clock::now();
    if (!std::exchange(recovery_.under_way, true)) {
        log().warning(fmt::format("{} was lost: {}", guard_.adapter().name, guard_.cause()));
        recovery_.lost_adapter = guard_.adapter().name;
        recovery_.spent = {};
        if (++recovery_.losses_in_a_row > most_losses_in_a_row) {
            recovery_.losses_in_a_row = 0;
            attempt_recovery();
            throw DeviceError(fmt::format("{} was lost {} times without finishing a frame: {}",
                                          recovery_.lost_adapter, most_losses_in_a_row + 1, guard_.cause()));
        }
    }
    if (attempt_recovery()) {
        return;
    }

    // No display paces the loop now. Only the time in here counts, for the program may sleep in between.
    std::this_thread::sleep_for(std::clamp(recovery_.spent, shortest_pause, longest_pause));
    recovery_.spent += std::chrono::steady_clock::now() - start;
    if (recovery_.spent.count() >= desc_.recovery_seconds) {
        recovery_.spent = {};
        throw DeviceError(fmt::format("{} was lost, and no device could be had within {} s: {}",
                                      recovery_.lost_adapter, desc_.recovery_seconds, guard_.cause()));
    }
}

std::unique_ptr<Driver> DeviceCore::open_replacement() {
    if (recovery_.simulated_failures > 0) {
        --recovery_.simulated_failures;
        throw DeviceError("the failure is simulated");
    }
    DeviceDesc wanted = desc_;
    wanted.backend = guard_.adapter().backend;
    // A GPU is out of sight while its driver restarts, which is no reason to settle for a lesser one yet.
    if (recovery_.spent.count() < desc_.recovery_seconds / 2) {
        wanted.adapter = recovery_.lost_adapter;
    }
    return open_driver(wanted);
}

bool DeviceCore::attempt_recovery() {
    release_objects(); // Some drivers make no new device while the lost one exists.
    try {
        guard_.open(open_replacement());
    } catch (const DeviceError& error) {
        guard_.lose(error.what());
    }
    for (Resource* resource : resources_) {
        try {
            restore_or_lose(*resource);
        } catch (const Error& error) {
            // It is past the limits of another adapter, and the others can do without it.
            if (!is_lost()) {
                log().error(error.what());
            }
        }
    }
    if (is_lost()) {
        return false;
    }
    recovery_.under_way = false;
    ++generation_;
    log().info("drawing resumes on " + guard_.adapter().name);
    return true;
}

/// The memory or the window that a resource is refused now may be there for the next attempt.
void DeviceCore::restore_or_lose(Resource& resource) {
    try {
        resource.restore();
    } catch (const DeviceError& error) {
        guard_.lose(error.what());
        resource.release();
        resource.restore();
    }
}

void DeviceCore::read_back(std::string_view what, bool written_by_gpu, const std::function<void()>& read) {
    while (true) {
        after_draws();
        read();
        const bool is_good = !is_lost();
        finish();
        if (is_good) {
            return;
        }
        if (written_by_gpu) {
            throw DeviceLost(
                fmt::format("cannot read {}: what the GPU put there was lost with the device", what));
        }
    }
}

} // namespace southpaw::gpu
