#include "support/errors.hpp"

#include <southpaw/core/image.hpp>

#include <random>

namespace southpaw::test {
namespace {

TEST(ImageDesc, BlockCountsRoundUpAtEveryLevel) {
    const ImageDesc desc{.size = {129, 66}, .format = Format::bc1, .mips = 8};
    EXPECT_EQ(desc.level(0).row_bytes, 33U * 8);
    EXPECT_EQ(desc.level(7).byte_count, 8U);
    EXPECT_EQ(desc.byte_count(), 6000U);
}

TEST(ImageDesc, LevelsTileTheDataWithoutGaps) {
    std::mt19937 random(1);
    const auto up_to = [&](int most) { return std::uniform_int_distribution(1, most)(random); };
    for (int round = 0; round < 200; ++round) {
        ImageDesc desc{.size = {up_to(70), up_to(70)},
                       .format = static_cast<Format>(up_to(format_count - 1))};
        desc.kind = round % 2 == 0 ? ImageKind::volume : ImageKind::flat;
        (desc.kind == ImageKind::volume ? desc.depth : desc.layers) = up_to(9);
        desc.mips = up_to(desc.full_mip_count());
        ASSERT_EQ(desc.fault(), "");

        std::size_t end = 0;
        for (int i = 0; i < desc.layers * desc.mips; ++i) {
            const ImageLevel level = desc.level(i % desc.mips, i / desc.mips);
            ASSERT_EQ(level.offset, end);
            end += level.byte_count;
        }
        ASSERT_EQ(end, desc.byte_count());
    }
}

TEST(Image, RefusesImpossibleShapes) {
    EXPECT_ERROR(UsageError, "0x4", Image({.size = {0, 4}}));
    EXPECT_ERROR(UsageError, "1 to 16384", Image({.size = {16385, 4}}));
    EXPECT_ERROR(UsageError, "1 to 3", Image({.size = {4, 4}, .mips = 4}));
    EXPECT_ERROR(UsageError, "sets of six", Image({.size = {4, 4}, .kind = ImageKind::cube}));
    EXPECT_ERROR(UsageError, "the limit is", Image({.size = {16384, 16384}, .layers = 2048}));
    EXPECT_ERROR(UsageError, "needs 16 bytes, not 15", Image({.size = {2, 2}}, Bytes(15)));
}

TEST(Image, PixelsAreCheckedAndRunFromTheTopLeft) {
    Image image({3, 2}, Rgba8(1, 2, 3));
    image.at(2, 1) = {9, 8, 7, 6};
    EXPECT_EQ(image.bytes()[20], std::byte{9});
    EXPECT_EQ(image.at(0, 0), Rgba8(1, 2, 3, 255));
    EXPECT_ERROR(UsageError, "outside", image.at(3, 0));
    EXPECT_ERROR(UsageError, "bc1", Image({.size = {4, 4}, .format = Format::bc1}).pixels());
}

TEST(Color, SurvivesTheTripToBytes) {
    for (int value = 0; value < 256; ++value) {
        ASSERT_EQ(Rgba8(Color::rgb(value, 0, 0)).r, value);
    }
    EXPECT_EQ(Rgba8(Color::hex(0x00204d)), Rgba8(0, 0x20, 0x4d, 255));
    EXPECT_EQ(Rgba8(Color{-1, 2, std::numeric_limits<float>::quiet_NaN(), 0.5F}), Rgba8(0, 255, 0, 128));
}

} // namespace
} // namespace southpaw::test
