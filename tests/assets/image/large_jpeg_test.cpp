// A large JPEG is decoded in bands, on several threads.

#include "support/errors.hpp"
#include "support/pictures.hpp"

#include <southpaw/assets/image_file.hpp>

#include <jpeglib.h> // Needs <cstdio>.

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace southpaw::test {
namespace {

/// Noise, in which any slip of a row or of the upsampling shows.
Bytes noisy_jpeg(Size size, Size luma_blocks, unsigned restart_interval) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct encoder{.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&encoder);
    Bytes file(std::size_t{4} << 20);
    auto* start = reinterpret_cast<unsigned char*>(file.data());
    auto length = static_cast<unsigned long>(file.size());
    jpeg_mem_dest(&encoder, &start, &length);
    encoder.image_width = size.width;
    encoder.image_height = size.height;
    encoder.input_components = 3;
    encoder.in_color_space = JCS_RGB;
    jpeg_set_defaults(&encoder);
    encoder.comp_info[0].h_samp_factor = luma_blocks.width;
    encoder.comp_info[0].v_samp_factor = luma_blocks.height;
    encoder.restart_interval = restart_interval;

    std::vector<JSAMPLE> samples(size.width * 3 + size.height * 7);
    std::ranges::generate(samples, [random = std::mt19937(5)]() mutable { return random() % 256; });
    jpeg_start_compress(&encoder, TRUE);
    for (JSAMPROW row = samples.data(); encoder.next_scanline < encoder.image_height; row += 7) {
        jpeg_write_scanlines(&encoder, &row, 1);
    }
    jpeg_finish_compress(&encoder);
    jpeg_destroy_compress(&encoder);
    file.resize(length);
    return file;
}

Image decoded_in_one_go(const Bytes& file, Size size) {
    jpeg_error_mgr errors{};
    jpeg_decompress_struct decoder{.err = jpeg_std_error(&errors)};
    jpeg_create_decompress(&decoder);
    jpeg_mem_src(&decoder, reinterpret_cast<const unsigned char*>(file.data()),
                 static_cast<unsigned long>(file.size()));
    jpeg_read_header(&decoder, TRUE);
    decoder.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&decoder);
    Image image({.size = size});
    for (int y = 0; y < size.height; ++y) {
        auto* row = reinterpret_cast<JSAMPROW>(&image.at(0, y));
        jpeg_read_scanlines(&decoder, &row, 1);
    }
    jpeg_destroy_decompress(&decoder);
    return image;
}

TEST(LargeJpeg, HasNoSeamsWhateverItsSubsampling) {
    unsigned restart_interval = 0;
    for (const Size blocks : {Size{1, 1}, Size{2, 1}, Size{1, 2}, Size{2, 2}, Size{4, 1}, Size{1, 4}}) {
        for (const Size size : {Size{1031, 1019}, Size{16001, 97}}) {
            const Bytes file = noisy_jpeg(size, blocks, restart_interval++ % 3 * 7);
            const Image actual = decode_image(file);
            const Image expected = decoded_in_one_go(file, size);
            ASSERT_EQ(actual.size(), size);
            EXPECT_EQ(std::memcmp(actual.bytes().data(), expected.bytes().data(), expected.bytes().size()), 0)
                << blocks.width << 'x' << blocks.height << ", " << size.width << " wide";
        }
    }
}

TEST(LargeJpeg, ACutInAnyBandIsRefused) {
    const Bytes file = noisy_jpeg({1031, 1019}, {2, 2}, 0);
    for (const std::size_t length : {file.size() / 4, file.size() * 19 / 20, file.size() - 2}) {
        EXPECT_ERROR(FileError, "a.jpg: is cut short", decode_image(std::span(file).first(length), "a.jpg"));
    }
}

} // namespace
} // namespace southpaw::test
