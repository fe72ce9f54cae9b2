// A Direct3D 9 effect that knows nothing of instancing, on 1,500 objects with a colour each, in two draws.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

int main() {
    sp::App app({.title = "Instancing", .size = {480, 360}, .samples = 4});
    const sp::Model bead(sp::Mesh(app.device(), sp::shapes::sphere(0.5F, 12)));
    auto toon = app.load<sp::Effect>("toon.fx");
    const sp::EffectParameter paint = toon.parameter("Paint");

    while (auto frame = app.next_frame()) {
        frame->clear(sp::Color::hex(0xf0e8d8));
        sp::Scene& scene = frame->scene(sp::Camera::look_at({0, 20, -30}, {0, 0, 0}));
        for (int i = 0; i < 1500; ++i) {
            // The seeds of a sunflower, with a wave running outwards.
            const float radius = 0.7F * std::sqrt(static_cast<float>(i));
            const float wave = std::cos(radius / 2 - 2 * frame->time());
            paint.set(sp::Color{0.6F + 0.4F * wave, 0.6F, 0.6F - 0.4F * wave});
            scene.draw(bead, toon,
                       sp::Matrix::translation({radius, 1.5F * wave, 0}) *
                           sp::Matrix::rotation_y(2.39996F * static_cast<float>(i)));
        }
    }
}
