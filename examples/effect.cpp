// A Direct3D 9 effect on a model, with a parameter that the mouse wheel changes.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

int main() {
    sp::App app({.title = "Effect", .size = {480, 360}});
    auto paw = app.load<sp::Model>("paw.x");
    auto toon = app.load<sp::Effect>("toon.fx");
    const sp::EffectParameter bands = toon.parameter("Bands");

    while (auto frame = app.next_frame()) {
        bands.set(std::max(2.0, bands.numbers()[0] + frame->mouse().wheel.y));
        frame->clear(sp::Color::hex(0xf0e8d8));
        frame->scene(sp::Camera::look_at({0, 1, -6}, {0, 0, 0}))
            .draw(paw, toon, sp::Matrix::rotation_y(frame->time()));
    }
}
