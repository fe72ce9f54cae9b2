// A window, its clock and its keyboard.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

int main() {
    sp::App app({.title = "Window", .size = {480, 360}});
    auto font = sp::Font::built_in(app.device(), 32);

    while (auto frame = app.next_frame()) {
        if (frame->keys().pressed(sp::Key::escape)) {
            app.quit();
        }
        frame->clear({0.1F, 0.3F + 0.2F * std::sin(frame->time()), 0.5F});
        frame->canvas().text(font, "Esc quits", {20, 20});
    }
}
