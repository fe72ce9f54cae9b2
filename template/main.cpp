// A cube that is painted by an effect, and a line of text.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

int main() {
    sp::App app({.title = "Game", .size = {960, 540}, .samples = 4});
    const sp::Model cube(sp::Mesh(app.device(), sp::shapes::box()));
    auto paint = app.load<sp::Effect>("paint.spfx"); // The build makes it from effects/paint.fx.
    auto font = sp::Font::built_in(app.device(), 24);
    auto camera = sp::Camera::look_at({1.2F, 1.2F, -2}, {0, 0, 0});

    while (auto frame = app.next_frame()) {
        if (frame->keys().pressed(sp::Key::escape)) {
            app.quit();
        }
        frame->clear(sp::Color::hex(0x00204d));
        frame->scene(camera).draw(cube, paint, sp::Matrix::rotation_y(frame->time()));
        frame->canvas().text(font, "Esc quits", {16, 16});
    }
}
