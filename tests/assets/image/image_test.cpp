#include "assets/content.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

#include <southpaw/assets/image_file.hpp>

#include <libdeflate.h>

#include <random>

namespace southpaw::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAreArray;

constexpr Rgba8 red{255, 0, 0};
constexpr Rgba8 green{0, 255, 0};
constexpr Rgba8 blue{0, 0, 255};
constexpr Rgba8 white{255, 255, 255};
constexpr Rgba8 black{0, 0, 0};
constexpr Rgba8 clear{0, 0, 0, 0};

Image decode(std::string_view content) {
    return decode_image(bytes_of(content), "picture");
}

std::vector<Rgba8> pixels_of(const Image& image) {
    return {image.pixels().begin(), image.pixels().end()};
}

std::string big_u32(std::size_t value) {
    const std::string little = u32({static_cast<std::uint32_t>(value)});
    return {little.rbegin(), little.rend()};
}

std::string chunk(const std::string& name, const std::string& data) {
    const std::string body = name + data;
    return big_u32(data.size()) + body + big_u32(libdeflate_crc32(0, body.data(), body.size()));
}

/// `rows` are stored without compression.
std::string png(Size size, std::uint8_t depth, std::uint8_t type, const std::string& rows,
                const std::string& chunks = "", std::uint8_t interlace = 0) {
    const auto length = static_cast<std::uint16_t>(rows.size());
    const std::string stream = u8({0x78, 1, 1}) + u16({length, static_cast<std::uint16_t>(~length)}) + rows +
                               big_u32(libdeflate_adler32(1, rows.data(), rows.size()));
    return "\x89PNG\r\n\x1A\n" +
           chunk("IHDR", big_u32(size.width) + big_u32(size.height) + u8({depth, type, 0, 0, interlace})) +
           chunks + chunk("IDAT", stream.substr(0, 3)) + chunk("IDAT", stream.substr(3)) + chunk("IEND", "");
}

/// One grey block of 8×8 whose coefficients are all zero.
std::string jpeg(std::uint16_t side = 8) {
    const std::string length = big_u32(side).substr(2);
    const auto table = [](std::uint8_t id) { return u8({0xFF, 0xC4, 0, 20, id, 1}) + zeros(16); };
    return u8({0xFF, 0xD8, 0xFF, 0xDB, 0, 67, 0}) + std::string(64, 1) + u8({0xFF, 0xC0, 0, 11, 8}) + length +
           length + u8({1, 1, 0x11, 0}) + table(0) + table(16) +
           u8({0xFF, 0xDA, 0, 8, 1, 1, 0, 0, 63, 0, 0x3F, 0xFF, 0xD9});
}

std::string bmp(Size size, std::uint16_t bits, std::uint32_t compression, const std::string& table,
                const std::string& data) {
    return "BM" + zeros(8) + u32({static_cast<std::uint32_t>(54 + table.size()), 40}) +
           packed({size.width, size.height}) + u16({1, bits}) + u32({compression}) + zeros(20) + table + data;
}

std::string tga(std::uint8_t type, std::uint16_t width, std::uint16_t height, std::uint8_t bits,
                std::uint8_t flags, const std::string& data) {
    return u8({0, 0, type}) + zeros(9) + u16({width, height}) + u8({bits, flags}) + data;
}

struct Dds {
    std::uint32_t width = 1;
    std::uint32_t height = 1;
    std::uint32_t depth = 0;
    std::uint32_t mips = 0;
    std::uint32_t flags = 0;
    std::uint32_t caps = 0;

    std::string with(const std::string& pixel_format) const {
        return "DDS " + u32({124, flags, height, width, 0, depth, mips}) + zeros(44) + u32({32}) +
               pixel_format + u32({0, caps}) + zeros(12);
    }
    std::string four_cc(const std::string& code) const { return with(u32({4}) + code + zeros(20)); }
    std::string masks(std::uint32_t kind, std::initializer_list<std::uint32_t> bits_and_masks) const {
        return with(u32({kind, 0}) + u32(bits_and_masks));
    }
    std::string dxgi(std::uint32_t format, std::uint32_t dimension = 3, std::uint32_t misc = 0,
                     std::uint32_t elements = 1, std::uint32_t alpha = 0) const {
        return four_cc("DX10") + u32({format, dimension, misc, elements, alpha});
    }
};

struct Example {
    std::string name;
    std::string file;
    std::vector<Rgba8> pixels;
};

std::vector<Example> examples() {
    const auto grey = [](std::uint8_t level, std::uint8_t a = 255) { return Rgba8(level, level, level, a); };
    const std::string colors = u32({0xFF0000, 0xFF00, 0xFF});
    const std::string red_to_blue = u16({0xF800, 0x1F}) + u32({0xE4});
    const std::string blue_to_red = u16({0x1F, 0xF800}) + u32({0xE4});
    const Dds one;
    const Dds four{.width = 4};
    return {
        {"PNG with an sRGB tag", png({1, 1}, 8, 0, u8({0, 128}), chunk("sRGB", zeros(1))), {grey(128)}},
        {"PNG of 2 bits with a key",
         png({3, 1}, 2, 0, u8({0, 0b00011100}), chunk("tRNS", u8({0, 1}))),
         {black, grey(85, 0), white}},
        {"PNG with a palette",
         png({2, 1}, 4, 3, u8({0, 0x10}), chunk("PLTE", u8({255, 0, 0, 0, 0, 255})) + chunk("tRNS", u8({9}))),
         {blue, {255, 0, 0, 9}}},
        {"PNG whose key differs from a colour in the low byte alone",
         png({2, 1}, 16, 0, u8({0, 128, 128, 128, 129}), chunk("tRNS", u8({128, 129}))),
         {grey(128), grey(128, 0)}},
        {"PNG of grey and alpha", png({1, 1}, 8, 4, u8({0, 7, 9})), {grey(7, 9)}},
        {"PNG with each filter",
         png({2, 4}, 8, 0, u8({1, 10, 5, 2, 1, 2, 3, 1, 1, 4, 1, 1})),
         {grey(10), grey(15), grey(11), grey(17), grey(6), grey(12), grey(7), grey(13)}},
        {"interlaced PNG with empty passes",
         png({2, 2}, 8, 0, u8({0, 1, 0, 2, 0, 3, 4}), "", 1),
         {grey(1), grey(2), grey(3), grey(4)}},
        {"JPEG", jpeg(), std::vector(64, grey(128))},
        {"BMP from the bottom", bmp({1, 2}, 24, 0, "", u32({0xFF, 0xFF0000})), {red, blue}},
        {"BMP from the top, with unused alpha", bmp({1, -2}, 32, 0, "", u32({0xFF, 0xFF0000})), {blue, red}},
        {"BMP with alpha", bmp({2, 1}, 32, 0, "", u32({0x800000FF, 0})), {{0, 0, 255, 128}, clear}},
        {"BMP with masks", bmp({2, 1}, 16, 3, u32({0xF800, 0x7E0, 0x1F}), u16({0x7E0, 0x1F})), {green, blue}},
        {"BMP with runs and a jump",
         bmp({3, 2}, 8, 1, colors, u8({0, 3, 2, 1, 2, 0, 0, 0, 0, 2, 1, 0, 9, 1, 0, 1})),
         {red, green, green, blue, green, blue}},
        {"BMP with runs of 4 bits", bmp({3, 1}, 4, 2, colors, u8({3, 0x12, 0, 1})), {green, blue, green}},
        {"TGA whose alpha bit is never set", tga(2, 1, 2, 16, 1, u16({0x7C00, 0x1F})), {blue, red}},
        {"TGA whose alpha bit is used", tga(2, 2, 1, 16, 1, u16({0xFC00, 0})), {red, clear}},
        {"TGA from the top right, with a run across rows",
         tga(11, 2, 2, 8, 0x30, u8({0x82, 255, 0, 0})),
         {white, white, black, white}},
        {"TGA whose palette starts at 5",
         u8({0, 1, 1, 5, 0, 2, 0, 32}) + u16({0, 0, 2, 1}) + u8({8, 0}) + u32({0xFF, 0xFF00}) + u8({6, 5}),
         {green, blue}},
        {"DXT1", four.four_cc("DXT1") + red_to_blue, {red, blue, {170, 0, 85}, {85, 0, 170}}},
        {"DXT1 with a hole", four.four_cc("DXT1") + blue_to_red, {blue, red, {128, 0, 128}, clear}},
        {"DXT3, which has four colours in either order",
         four.four_cc("DXT3") + u32({0xFF81, 0}) + blue_to_red,
         {{0, 0, 255, 17}, {255, 0, 0, 136}, {85, 0, 170}, {170, 0, 85}}},
        {"DXT2, premultiplied", one.four_cc("DXT2") + u32({8, 0, 0x4000, 0}), {{124, 0, 0, 136}}},
        {"DXT5",
         four.four_cc("DXT5") + u8({0, 100}) + u16({07621, 0, 0}) + u32({0xFFFF, 0}),
         {grey(255, 100), grey(255, 20), grey(255, 0), white}},
        {"signed BC4",
         four.four_cc("BC4S") + u8({127, 128}) + u16({07210, 0, 0}),
         {white, black, grey(219), grey(36)}},
        {"BC5", one.four_cc("ATI2") + u32({10, 0, 20, 0}), {{10, 20, 0}}},
        {"DDS of 3, 3 and 2 bits", one.masks(0x40, {8, 0xE0, 0x1C, 3, 0}) + u8({0xE1}), {{255, 0, 85}}},
        {"DDS with an alpha mask but no flag",
         one.masks(0x40, {32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000}) + u32({0xFF}),
         {blue}},
        {"DDS of alpha alone", one.masks(2, {8, 0, 0, 0, 0xFF}) + u8({9}), {grey(0, 9)}},
        {"luminance with nonsense masks", one.masks(0x20000, {8, 0xFF000000, 0, 0, 0}) + u8({9}), {grey(9)}},
        {"luminance of 16 bits", one.masks(0x20000, {16, 0xFFFF, 0, 0, 0}) + u16({0x8080}), {grey(128)}},
        {"DDS with a palette",
         one.masks(0x20, {8, 0, 0, 0, 0}) + zeros(1020) + packed({red}) + u8({255}),
         {red}},
        {"bump map", one.masks(0x80000, {16, 0xFF, 0xFF00, 0, 0}) + u8({127, 0}), {{255, 128, 0}}},
        {"half floats", one.four_cc(u32({113})) + u16({0x3800, 0xBC00, 0x4400, 0x3C00}), {{128, 0, 255}}},
        {"floats", one.dxgi(6) + f32({0.2F, -1, 9}), {{51, 0, 255}}},
        {"packed floats", one.dxgi(26) + u32({14U << 6 | 15U << 17 | 13U << 27}), {{128, 255, 64}}},
        {"10 bits", one.dxgi(24) + u32({0x3FFU << 20 | 1U << 30}), {{0, 0, 255, 85}}},
        {"integers", one.dxgi(38) + u16({0xFFFF, 300}), {green}},
        {"shared exponent", one.dxgi(67) + u32({256U | 511U << 9 | 15U << 27}), {{128, 255, 0}}},
        {"16-bit integers", one.dxgi(12) + u16({7, 300, 0, 255}), {{7, 255, 0}}},
        {"signed 16 bits", one.dxgi(58) + u16({0x8000}), {black}},
        {"bump map with luminance",
         one.masks(0x40000, {16, 0x1F, 0x3E0, 0xFC00, 0}) + u16({15 | 17 << 5}),
         {{255, 0, 128}}},
        {"two components of a normal", one.four_cc(u32({117})) + u8({0, 0}), {{128, 128, 255}}},
        {"pairs that share red and blue",
         Dds{3}.dxgi(68) + u8({1, 2, 3, 4, 5, 6, 7, 8}),
         {{1, 2, 3}, {1, 4, 3}, {5, 6, 7}}},
        {"YUY2", Dds{2}.four_cc("YUY2") + u8({16, 128, 235, 128}), {black, white}},
        {"UYVY", one.four_cc("UYVY") + u8({90, 82, 240, 0}), {{255, 1, 0}}},
        {"BC7 in mode 6", one.dxgi(98) + u32({0x40 | 127 << 7, 127U << 17 | 1U << 31, 0, 0}), {{255, 1, 1}}},
        {"BC7 in the reserved mode", one.dxgi(98) + zeros(16), {clear}},
        {"BC6H", one.dxgi(95) + u32({3 | 462 << 5 | 1023 << 15, 0, 0, 0}), {{128, 255, 0}}},
        {"PNG inside a BMP", bmp({1, 1}, 0, 5, "", png({1, 1}, 8, 0, u8({0, 9}))), {grey(9)}},
        {"sRGB BGRA", one.dxgi(91) + u32({0x80804020}), {{128, 64, 32, 128}}},
    };
}

TEST(ImageFile, DecodesEachLayout) {
    for (const auto& [name, file, pixels] : examples()) {
        EXPECT_THAT(pixels_of(to_rgba8(decode(file))), ElementsAreArray(pixels)) << name;
    }
}

TEST(ImageFile, NoCutFileIsTakenAsWhole) {
    for (const Example& example : examples()) {
        for (std::size_t length = 0; length < example.file.size(); ++length) {
            EXPECT_ERROR(FileError, "picture: ", decode(example.file.substr(0, length)))
                << example.name << " cut to " << length;
        }
    }
}

TEST(ImageFile, ADamagedFileGivesAnImageOrAFileError) {
    std::mt19937 random(1);
    int refused = 0;
    for (const Example& example : examples()) {
        for (int round = 0; round < 100; ++round) {
            std::string file = example.file;
            file[random() % file.size()] = static_cast<char>(random());
            try {
                EXPECT_EQ(decode(file).desc().fault(), "");
            } catch (const FileError&) {
                ++refused;
            }
        }
    }
    EXPECT_GT(refused, 0);
}

TEST(ImageFile, RefusalsNameTheCause) {
    std::string flipped = png({1, 1}, 8, 0, u8({0, 128}));
    flipped[flipped.size() - 21] ^= 1;
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "is empty"},
        {"GIF89a and so on, and so on", "is not a PNG, JPEG, BMP, TGA or DDS image"},
        {flipped, "fails its checksum"},
        {png({1, 1}, 4, 2, zeros(3)), "no colour type 2 of 4 bits"},
        {png({1, 1}, 8, 0, u8({5, 0})), "no row filter 5"},
        {png({1, 2}, 8, 0, zeros(2)), "does not inflate to 1x2"},
        {png({1, 1}, 8, 3, zeros(2)), "no palette"},
        {png({16385, 1}, 8, 0, zeros(2)), "each side must be 1 to 16384"},
        {png({16384, 16384}, 8, 0, zeros(2)), "cut short"},
        {jpeg(16384), "cut short"},
        {jpeg(64), "premature end"},
        {bmp({16384, 16384}, 24, 0, "", zeros(4)), "cut short"},
        {bmp({16384, 16384}, 8, 1, zeros(4), u8({9, 0})), "cut short"},
        {bmp({1, 1}, 0, 5, "", ""), "holds no JPEG or PNG"},
        {tga(10, 16384, 16384, 32, 0, zeros(5)), "cut short"},
        {Dds{16384, 16384}.four_cc("DXT1"), "cut short"},
        {Dds{16384, 16384}.dxgi(2), "the limit is"},
        {Dds{.mips = 2}.four_cc("DXT1") + zeros(16), "2 mip levels"},
        {Dds{.caps = 0x600}.four_cc("DXT1"), "lacks some faces"},
        {Dds{}.dxgi(28, 3, 4, 0x80000000), "layers"},
        {Dds{}.four_cc("ETC1"), "'ETC1'"},
        {Dds{8192, 8192}.dxgi(62), "cut short"},
        {Dds{}.dxgi(103), "DXGI format 103"},
    };
    for (const auto& refusal : cases) {
        EXPECT_ERROR(FileError, refusal.second, decode(refusal.first));
    }
}

TEST(ImageFile, ADdsKeepsItsShapeAndFormat) {
    using enum ImageKind;
    constexpr AlphaMode opaque = AlphaMode::opaque;
    struct Case {
        std::string header;
        std::size_t data_bytes;
        ImageDesc desc;
    };
    const std::vector<Case> cases{
        {Dds{32, 32, 0, 6}.four_cc("DXT1"), 696, {{32, 32}, Format::bc1, flat, 1, 1, 6, opaque}},
        {Dds{129, 66, 0, 8}.dxgi(72), 6000, {{129, 66}, Format::bc1, flat, 1, 1, 8, opaque}},
        {Dds{8, 8}.four_cc("DXT3"), 64, {{8, 8}, Format::bc2}},
        {Dds{4, 4, 0, 3, 0, 0xFE00}.four_cc("DXT5"), 288, {{4, 4}, Format::bc3, cube, 1, 6, 3}},
        {Dds{2, 2, 4, 3, 0x800000}.four_cc(u32({36})), 152, {{2, 2}, Format::rgba16, volume, 4, 1, 3}},
        {Dds{}.dxgi(29, 3, 4, 2), 48, {{1, 1}, Format::rgba8, cube, 1, 12}},
        {Dds{}.dxgi(99, 3, 0, 3, 2), 48, {{1, 1}, Format::bc7, flat, 1, 3, 1, AlphaMode::premultiplied}},
        {Dds{1, 1, 5}.dxgi(61, 4), 5, {{1, 1}, Format::r8, volume, 5, 1, 1, opaque}},
    };
    for (const auto& [header, data_bytes, desc] : cases) {
        const Image image = decode(header + zeros(data_bytes) + "trailing bytes");
        EXPECT_EQ(image.desc(), desc) << data_bytes;
        EXPECT_EQ(image.bytes().size(), data_bytes);
    }
}

TEST(ImageFile, IsCalledOpaqueExactlyWhenItIs) {
    for (const auto& [name, file, pixels] : examples()) {
        const ImageDesc desc = decode(file).desc();
        if (desc.format == Format::rgba8 || desc.format == Format::bc1) {
            const bool is_opaque = std::ranges::all_of(pixels, [](Rgba8 pixel) { return pixel.a == 255; });
            EXPECT_EQ(desc.alpha == AlphaMode::opaque, is_opaque) << name;
        }
    }
}

Image noise(std::mt19937& random) {
    Image image({.size = {static_cast<int>(random() % 20 + 1), static_cast<int>(random() % 20 + 1)}});
    std::ranges::generate(image.bytes(), [&] { return static_cast<std::byte>(random()); });
    return image;
}

/// What a PNG filter predicts, in the words of the specification.
int predicted(int filter, int left, int above, int corner) {
    const auto distance = [&](int value) { return std::abs(left + above - corner - value); };
    return std::array{0, left, above, (left + above) / 2,
                      std::ranges::min({left, above, corner}, {}, distance)}[filter];
}

TEST(ImageFile, PngFiltersAreUndoneAtEveryPixelSize) {
    struct Layout {
        std::uint8_t type;
        int channels;
    };
    std::mt19937 random(4);
    for (int round = 0; round < 80; ++round) {
        const Layout layout = std::array<Layout, 4>{{{0, 1}, {4, 2}, {2, 3}, {6, 4}}}[round % 4];
        const std::uint8_t depth = round % 8 < 4 ? 8 : 16;
        const int step = layout.channels * depth / 8;
        const Size size = noise(random).size();
        std::string plain;
        std::string filtered;
        std::vector<int> previous(step * (size.width + 1)); // With a pixel of zeros on the left.
        for (int y = 0; y < size.height; ++y) {
            const auto filter = static_cast<int>(random() % 5);
            plain += '\0';
            filtered += static_cast<char>(filter);
            std::vector<int> row(previous.size());
            for (std::size_t i = step; i < row.size(); ++i) {
                row[i] = static_cast<int>(random() % (round < 40 ? 256 : 5)); // Small ranges make ties.
                plain += static_cast<char>(row[i]);
                filtered += static_cast<char>(
                    row[i] - predicted(filter, row[i - step], previous[i], previous[i - step]));
            }
            previous = row;
        }
        EXPECT_EQ(pixels_of(decode(png(size, depth, layout.type, filtered))),
                  pixels_of(decode(png(size, depth, layout.type, plain))));
    }
}

TEST(ImageFile, ASavedPngLoadsAsItWas) {
    const TempFolder folder;
    const fs::path file = folder.write("données/日本語/shot.png", "older");
    std::mt19937 random(2);
    for (int round = 0; round < 20; ++round) {
        const Image image = noise(random);
        save_png(image, file);
        const Image loaded = load_image(file);
        EXPECT_EQ(loaded.size(), image.size());
        EXPECT_EQ(pixels_of(loaded), pixels_of(image));
    }
}

TEST(ImageSamples, MatchTheirExpectedImages) {
    SKIP_WITHOUT_SAMPLES();
    const fs::path folder = samples_folder() / "textures";
    int compared = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.is_directory()) {
            continue;
        }
        SCOPED_TRACE(entry.path());
        const Bytes content = read_file(entry);
        EXPECT_THROW(decode_image(std::span(content).first(content.size() / 4)), FileError);
        const Image image = decode_image(content);
        const fs::path expected_file = (folder / "expected" / entry.path().filename()) += ".png";
        if (!fs::exists(expected_file)) {
            continue;
        }
        const Image actual = to_rgba8(image);
        const Image expected = load_image(expected_file);
        ASSERT_EQ(actual.size(), expected.size());
        EXPECT_TRUE(std::ranges::equal(actual.bytes(), expected.bytes(), [](std::byte a, std::byte b) {
            return std::abs(std::to_integer<int>(a) - std::to_integer<int>(b)) <= 1;
        }));
        ++compared;
    }
    EXPECT_GE(compared, 45);
}

} // namespace
} // namespace southpaw::test
