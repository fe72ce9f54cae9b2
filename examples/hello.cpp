#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

int main() {
    sp::App app({.title = "Hello", .size = {1280, 720}, .samples = 4});
    auto paw = app.load<sp::Model>("paw.x");
    auto font = app.load<sp::Font>("stroke.fnt");
    auto camera = sp::Camera::look_at({0, 3, -6}, {0, 0, 0});

    while (auto frame = app.next_frame()) {
        frame->clear(sp::Color::hex(0x00204d));
        frame->scene(camera).draw(paw, sp::Matrix::rotation_y(frame->time()));
        frame->canvas().text(font, "Hello, world", {10, 10});
    }
}
