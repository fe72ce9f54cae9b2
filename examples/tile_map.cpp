// An endless tile map under a 2D camera. The arrow keys move it, and the wheel zooms.
#include <southpaw/southpaw.hpp>

#include <algorithm>

namespace sp = southpaw;

namespace {

constexpr int tile = 16;

/// Which of the sheet's six tiles lies there, from deep water to mountain.
int terrain(float x, float y) {
    const float height = std::cos(x / 4) + std::cos(y / 3) + std::sin(x / 2 + y / 1.7F) / 2;
    return std::clamp(static_cast<int>(height * 1.2F + 3), 0, 5);
}

} // namespace

int main() {
    sp::App app({.title = "Tile map", .size = {480, 360}});
    const auto sheet = app.load<sp::Texture>("sheet.png");
    sp::Camera2D camera{.center = {6.5F * tile, 2.5F * tile}, .zoom = 1.5F};

    while (auto frame = app.next_frame()) {
        const auto axis = [&](sp::Key less, sp::Key more) {
            return (frame->keys().held(more) ? 1 : 0) - (frame->keys().held(less) ? 1 : 0);
        };
        const sp::Vec2 way(axis(sp::Key::left, sp::Key::right), axis(sp::Key::up, sp::Key::down));
        camera.center += way * (200 * frame->delta());
        camera.zoom = std::clamp(camera.zoom * std::pow(1.1F, frame->mouse().wheel.y), 0.2F, 8.0F);

        sp::Canvas& canvas = frame->canvas();
        canvas.set_filter(sp::Filter::point);
        canvas.push(camera);
        const sp::RectF seen = camera.visible(canvas.size());
        const glm::ivec2 first = glm::floor(seen.position() / float{tile});
        const glm::ivec2 last = glm::floor((seen.position() + seen.size()) / float{tile});
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const int kind = terrain(static_cast<float>(x), static_cast<float>(y));
                canvas.sprite(sheet, {x * tile, y * tile}, {.source = {kind * tile, 0, tile, tile}});
            }
        }
        canvas.sprite(sheet, camera.center, {.source = {0, tile, tile, tile}, .origin = {8, 8}});
        canvas.pop();
    }
}
