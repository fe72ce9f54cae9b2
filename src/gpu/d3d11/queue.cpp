#include "gpu/d3d11/queue.hpp"

#include "gpu/d3d11/buffer.hpp"

#include <fmt/core.h>

#include <chrono>
#include <thread>

namespace southpaw::gpu::d3d11 {

namespace {

/// Sleep wakes only every 16 ms. This is null before Windows 10 version 1803.
HANDLE make_precise_alarm() {
    constexpr DWORD high_resolution = 2;
    return CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS);
}

} // namespace

Queue::Queue(const NativeDevice& device, Log log)
    : device_(device), log_(std::move(log)), alarm_(make_precise_alarm()) {}

Queue::~Queue() {
    if (alarm_ != nullptr) {
        CloseHandle(alarm_);
    }
}

void Queue::forget(const D3dBuffer& transient) {
    std::erase_if(readings_, [&](const Reading& reading) { return reading.buffer == &transient; });
}

Serial Queue::submit() {
    if (spare_.empty()) {
        const D3D11_QUERY_DESC event{D3D11_QUERY_EVENT};
        check_vital(device_->CreateQuery(&event, spare_.emplace_back().GetAddressOf()), "end the frame");
    }
    running_.push_back({++submitted_, std::move(spare_.back())});
    spare_.pop_back();

    for (const Reading& reading : readings_) {
        reading.buffer->unmap();
    }
    NativeContext& context = *device_.context.Get();
    commands_.run(context);
    context.End(running_.back().end.Get());
    context.Flush();
    device_.report_messages(log_);
    check_vital(device_->GetDeviceRemovedReason(), "send the frame to the GPU");
    return submitted_;
}

Serial Queue::finished(Serial at_least) {
    while (!running_.empty()) {
        Submission& oldest = running_.front();
        BOOL has_ended = FALSE;
        if (oldest.serial <= at_least) {
            read(*oldest.end.Get(), &has_ended, sizeof has_ended);
        } else if (!poll(*oldest.end.Get(), &has_ended, sizeof has_ended)) {
            break;
        }
        finished_ = oldest.serial;
        spare_.push_back(std::move(oldest.end));
        running_.erase(running_.begin());
    }
    while (!readings_.empty() && readings_.front().serial <= finished_) {
        try {
            readings_.front().buffer->map();
        } catch (const DeviceError& error) { // Its ring counts on it.
            throw DeviceLost(error.what());
        }
        readings_.erase(readings_.begin());
    }
    return finished_;
}

void Queue::land(ID3D11Resource& landing, ID3D11Resource& source) {
    commands_.add(
        [to = &landing, from = &source](NativeContext& context) { context.CopyResource(to, from); });
    finished(submit());
}

bool Queue::poll(ID3D11Query& query, void* result, std::size_t size) const {
    const HRESULT answer = device_.context->GetData(&query, result, to_uint(size), 0);
    check_vital(answer, "wait for the GPU");
    return answer == S_OK;
}

void Queue::read(ID3D11Query& query, void* result, std::size_t size) {
    const auto start = std::chrono::steady_clock::now();
    while (!poll(query, result, size)) {
        check_vital(device_->GetDeviceRemovedReason(), "wait for the GPU");
        hung_ |= device_.info.kind != AdapterKind::software &&
                 std::chrono::steady_clock::now() - start > longest_wait;
        if (hung_) {
            throw DeviceLost(fmt::format("the GPU has not answered for {} s", longest_wait.count()));
        }
        nap();
    }
}

void Queue::nap() const {
    const LARGE_INTEGER fifth_of_a_millisecond{.QuadPart = -2000}; // From now, in units of 100 ns.
    if (alarm_ != nullptr &&
        SetWaitableTimer(alarm_, &fifth_of_a_millisecond, 0, nullptr, nullptr, FALSE) != 0) {
        WaitForSingleObject(alarm_, INFINITE);
    } else {
        std::this_thread::yield();
    }
}

} // namespace southpaw::gpu::d3d11
