#include "scenes.hpp"

#include "dice.hpp"

#include <southpaw/render/shapes.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace southpaw::bench {

namespace {

constexpr int ideograph_count = 6000;

/// A chequerboard, which shows any mistake in turning or mapping.
Image chequers(int side, Rgba8 dark) {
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

std::string random_text(Lettering lettering, Dice& dice) {
    std::string text;
    for (int at = 0; at < FlatScene::label_length; ++at) {
        if (lettering == Lettering::cjk) {
            const char32_t code = FlatScene::first_ideograph + dice.below(ideograph_count);
            for (const char32_t byte : {0xE0 | code >> 12, 0x80 | (code >> 6 & 63), 0x80 | (code & 63)}) {
                text += static_cast<char>(byte);
            }
        } else {
            text += at == 5 || at == 12 ? ' ' : static_cast<char>('0' + dice.below('z' - '0'));
        }
    }
    return text;
}

} // namespace

FontData speckled_font(int ideographs) {
    constexpr int cell = FlatScene::font_size;
    const int columns = ideographs > 0 ? 80 : 16;
    const int cells = '~' + 1 + ideographs;
    Dice dice;
    FontData font{.face = "Speckled", .size = cell, .line_height = cell, .base = 13};
    Image& page =
        font.pages.emplace_back(Size{columns * cell, (cells / columns + 1) * cell}, Rgba8(255, 255, 255, 0));
    font.glyphs.push_back({.code = ' ', .advance = 5});
    for (int index = '!'; index < cells; ++index) {
        const bool is_latin = index <= '~';
        const Rect box{index % columns * cell, index / columns * cell, is_latin ? 6 + dice.below(5) : 15,
                       is_latin ? 9 + dice.below(4) : 13};
        for (int i = 0; i < box.width * box.height / 2; ++i) {
            page.at(box.x + dice.below(box.width), box.y + dice.below(box.height)).a = 255;
        }
        font.glyphs.push_back({.code = is_latin ? index : FlatScene::first_ideograph + index - '~' - 1,
                               .source = box,
                               .y_offset = font.base - box.height,
                               .advance = box.width + 1});
    }
    return font;
}

FlatScene::FlatScene(int count, const FlatRecipe& wanted) : recipe(wanted) {
    Dice dice;
    if (recipe.sprites) {
        std::generate_n(std::back_inserter(textures), recipe.textures,
                        [&] { return soft_disc(recipe.side, dice.color()); });
        sprites = {count, [&] {
                       return Sprite{.center = {dice.between(0, picture_size.width),
                                                dice.between(0, picture_size.height)},
                                     .rotation = dice.between(0, 2 * pi),
                                     .tint = dice.color().with_alpha(dice.between(0.5F, 1)),
                                     .texture = dice.below(recipe.textures)};
                   }};
    }
    if (recipe.boxes) {
        boxes = {count, [&] {
                     return Box{{dice.below(picture_size.width), dice.below(picture_size.height), 24, 4},
                                dice.color().with_alpha(0.75F)};
                 }};
    }
    if (recipe.labels) {
        font = speckled_font(recipe.labels == Lettering::cjk ? ideograph_count : 0);
        textures.push_back(font.pages[0]);
        labels = {count, [&] {
                      return Label{
                          random_text(*recipe.labels, dice),
                          {dice.below(picture_size.width - 180), dice.below(picture_size.height - font_size)},
                          dice.color()};
                  }};
    }
}

MeshScene::MeshScene(int count, const MeshRecipe& wanted) : recipe(wanted), meshes{shapes::box()} {
    Dice dice;
    while (std::ssize(meshes) < recipe.meshes) {
        meshes.push_back(
            shapes::cylinder(dice.between(0.4F, 0.7F), dice.between(0.5F, 1.5F), 3 + dice.below(4)));
    }
    std::generate_n(std::back_inserter(textures), recipe.materials,
                    [&] { return chequers(8, dice.color()); });
    for (int kind = 0; kind < std::lcm(recipe.meshes, recipe.materials); ++kind) {
        kinds.push_back({kind % recipe.meshes, kind % recipe.materials});
    }
    const float slope = std::tan(camera.fov_y / 2) / std::sqrt(recipe.visible_share);
    const float scale = recipe.route == MeshRoute::skinned ? 1 : 0.3F;
    objects = {count, [&] {
                   const float z = dice.between(40, 100);
                   const Vec3 place{dice.between(-1, 1) * slope * picture_size.aspect() * z,
                                    dice.between(-1, 1) * slope * z, z};
                   const Vec3 axis{dice.between(-1, 1), 1, dice.between(-1, 1)};
                   return Object{Matrix::scaling(scale) * Matrix::rotation(axis, dice.between(0, 2 * pi)) *
                                     Matrix::translation(place),
                                 dice.color().with_alpha(recipe.transparent ? 0.5F : 1),
                                 dice.below(static_cast<int>(kinds.size()))};
               }};
}

Matrix MeshScene::view_projection() const {
    const bool shifts =
        recipe.route == MeshRoute::direct3d9_effect || recipe.route == MeshRoute::fixed_function;
    constexpr float pixels =
        0.5F - 1.0F / 128; // A little short, so that ties between texels fall as they did.
    const Vec3 half_pixel(2 * pixels / picture_size.width, -2 * pixels / picture_size.height, 0);
    return camera.view() * camera.projection(picture_size.aspect()) *
           Matrix::translation(shifts ? half_pixel : Vec3(0));
}

const MeshScene::Order& MeshScene::far_to_near(std::span<const Object> all) const {
    order_.clear();
    for (const Object& object : all) {
        order_.emplace_back(object.world[3].z, &object);
    }
    std::ranges::sort(order_, std::greater(), &Order::value_type::first);
    return order_;
}

std::vector<PlainVertex> plain_vertices(const MeshData& mesh) {
    std::vector<PlainVertex> vertices;
    std::ranges::transform(mesh.positions, mesh.texcoords, std::back_inserter(vertices),
                           [](Vec3 position, Vec2 uv) { return PlainVertex{position, uv}; });
    return vertices;
}

std::vector<std::uint16_t> short_indices(const MeshData& mesh) {
    return {mesh.indices.begin(), mesh.indices.end()};
}

ModelData make_character() {
    constexpr int bones = 24;
    constexpr float height = 3;
    constexpr float spacing = height / bones;
    MeshData body = shapes::sphere(0.5F, 32);
    for (Vec3& position : body.positions) {
        const float along = std::clamp((position.y + 0.5F) * (bones - 1), 0.0F, bones - 1.001F);
        const auto nearest = static_cast<std::uint16_t>(std::lround(along));
        const auto other = static_cast<std::uint16_t>(2 * static_cast<int>(along) + 1 - nearest);
        const float share = std::abs(along - static_cast<float>(nearest));
        body.bone_weights.push_back({{nearest, other}, {1 - share, share, 0, 0}});
        position.y = (position.y + 0.5F) * height;
    }
    ModelData model{
        .meshes = {body}, .materials = {{}}, .skins = {{}}, .clips = {{.name = "sway", .duration = 1}}};
    for (int bone = 0; bone < bones; ++bone) {
        model.nodes.push_back({.parent = bone > 0 ? std::optional(bone - 1) : std::nullopt,
                               .transform = Matrix::translation({0, spacing, 0})});
        model.skins[0].bones.push_back(
            {bone, Matrix::translation({0, -spacing * static_cast<float>(bone + 1), 0})});
        Track<Quaternion>& turn = model.clips[0].channels.emplace_back(Channel{.node = bone}).rotation;
        for (int key = 0; key <= 30; ++key) {
            const float time = static_cast<float>(key) / 30;
            turn.times.push_back(time);
            turn.values.push_back(Quaternion::rotation(
                {0, 0, 1}, 0.2F * std::sin(2 * pi * time + static_cast<float>(bone) / 3)));
        }
    }
    model.nodes[0].parts.push_back({.skin = 0});
    return model;
}

StreamScene::StreamScene(int count) {
    Dice dice;
    batches = {count, [&] {
                   Batch batch;
                   for (std::size_t first = 0; first < batch.size(); first += 3) {
                       const Vec3 corner{dice.between(-1, 1), dice.between(-1, 1), 0.5F};
                       const Rgba8 color = dice.color();
                       batch[first] = {corner, color};
                       batch[first + 1] = {corner + Vec3(0, 0.008F, 0), color};
                       batch[first + 2] = {corner + Vec3(0.005F, 0, 0), color};
                   }
                   return batch;
               }};
}

TransferScene::TransferScene(int texels, Transfer wanted)
    : direction(wanted), image(chequers(static_cast<int>(std::ceil(std::sqrt(texels))), {200, 150, 100})) {}

} // namespace southpaw::bench
