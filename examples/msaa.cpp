// The same small picture with one sample and with four, enlarged.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

int main() {
    sp::App app({.title = "MSAA", .size = {480, 360}});
    const sp::Model cube(sp::Mesh(app.device(), sp::shapes::box()), {.lit = false});
    auto font = sp::Font::built_in(app.device(), 24);
    const std::array targets{sp::RenderTarget(app.device(), {.size = {40, 60}, .samples = 1}),
                             sp::RenderTarget(app.device(), {.size = {40, 60}, .samples = 4})};

    while (auto frame = app.next_frame()) {
        float left = 0;
        for (const sp::RenderTarget& target : targets) {
            frame->context().set_target(target);
            frame->context().clear(sp::Color::black());
            sp::Scene& scene = frame->scene(sp::Camera::look_at({0, 0, -3}, {0, 0, 0}));
            scene.set_target(target);
            scene.draw(cube, sp::Matrix::rotation_z(0.3F + frame->time() / 10));

            frame->canvas().set_filter(sp::Filter::point);
            frame->canvas().sprite(target.texture(), {left, 0}, {.scale = {6, 6}});
            frame->canvas().text(font, std::to_string(target.samples()) + "x", {left + 108, 20});
            left += 240;
        }
    }
}
