#include "gpu/d3d11/timer.hpp"

namespace southpaw::gpu::d3d11 {

namespace {

ComPtr<ID3D11Query> make_query(const NativeDevice& device, D3D11_QUERY kind) {
    const D3D11_QUERY_DESC desc{kind};
    return create<ID3D11Query>("make a timer", [&](auto made) { return device->CreateQuery(&desc, made); });
}

} // namespace

D3dTimer::D3dTimer(Queue& queue)
    : queue_(queue), clock_(make_query(queue.device(), D3D11_QUERY_TIMESTAMP_DISJOINT)),
      first_stamp_(make_query(queue.device(), D3D11_QUERY_TIMESTAMP)),
      last_stamp_(make_query(queue.device(), D3D11_QUERY_TIMESTAMP)) {}

void D3dTimer::start() {
    queue_.commands().add([this](NativeContext& context) {
        context.Begin(clock_.Get());
        context.End(first_stamp_.Get());
    });
}

void D3dTimer::stop() {
    queue_.commands().add([this](NativeContext& context) {
        context.End(last_stamp_.Get());
        context.End(clock_.Get());
    });
}

double D3dTimer::milliseconds() {
    D3D11_QUERY_DATA_TIMESTAMP_DISJOINT clock{};
    UINT64 first = 0;
    UINT64 last = 0;
    queue_.read(*clock_.Get(), &clock, sizeof clock);
    queue_.read(*first_stamp_.Get(), &first, sizeof first);
    queue_.read(*last_stamp_.Get(), &last, sizeof last);
    // A clock that has changed its pace, as when a laptop is unplugged, gives no time.
    const bool is_sound = clock.Disjoint == FALSE && clock.Frequency != 0 && last >= first;
    return is_sound ? static_cast<double>(last - first) * 1000 / static_cast<double>(clock.Frequency) : 0;
}

} // namespace southpaw::gpu::d3d11
