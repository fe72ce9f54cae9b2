#include "render/canvas/canvas_fixture.hpp"

#include <algorithm>

namespace southpaw::test {
namespace {

using Batching = CanvasTest;

TEST_F(Batching, AnyNumberAreDrawnInOrderInFewDraws) {
    const RenderTarget large(device, {.size = {200, 200}});
    canvas.set_target(large);
    const auto color_of = [](int i) {
        return Rgba8(static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(i >> 8),
                     static_cast<std::uint8_t>(i >> 16));
    };
    canvas.sprite(dot, {0, 0});
    device.finish();
    const std::uint64_t draws_before = device.stats().draws;
    for (int i = 0; i < 70'000; ++i) {
        canvas.sprite(dot, {i % 200, i / 200 % 200}, {.tint = color_of(i)});
    }
    EXPECT_TRUE(matches(large.texture().read(),
                        [&](int x, int y) { return color_of(y * 200 + x + (y < 150 ? 40'000 : 0)); }));
    EXPECT_LE(device.stats().draws - draws_before, 8U);
}

TEST_F(Batching, CallsOfAnyKindKeepTheirOrder) {
    Canvas second(device, target);
    const Texture changing(device, Image({1, 1}, white));
    Rgba8 changing_color = white;
    Image expected(size, black);
    std::mt19937 random(9);
    for (int step = 0; step < 600; ++step) {
        const int x = static_cast<int>(random() % 16);
        const int y = static_cast<int>(random() % 4);
        const Rgba8 color = noise({1, 1}, random).at(0, 0);
        switch (random() % 16) {
        case 0: device.end_frame(); break;
        case 1: changing.write({.rect = {0, 0, 1, 1}}, bytes_of(std::array{changing_color = color})); break;
        case 2:
        case 3:
            canvas.sprite(changing, {x, y});
            expected.at(x, y) = changing_color;
            break;
        default:
            (random() % 4 == 0 ? second : canvas).sprite(dot, {x, y}, {.tint = color});
            expected.at(x, y) = color;
        }
    }
    EXPECT_TRUE(matches(picture(), expected));
    canvas.sprite(dot, {0, 0});
    context.clear(Color::hex(0xff0000));
    EXPECT_EQ(picture().at(0, 0), red);
}

TEST_F(Batching, CountsAroundSixteenBitsOfCornersAreAllDrawn) {
    const RenderTarget large(device, {.size = {256, 65}});
    canvas.set_target(large);
    for (const int count : {16'383, 16'384, 16'385}) {
        canvas.clear(Color::black());
        for (int i = 0; i < count; ++i) {
            canvas.sprite(dot, {i % 256, i / 256});
        }
        EXPECT_TRUE(matches(large.texture().read(),
                            [&](int x, int y) { return y * 256 + x < count ? white : black; }));
    }
}

TEST_F(Batching, ASpriteTakesAtMost48BytesForEachFrameInFlight) {
    constexpr int count = 1'000'000;
    const RenderTarget tiny(device, {.size = {1, 1}});
    canvas.set_target(tiny);
    for (int i = 0; i < count; ++i) {
        canvas.sprite(dot, {5, 5});
    }
    EXPECT_THAT(device.stats().transient_bytes, testing::AllOf(testing::Gt(count), testing::Le(48U * count)));
}

TEST_F(Batching, ChangesOfTextureKeepTheOrderAndDoNotEndTheBatch) {
    std::mt19937 random(11);
    // The canvas gathers small textures in an atlas, but not those that can be targets.
    for (const auto& row : {std::pair(60, false), {2, true}, {3, true}, {8, true}, {30, true}}) {
        const int count = row.first;
        std::vector<Image> images;
        std::vector<Texture> textures;
        textures.reserve(count);
        for (int i = 0; i < count; ++i) {
            textures.emplace_back(device, images.emplace_back(noise({1 + i % 3, 1 + i % 4}, random)),
                                  TextureOptions{.target = row.second});
        }
        // To fill the atlas takes draws too.
        for (int frame = 0; frame < 2; ++frame) {
            for (const Texture& texture : textures) {
                canvas.sprite(texture, {0, 0});
            }
            device.end_frame();
        }
        canvas.clear(Color::black());
        Image expected(size, black);
        const std::uint64_t draws = draws_for([&] {
            for (int i = 0; i < 400; ++i) {
                const std::size_t which = random() % count;
                const glm::ivec2 place(random() % 13, random() % 13);
                canvas.sprite(textures[which], place);
                for (int y = 0; y < images[which].size().height; ++y) {
                    for (int x = 0; x < images[which].size().width; ++x) {
                        expected.at(place.x + x, place.y + y) = images[which].at(x, y);
                    }
                }
            }
        });
        EXPECT_TRUE(matches(picture(), expected)) << count;
        EXPECT_LE(draws, count == 30 ? 400U / 8 + 1 : 1U) << count;
    }
}

TEST_F(Batching, MoreTexturesThanTheAtlasHoldsAndOnesThatComeAndGoAreDrawnRightly) {
    std::mt19937 random(14);
    std::vector<Texture> textures(80);
    std::vector<Rgba8> colors(textures.size());
    for (int round = 0; round < 4; ++round) {
        for (std::size_t i = 0; i < textures.size(); ++i) {
            if (round == 0 || random() % 4 != 0) {
                colors[i] = noise({1, 1}, random).at(0, 0);
                textures[i] = {}; // The next may get its address.
                textures[i] = Texture(device, Image({256, 256}, colors[i]));
            }
            canvas.sprite(textures[i], {i % 16, i / 16}, {.scale = Vec2(1.0F / 256), .layer = round % 2});
        }
        EXPECT_TRUE(matches(picture(), [&](int x, int y) { return y < 5 ? colors[y * 16 + x] : black; }));
        for (int frame = 0; frame < 50; ++frame) {
            device.end_frame();
        }
    }
}

TEST_F(Batching, SpritesShapesGlyphsAndTransformsShareADraw) {
    const Font font = Font::built_in(device, 12);
    const auto draw_all = [&] {
        for (int i = 0; i < 20; ++i) {
            canvas.push(Transform2D::rotation(static_cast<float>(i)));
            canvas.sprite(dot, {1, 1});
            canvas.circle({5, 5}, 3);
            canvas.text(font, "Hi", {0, 0});
            canvas.line({0, 0}, {9, 9});
            canvas.pop();
        }
    };
    draws_for(draw_all);
    draws_for(draw_all);
    EXPECT_EQ(draws_for(draw_all), 1U);
}

TEST_F(Batching, LayersReorderWhateverElseChangesAndEqualOnesKeepTheirOrder) {
    struct Call {
        glm::ivec2 place;
        Rgba8 color;
        int layer;
        bool is_clipped;
    };
    std::mt19937 random(12);
    std::vector<Texture> whites;
    std::generate_n(std::back_inserter(whites), 40, [&] {
        return Texture(device, Image({1, 1}, white), {.target = whites.size() % 2 == 0});
    });
    std::vector<Call> calls(3000);
    for (Call& call : calls) {
        call = {{random() % 16, random() % 16},
                noise({1, 1}, random).at(0, 0),
                static_cast<int>(random() % 7) - 3,
                random() % 32 == 0};
        canvas.push_clip({0, 0, call.is_clipped ? 8.0F : 16.0F, 16});
        canvas.push(Transform2D::translation(call.place));
        if (random() % 2 == 0) {
            canvas.sprite(whites[random() % whites.size()], {0, 0},
                          {.tint = call.color, .layer = call.layer});
        } else {
            canvas.line({0, 0.5F}, {1, 0.5F}, {.color = call.color, .layer = call.layer});
        }
        canvas.pop();
        canvas.pop();
    }
    std::ranges::stable_sort(calls, {}, &Call::layer);
    Image expected(size, black);
    for (const Call& call : calls) {
        if (!call.is_clipped || call.place.x < 8) {
            expected.at(call.place.x, call.place.y) = call.color;
        }
    }
    EXPECT_TRUE(matches(picture(), expected));
}

TEST_F(Batching, LayersOutlastANewTextureAndAWriteToUnusedTexels) {
    canvas.sprite(dot, {0, 0}, {.tint = red, .layer = 1});
    const Texture late(device, ImageDesc{.size = {2, 1}});
    canvas.sprite(late, {0, 0}, {.source = {1, 0, 1, 1}});
    late.write({.rect = {0, 0, 1, 1}, .unused = true}, Image({1, 1}, green).bytes());
    canvas.sprite(late, {0, 0}, {.source = {0, 0, 1, 1}, .scale = {2, 1}});
    const Image result = picture();
    EXPECT_THAT(result.pixels().first(2), testing::ElementsAre(red, green));
}

} // namespace
} // namespace southpaw::test
