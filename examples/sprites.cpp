// Sprites from a sheet, a stretched panel, shapes, a clip, blending and layers.
#include <southpaw/southpaw.hpp>

namespace sp = southpaw;

int main() {
    sp::App app({.title = "Sprites", .size = {480, 360}, .samples = 4});
    const auto sheet = app.load<sp::Texture>("sheet.png");
    constexpr sp::Rect cat{0, 16, 16, 16};
    constexpr sp::Rect coin{16, 16, 16, 16};
    constexpr sp::Rect glow{32, 16, 16, 16};
    constexpr sp::Rect panel{48, 16, 16, 16};

    while (auto frame = app.next_frame()) {
        frame->clear(sp::Color::hex(0x141a2c));
        sp::Canvas& canvas = frame->canvas();
        canvas.set_filter(sp::Filter::point);
        canvas.nine_slice(sheet, {16, 16, 448, 120},
                          {.source = panel, .border = sp::Insets::all(4), .scale = 3});
        canvas.sprite(sheet, {40, 36}, {.source = cat, .scale = {5, 5}});
        canvas.sprite(sheet, {144, 36}, {.source = cat, .scale = {5, 5}, .flip = sp::Flip::horizontal});
        canvas.sprite(sheet, {292, 76},
                      {.source = cat, .origin = {8, 8}, .scale = {4, 4}, .rotation = 0.5F + frame->time()});
        canvas.sprite(sheet, {360, 36}, {.source = cat, .scale = {5, 5}, .opacity = 0.4F});

        canvas.rectangle({24, 156, 96, 72}, {.color = sp::Color::hex(0x48a0d8), .radius = 16});
        canvas.circle({184, 192}, 36, {.color = sp::Color::hex(0xf49c3c), .outline = 10});
        const std::vector<sp::Vec2> arrow{{248, 178}, {292, 178}, {292, 156}, {336, 192},
                                          {292, 228}, {292, 206}, {248, 206}};
        canvas.polygon(arrow, {.color = sp::Color::hex(0x68ac54)});
        canvas.lines(std::array<sp::Vec2, 4>{{{364, 224}, {392, 170}, {420, 214}, {452, 158}}}, {.width = 6});

        // The coins come first, yet the layer puts them on top.
        canvas.push_clip({24, 248, 432, 96});
        for (int i = 0; i < 11; ++i) {
            canvas.sprite(sheet, {i * 48 - 24, 272}, {.source = coin, .scale = {3, 3}, .layer = 1});
        }
        canvas.set_filter(sp::Filter::linear);
        canvas.set_blend(sp::Blend::add);
        canvas.sprite(sheet, {-80, 232},
                      {.source = glow, .scale = {40, 8}, .tint = sp::Color::hex(0xff8040)});
        canvas.pop();
    }
}
