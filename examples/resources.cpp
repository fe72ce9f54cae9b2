// Files that load in the background and reload when they are saved, and a device that may be lost.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

int main() {
    sp::App app({.title = "Resources", .size = {480, 360}});
    auto values = app.load<sp::Properties>("resources.toml");
    auto paw = app.load_async<sp::Model>("paw.x");
    auto toon = app.load_async<sp::Effect>("toon.fx");
    auto tiles = app.load<sp::Texture>("tiles.png");
    const sp::RenderTarget badge(app.device(), {.size = {48, 48}});

    while (auto frame = app.next_frame()) {
        sp::Canvas& canvas = frame->canvas();
        if (frame->keys().pressed(sp::Key::l)) {
            app.device().simulate_loss();
        }
        if (frame->must_redraw()) { // All else comes back by itself.
            canvas.push_target(badge);
            canvas.sprite(tiles, {0, 0});
            canvas.pop();
        }

        frame->clear(values.get<sp::Color>("sky"));
        if (const sp::LoadProgress progress = app.resources().progress(); progress.is_complete()) {
            const sp::Matrix turn = sp::Matrix::rotation_y(frame->time() * values.get<float>("paw.speed"));
            frame->scene(sp::Camera::look_at({0, 1, -6}, {0, 0, 0})).draw(paw.get(), toon.get(), turn);
        } else {
            canvas.rectangle({40, 170, 400 * progress.fraction(), 20});
        }
        canvas.text(values.get<std::string>("caption"), {10, 10});
        canvas.sprite(badge.texture(), {422, 302});
    }
}
