#pragma once

#include "gpu/d3d11/queue.hpp"

namespace southpaw::gpu::d3d11 {

class D3dTimer final : public TimerObject {
public:
    explicit D3dTimer(Queue& queue);

    static D3dTimer& of(TimerObject& object) { return static_cast<D3dTimer&>(object); }

    void start();
    void stop();
    double milliseconds();

private:
    Queue& queue_;
    ComPtr<ID3D11Query> clock_; ///< Tells how fast the stamps tick.
    ComPtr<ID3D11Query> first_stamp_;
    ComPtr<ID3D11Query> last_stamp_;
};

} // namespace southpaw::gpu::d3d11
