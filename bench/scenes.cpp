#include "scenes.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace southpaw::bench {

namespace {

class Dice {
public:
    float between(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }
    Color color() { return {between(0.3F, 1), between(0.3F, 1), between(0.3F, 1)}; }

private:
    std::mt19937 random_{2027};
};

/// A chequerboard, which shows any mistake in turning or mapping.
Image chequers(int side) {
    Image image({side, side}, Color::white());
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            image.at(x, y) = (x / 4 + y / 4) % 2 == 0 ? Rgba8(255, 255, 255) : Rgba8(200, 150, 100);
        }
    }
    return image;
}

} // namespace

SpriteScene::SpriteScene(int count) : texture(chequers(side)) {
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float from_center = length(Vec2(x, y) + 0.5F - side / 2.0F);
            texture.at(x, y).a = Rgba8(Color{.a = (side / 2.0F - from_center) / 2}).a;
        }
    }
    Dice dice;
    objects.all.resize(count + objects.spare);
    std::ranges::generate(objects.all, [&] {
        return Object{.center = {dice.between(0, picture_size.width), dice.between(0, picture_size.height)},
                      .rotation = dice.between(0, 2 * pi),
                      .tint = dice.color().with_alpha(dice.between(0.5F, 1))};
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
