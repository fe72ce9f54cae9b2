// Skeletal animation: the left flower plays one clip, the right another, and the middle one blends them.
#include <southpaw/southpaw.hpp>

namespace sp = southpaw;

int main() {
    sp::App app({.title = "Animation", .size = {480, 360}, .samples = 4});
    const auto flower = app.load<sp::Model>("flower.x");
    const sp::Model ground(sp::Mesh(app.device(), sp::shapes::plane({200, 200})),
                           {.diffuse = sp::Color::hex(0x9cc070), .casts_shadow = false});
    const auto camera = sp::Camera::look_at({0, 1.6F, -5.5F}, {0, 1.1F, 0});

    sp::Pose pose(flower.skeleton());
    sp::Pose bowing(flower.skeleton());

    while (auto frame = app.next_frame()) {
        sp::Scene& scene = frame->scene(camera);
        scene.set_lighting({.sun_direction = sp::Vec3(1, -2, 2),
                            .ambient = {0.45F, 0.45F, 0.5F},
                            .shadows = sp::Shadows{.distance = 12, .cascades = 1, .resolution = 1024}});
        scene.draw_sky();
        scene.draw(ground);

        bowing.sample("bow", frame->time());
        for (const float part : {0.0F, 0.5F, 1.0F}) {
            pose.sample("sway", frame->time()).blend(bowing, part);
            scene.draw(flower, pose, sp::Matrix::translation({3 * part - 1.5F, 0, 0}));
        }
    }
}
