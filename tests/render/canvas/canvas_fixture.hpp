#pragma once

#include "support/gpu_test.hpp"

#include <southpaw/render/canvas.hpp>

namespace southpaw::test {

class CanvasTest : public GpuTest {
protected:
    Effect effect(const std::string& source) { return {device, hlsl::compile_effect({source, "test.fx"})}; }

    /// How many draws it takes to do that.
    std::uint64_t draws_for(const std::function<void()>& drawing) {
        device.flush();
        const std::uint64_t before = device.stats().draws;
        drawing();
        device.flush();
        return device.stats().draws - before;
    }

    /// White inside the rectangle, and black around it.
    static Painter filled(Rect area) {
        return [=](int x, int y) {
            return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height ? white
                                                                                                     : black;
        };
    }

    Canvas canvas{device, target};
    Texture dot{device, Image({1, 1}, white)};
};

} // namespace southpaw::test
