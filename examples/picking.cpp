// Drag to orbit. The shape under the pointer turns white, and a pin stands where the ray meets it.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

int main() {
    sp::App app({.title = "Picking", .size = {480, 360}, .samples = 4});
    std::vector<sp::Model> shapes;
    for (const sp::MeshData& shape : {sp::shapes::box(), sp::shapes::torus(), sp::shapes::sphere(),
                                      sp::shapes::cone(), sp::shapes::cylinder()}) {
        shapes.emplace_back(sp::Mesh(app.device(), shape));
    }
    const sp::Model pin(sp::Mesh(app.device(), sp::shapes::sphere(0.08F)),
                        {.diffuse = {1, 0, 0}, .lit = false});
    const sp::Font font = sp::Font::built_in(app.device(), 16);
    auto orbit = sp::OrbitController::look_at({2, 3, -6}, {0, 0, 0});

    while (auto frame = app.next_frame()) {
        const sp::Mouse& mouse = frame->mouse();
        if (mouse.held(sp::MouseButton::left)) {
            orbit.turn(mouse.motion / 200.0F);
        }
        orbit.zoom(std::pow(1.1F, mouse.wheel.y));
        const sp::Camera camera = orbit.camera();
        const sp::Ray ray =
            camera.ray_through(mouse.inside ? mouse.position : sp::Vec2(240, 180), frame->size());

        const auto world_of = [](int i) {
            return sp::Matrix::translation(sp::Vec3(i % 3 - 1, 0, i / 3 - 1) * 1.7F);
        };
        std::optional<sp::RayHit> nearest;
        int picked = -1;
        for (int i = 0; i < 9; ++i) {
            const auto hit = shapes[(i + 3) % shapes.size()].hit(ray, world_of(i));
            if (hit && (!nearest || hit->distance < nearest->distance)) {
                nearest = hit;
                picked = i;
            }
        }

        frame->clear(sp::Color::hex(0x182030));
        sp::Scene& scene = frame->scene(camera);
        for (int i = 0; i < 9; ++i) {
            scene.draw(shapes[(i + 3) % shapes.size()], world_of(i),
                       i == picked ? sp::Color::white() : sp::Color::hex(0x50a0d0));
        }
        if (nearest) {
            scene.draw(pin, sp::Matrix::translation(nearest->position));
            if (const auto label = camera.to_screen(nearest->position + sp::Vec3(0, 1, 0), frame->size())) {
                frame->canvas().text(font, "Triangle " + std::to_string(nearest->triangle), *label);
            }
        }
    }
}
