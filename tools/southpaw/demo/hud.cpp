#include "hud.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace southpaw::demo {

namespace {

constexpr Color wisp_blue = Color::hex(0x70e0ff);

void diamond(Canvas& canvas, Vec2 center, float size, const ShapeStyle& style) {
    canvas.polygon(std::array{center - Vec2(0, size), center + Vec2(size * 0.65F, 0), center + Vec2(0, size),
                              center - Vec2(size * 0.65F, 0)},
                   style);
}

/// A strip that spans the whole horizon, with straight ahead in the middle.
void draw_compass(const Page& page, const Game& game) {
    constexpr float half_width = 200;
    const Vec2 middle(page.size.x / 2, 40);
    page.canvas.rectangle({middle.x - half_width - 16, middle.y - 14, 2 * half_width + 32, 28},
                          {.color = Lettering::panel, .radius = 14});
    page.canvas.line(middle - Vec2(0, 10), middle + Vec2(0, 10), {.color = Lettering::bright, .width = 2});
    const Matrix view = game.camera().view();
    for (const Wisp& wisp : game.wisps()) {
        const Vec3 seen = view.transform_point(wisp.position);
        diamond(page.canvas, middle + Vec2(std::atan2(seen.x, seen.z) / pi * half_width, 0),
                std::clamp(200 / length(seen), 4.0F, 10.0F), {.color = wisp_blue});
    }
}

} // namespace

Lettering::Lettering(Device& device)
    : title(Font::built_in(device, 112)), large(Font::built_in(device, 36)),
      small(Font::built_in(device, 20)) {}

Page::Page(Frame& frame) : canvas(frame.canvas()), size(canvas.size() / scale(frame)) {
    canvas.push(Transform2D::scaling(scale(frame)));
}

std::string stopwatch(float seconds) {
    const auto tenths = static_cast<int>(seconds * 10);
    return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

void draw_hud(Frame& frame, const Lettering& lettering, const Game& game, std::size_t all_wisps) {
    const Page page(frame);
    Canvas& canvas = page.canvas;
    canvas.circle(page.size / 2.0F, 2, {.color = Lettering::plain});
    canvas.circle(page.size / 2.0F, 12 + 8 * game.recoil(),
                  {.color = Lettering::plain.with_alpha(0.7F), .outline = 1.5F});
    draw_compass(page, game);

    canvas.rectangle({24, 26, 20 * static_cast<float>(all_wisps) + 16, 28},
                     {.color = Lettering::panel, .radius = 14});
    for (std::size_t i = 0; i < all_wisps; ++i) {
        const bool is_caught = i < all_wisps - game.wisps().size();
        diamond(canvas, {42 + 20 * i, 40}, 9, {.color = wisp_blue.with_alpha(is_caught ? 1 : 0.25F)});
    }
    canvas.text(lettering.large, stopwatch(game.score()), {page.size.x - 130, 22},
                {.color = Lettering::plain});

    const FrameStats& stats = frame.stats();
    canvas.text(
        lettering.small,
        fmt::format("{} triangles in {} draws, {:.1f} ms", stats.triangles, stats.draws, stats.frame_ms),
        page.size - Vec2(24, 16), {.color = Lettering::plain.with_alpha(0.7F), .anchor = {1, 1}});
}

} // namespace southpaw::demo
