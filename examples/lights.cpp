// The standard material at dusk: a sun with shadows, coloured lamps, fog and a sky.
#include <southpaw/southpaw.hpp>

namespace sp = southpaw;

int main() {
    sp::App app({.title = "Lights and shadows", .size = {480, 360}, .samples = 4});
    const auto model = [&](sp::MeshData shape, const sp::Material& material) {
        return sp::Model(sp::Mesh(app.device(), std::move(shape)), material);
    };
    const sp::Model ground = model(sp::shapes::plane({200, 200}), {.diffuse = sp::Color::hex(0xb0a898)});
    const sp::Model pillar = model(sp::shapes::cylinder(0.3F, 3), {.specular = {0.3F, 0.3F, 0.3F}});
    const sp::Model roof = model(sp::shapes::cone(0.5F, 0.7F), {.diffuse = sp::Color::hex(0xd8583a)});
    const sp::Model bulb = model(sp::shapes::sphere(0.1F), {.lit = false, .casts_shadow = false});
    const sp::Model ball = model(
        sp::shapes::sphere(1),
        {.specular = sp::Color::white(), .specular_power = 200, .reflection = sp::Color::hex(0xf0d8a0)});

    const sp::Sky sky{.zenith = sp::Color::hex(0x28407c),
                      .horizon = sp::Color::hex(0xe0a888),
                      .ground = sp::Color::hex(0x585060)};
    auto orbit = sp::OrbitController::look_at({1, 2.6F, -10}, {0, 1.3F, 0});

    while (auto frame = app.next_frame()) {
        orbit.turn({frame->delta() / 8, 0});
        sp::Scene& scene = frame->scene(orbit.camera());
        scene.set_lighting({.sun_direction = sp::Vec3(2, -1, 0.5F),
                            .sun = sp::Color::hex(0xffd8b0),
                            .ambient = sp::Color::hex(0x606c94),
                            .ground = sp::Color::hex(0x504438),
                            .shadows = sp::Shadows{.distance = 30, .resolution = 1024},
                            .response = sp::LightResponse::filmic});
        scene.set_fog(sp::Fog::linear(sky.horizon, 15, 90));
        const std::array lamps{sp::Lamp::point({-0.7F, 0.4F, -2}, sp::Color::hex(0x30a0ff), 3, 3),
                               sp::Lamp::point({1.2F, 0.4F, -1.5F}, sp::Color::hex(0xff3080), 3, 3)};
        scene.set_lamps(lamps);

        scene.draw_sky(sky);
        scene.draw(ground);
        scene.draw(ball, sp::Matrix::translation({0, 1, 0}));
        for (int i = 0; i < 10; ++i) {
            const sp::Matrix turn = sp::Matrix::rotation_y((static_cast<float>(i) + 0.35F) * sp::pi / 5);
            scene.draw(pillar, sp::Matrix::translation({0, 1.5F, 4}) * turn);
            scene.draw(roof, sp::Matrix::translation({0, 3.35F, 4}) * turn);
        }
        for (const sp::Lamp& lamp : lamps) {
            scene.draw(bulb, sp::Matrix::translation(lamp.position), lamp.color);
        }
    }
}
