#include "support/errors.hpp"
#include "support/pictures.hpp"

#include <southpaw/assets/image_edit.hpp>

#include <climits>

namespace southpaw::test {
namespace {

constexpr Rgba8 invisible{0, 0, 0, 0};

Image any_noise(std::mt19937& random, AlphaMode alpha = AlphaMode::straight) {
    return noise({static_cast<int>(random() % 20 + 1), static_cast<int>(random() % 20 + 1)}, random, alpha);
}

Rgba8 smallest_mip(const Image& image, int layer = 0) {
    const Image chain = with_mips(image);
    EXPECT_EQ(chain.desc().mips, image.desc().full_mip_count());
    EXPECT_TRUE(std::ranges::equal(image_part(chain, 0, layer).bytes(), image_part(image, 0, layer).bytes()));
    return to_rgba8(image_part(chain, chain.desc().mips - 1, layer)).at(0, 0);
}

TEST(Mips, KeepTheMeanAtAnySize) {
    std::mt19937 random(3);
    for (int round = 0; round < 100; ++round) {
        const Image image = any_noise(random, AlphaMode::opaque);
        double sum = 0;
        for (const Rgba8 pixel : image.pixels()) {
            sum += pixel.g;
        }
        EXPECT_NEAR(smallest_mip(image).g, sum / static_cast<double>(image.pixels().size()), 1.5);
    }
}

TEST(Mips, InvisibleTexelsDoNotDarkenTheirNeighbours) {
    for (const int side : {2, 3, 4}) {
        Image image({side, side}, invisible);
        image.at(side - 1, side - 1) = red;
        EXPECT_EQ(smallest_mip(image), Rgba8(Color{1, 0, 0, 1 / static_cast<float>(side * side)}));
    }
    EXPECT_EQ(smallest_mip(Image({3, 3}, {0, 99, 0, 0})), Rgba8(0, 99, 0, 0));
}

TEST(Mips, OfOneColourKeepItInEveryFormat) {
    for (int number = 1; number < format_count; ++number) {
        const ImageDesc desc{{5, 3}, static_cast<Format>(number)};
        const FormatInfo& info = format_info(desc.format);
        Image image(desc);
        for (std::size_t i = 0; i < image.bytes().size(); ++i) {
            image.bytes()[i] = static_cast<std::byte>(0x21 + i % info.block_bytes);
        }
        EXPECT_EQ(to_rgba8(image).size(), desc.size);
        const Image chain = with_mips(image);
        EXPECT_EQ(chain.desc().mips, info.compressed() || info.depth ? 1 : 3) << info.name;
        EXPECT_TRUE(
            std::ranges::equal(chain.bytes().last(info.block_bytes), image.bytes().first(info.block_bytes)))
            << info.name;
    }
    EXPECT_EQ(with_mips(Image({.size = {8, 8}, .mips = 2})).desc().mips, 2);
}

TEST(Mips, KeepFacesApartAndMixSlices) {
    const auto graded = [](const ImageDesc& desc) {
        Image image(desc);
        for (std::size_t i = 0; i < image.bytes().size(); ++i) {
            image.bytes()[i] = static_cast<std::byte>(i / 4 * 30);
        }
        return image;
    };
    const Image cube = graded({{2, 2}, Format::r8, ImageKind::cube, 1, 6});
    for (int face = 0; face < 6; ++face) {
        EXPECT_EQ(smallest_mip(cube, face).r, 30 * face);
    }
    const Image volume = graded({{2, 2}, Format::r8, ImageKind::volume, 5});
    EXPECT_EQ(smallest_mip(volume).r, 60);
    EXPECT_EQ(image_part(all_to_rgba8(with_mips(volume)), 0, 4).at(1, 1), Rgba8(120, 120, 120));
    EXPECT_ERROR(UsageError, "no mip level 1 in layer or slice 2", image_part(with_mips(volume), 1, 2));
}

TEST(ImageEdit, RegionsAreClippedToBothImages) {
    std::mt19937 random(5);
    const auto nearby = [&] { return static_cast<int>(random() % 36) - 10; };
    for (int round = 0; round < 300; ++round) {
        const Image before = any_noise(random, AlphaMode::opaque);
        const Image from = round % 2 == 0 ? any_noise(random) : before;
        const Rect rect{nearby(), nearby(), nearby() + 10, nearby() + 10};
        const int left = nearby();
        const int top = nearby();
        const auto in_rect = [&](int x, int y) {
            return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
        };
        const auto combined = [&](const std::function<Rgba8(Rgba8, Rgba8)>& combine) {
            return paint(before.size(), [&](int x, int y) {
                const int u = x - left + rect.x;
                const int v = y - top + rect.y;
                const bool is_hit =
                    in_rect(u, v) && u >= 0 && v >= 0 && u < from.size().width && v < from.size().height;
                return is_hit ? combine(from.at(u, v), before.at(x, y)) : before.at(x, y);
            });
        };
        Image copied = before;
        copy_region(round % 2 == 0 ? from : copied, rect, copied, left, top);
        ASSERT_TRUE(matches(copied, combined([](Rgba8 source, Rgba8) { return source; })));
        Image blended = before;
        blend_region(from, rect, blended, left, top);
        ASSERT_TRUE(matches(blended, combined(over), 1));
        Image filled = before;
        fill(filled, rect, red);
        ASSERT_TRUE(matches(filled, [&](int x, int y) { return in_rect(x, y) ? red : before.at(x, y); }));
    }
    Image image = four_colors();
    copy_region(image, {INT_MIN, 0, INT_MAX, INT_MAX}, image, INT_MAX, INT_MIN);
    EXPECT_TRUE(matches(image, four_colors()));
}

TEST(ImageEdit, CropsFlipsAndTurns) {
    std::mt19937 random(6);
    const Image image = noise({5, 3}, random);
    EXPECT_TRUE(
        matches(cropped(image, {1, 2, 3, 1}), paint({3, 1}, [&](int x, int) { return image.at(x + 1, 2); })));
    EXPECT_TRUE(matches(flipped_horizontally(image), [&](int x, int y) { return image.at(4 - x, y); }));
    EXPECT_TRUE(matches(flipped_vertically(image), [&](int x, int y) { return image.at(x, 2 - y); }));
    EXPECT_TRUE(
        matches(rotated_clockwise(image), paint({3, 5}, [&](int x, int y) { return image.at(y, 2 - x); })));
    EXPECT_ERROR(UsageError, "is not a part of the 5x3 image", (void)cropped(image, {3, 0, 3, 1}));
    EXPECT_ERROR(UsageError, "to_rgba8 makes one", (void)flipped_vertically(with_mips(image)));
}

TEST(ImageEdit, ResizingCountsEveryPixelByItsAlpha) {
    std::mt19937 random(7);
    for (int round = 0; round < 30; ++round) {
        const Image image = any_noise(random);
        EXPECT_TRUE(matches(resized(image, image.size()), image));
        EXPECT_TRUE(matches(resized(Image(image.size(), {9, 99, 199, 77}), any_noise(random).size()),
                            [](int, int) { return Rgba8(9, 99, 199, 77); }));
    }
    EXPECT_TRUE(matches(resized(four_colors(), {6, 4}, Filter::point),
                        [](int x, int y) { return four_colors().at(x / 3, y / 2); }));
    const Image stripes = paint({64, 1}, [](int x, int) { return x % 2 == 0 ? red : invisible; });
    EXPECT_TRUE(is_near(resized(stripes, {8, 1}).at(4, 0), {255, 0, 0, 128}));
    EXPECT_EQ(resized(paint({2, 1}, [](int x, int) { return x == 0 ? black : white; }), {4, 1}).at(1, 0).r,
              64);
}

TEST(ImageEdit, AnImageThatGainsHolesIsNoLongerCalledOpaque) {
    const Image opaque = to_rgba8(four_colors());
    ASSERT_EQ(opaque.desc().alpha, AlphaMode::opaque);
    Image image = opaque;
    set_pixel(image, 1, 0, invisible);
    EXPECT_EQ(image.desc().alpha, AlphaMode::straight);
    EXPECT_ERROR(UsageError, "outside", set_pixel(image, 2, 0, red));

    const Image keyed = with_color_key(opaque, green);
    EXPECT_TRUE(matches(keyed, image));
    EXPECT_EQ(keyed.desc().alpha, AlphaMode::straight);
    EXPECT_EQ(with_color_key(opaque, black).desc().alpha, AlphaMode::opaque);
    const Image blocks = with_color_key(Image({.size = {4, 4}, .format = Format::bc1, .mips = 3}), black);
    EXPECT_EQ(image_part(blocks, 2).at(0, 0), invisible);
}

} // namespace
} // namespace southpaw::test
