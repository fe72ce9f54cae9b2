#include "scenes.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace southpaw::bench {

namespace {

class Dice {
public:
    float between(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }
    int below(int limit) { return static_cast<int>(random_() % limit); }
    Color color() { return {between(0.3F, 1), between(0.3F, 1), between(0.3F, 1)}; }

private:
    std::mt19937 random_{2027};
};

/// A chequerboard, which shows any mistake in turning or mapping.
Image chequers(int side, Rgba8 dark = {200, 150, 100}) {
    Image image({side, side}, Color::white());
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            image.at(x, y) = (x / 4 + y / 4) % 2 == 0 ? Rgba8(255, 255, 255) : dark;
        }
    }
    return image;
}

Image soft_disc(int side, Rgba8 dark) {
    Image image = chequers(side, dark);
    const float radius = static_cast<float>(side) / 2;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            image.at(x, y).a = Rgba8(Color{.a = (radius - length(Vec2(x, y) + 0.5F - radius)) / 2}).a;
        }
    }
    return image;
}

/// Printable ASCII with random ink, in boxes of the sizes that a common face has at 16 pixels.
FontData speckled_font(Dice& dice) {
    constexpr int cell = TextScene::font_size;
    FontData font{.size = cell, .line_height = cell, .base = 13};
    Image& page = font.pages.emplace_back(Size{16 * cell, 8 * cell}, Rgba8(255, 255, 255, 0));
    font.glyphs.push_back({.code = ' ', .advance = 5});
    for (int code = '!'; code <= '~'; ++code) {
        const Rect box{code % 16 * cell, code / 16 * cell, 6 + dice.below(5), 9 + dice.below(4)};
        for (int i = 0; i < box.width * box.height / 2; ++i) {
            page.at(box.x + dice.below(box.width), box.y + dice.below(box.height)).a = 255;
        }
        font.glyphs.push_back({.code = static_cast<char32_t>(code),
                               .source = box,
                               .y_offset = font.base - box.height,
                               .advance = box.width + 1});
    }
    return font;
}

} // namespace

SpriteScene::SpriteScene(int count, int texture_count) {
    Dice dice;
    std::generate_n(std::back_inserter(textures), texture_count,
                    [&] { return soft_disc(side, dice.color()); });
    objects.all.resize(count + objects.spare);
    std::ranges::generate(objects.all, [&] {
        return Object{.center = {dice.between(0, picture_size.width), dice.between(0, picture_size.height)},
                      .rotation = dice.between(0, 2 * pi),
                      .tint = dice.color().with_alpha(dice.between(0.5F, 1)),
                      .texture = dice.below(texture_count)};
    });
}

TextScene::TextScene(int count) {
    Dice dice;
    font = speckled_font(dice);
    objects.all.resize(count + objects.spare);
    std::ranges::generate(objects.all, [&] {
        std::string text(label_length, ' ');
        std::ranges::generate(text, [&] { return static_cast<char>('0' + dice.below('z' - '0')); });
        text[5] = text[12] = ' ';
        return Object{text,
                      {dice.below(picture_size.width - 180), dice.below(picture_size.height - font_size)},
                      dice.color()};
    });
}

MeshScene::MeshScene(int count) : texture(chequers(8)) {
    Dice dice;
    const float slope = std::tan(camera.fov_y / 2);
    objects.all.resize(count + objects.spare);
    std::ranges::generate(objects.all, [&] {
        const float z = dice.between(40, 100);
        const Vec3 place{dice.between(-1, 1) * slope * picture_size.aspect() * z,
                         dice.between(-1, 1) * slope * z, z};
        const Vec3 axis{dice.between(-1, 1), 1, dice.between(-1, 1)};
        return Object{Matrix::scaling(0.3F) * Matrix::rotation(axis, dice.between(0, 2 * pi)) *
                          Matrix::translation(place),
                      dice.color()};
    });
}

} // namespace southpaw::bench
