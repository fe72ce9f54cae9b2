#include "assets/image/codecs.hpp"
#include "assets/image/pixels.hpp"

#include <algorithm>
#include <cmath>
#include <csetjmp>
#include <cstdio>
#include <future>
#include <thread>

// clang-format off: these need <cstdio>, and then each other in this order.
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace southpaw::assets {

namespace {

/// Each scan of a progressive file costs a pass over the whole picture. Encoders write about ten.
constexpr int max_scans = 100;
/// A file of several scans is held whole, at two bytes for each sample.
constexpr long max_coefficient_bytes = 800L << 20;

/// Owns libjpeg's state, and turns its errors, which must not return, into exceptions.
class Decompressor {
public:
    Decompressor() {
        state_.err = jpeg_std_error(&errors_);
        state_.client_data = this;
        errors_.error_exit = leave;
        errors_.emit_message = on_message;
        call(jpeg_CreateDecompress, JPEG_LIB_VERSION, sizeof(state_));
        progress_.progress_monitor = on_progress;
        state_.progress = &progress_;
        state_.mem->max_memory_to_use = max_coefficient_bytes;
    }
    ~Decompressor() { jpeg_destroy_decompress(&state_); }
    Decompressor(const Decompressor&) = delete;
    Decompressor& operator=(const Decompressor&) = delete;

    jpeg_decompress_struct* operator->() { return &state_; }

    void read_header(ByteView content) {
        call(jpeg_mem_src, reinterpret_cast<const unsigned char*>(content.data()),
             static_cast<unsigned long>(content.size()));
        call(jpeg_read_header, boolean{TRUE});
        state_.out_color_space = has_inks() ? JCS_CMYK : JCS_EXT_RGBA;
    }

    bool has_inks() const { return state_.num_components == 4; }
    bool has_one_scan() const {
        return state_.progressive_mode == FALSE && state_.comps_in_scan == state_.num_components;
    }

    template <class Function, class... Args>
    void call(Function function, Args... args) {
        if (setjmp(landing_) != 0) {
            report();
        }
        function(&state_, args...);
    }

private:
    static Decompressor& owner(j_common_ptr state) { return *static_cast<Decompressor*>(state->client_data); }
    static void leave(j_common_ptr state) { std::longjmp(owner(state).landing_, 1); }

    /// libjpeg only warns of missing data, and makes up the pixels. Sloppy markers alone are harmless.
    static void on_message(j_common_ptr state, int level) {
        const int code = state->err->msg_code;
        if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR &&
            code != JWRN_ADOBE_XFORM && code != JWRN_NOT_SEQUENTIAL) {
            leave(state);
        }
    }

    static void on_progress(j_common_ptr state) {
        if (owner(state).state_.input_scan_number > max_scans) {
            leave(state);
        }
    }

    [[noreturn]] void report() {
        if (state_.input_scan_number > max_scans) {
            refuse("has more than {} progressive scans", max_scans);
        }
        if (errors_.msg_code == JERR_NO_BACKING_STORE) {
            refuse("its progressive scans need more than the limit of {} bytes", max_coefficient_bytes);
        }
        if (errors_.msg_code == JWRN_JPEG_EOF) {
            refuse("is cut short");
        }
        std::array<char, JMSG_LENGTH_MAX> message{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&state_), message.data());
        refuse("cannot be decoded: {}", message.data());
    }

    jpeg_decompress_struct state_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf landing_{};
};

/// Adobe's files store how much paper shows, and others how much ink.
void inks_to_colors(std::span<Rgba8> pixels, bool stores_paper) {
    const int flip = stores_paper ? 0 : 255;
    for (Rgba8& pixel : pixels) {
        const int unblackened = pixel.a ^ flip;
        const auto light = [&](int ink) {
            return static_cast<std::uint8_t>(((ink ^ flip) * unblackened + 127) / 255);
        };
        pixel = {light(pixel.r), light(pixel.g), light(pixel.b)};
    }
}

/// Decodes the rows from `top` to `bottom`. Whoever reaches the end of the picture checks that of the file.
void decode_band(Decompressor& jpeg, const std::shared_future<Image&>& promised, int top, int bottom) {
    jpeg.call(jpeg_start_decompress);
    if (top > 0) {
        jpeg.call(jpeg_skip_scanlines, static_cast<JDIMENSION>(top));
    }
    Image& image = promised.get();
    for (int y = top; y < bottom; ++y) {
        const std::span<Rgba8> row = row_of(image, y);
        auto* samples = reinterpret_cast<JSAMPROW>(row.data());
        jpeg.call(jpeg_read_scanlines, &samples, JDIMENSION{1});
        if (jpeg.has_inks()) {
            inks_to_colors(row, jpeg->saw_Adobe_marker != FALSE);
        }
    }
    if (bottom == image.size().height) {
        jpeg.call(jpeg_finish_decompress);
    }
}

/// Decodes the picture at an eighth of its size, and keeps none of it.
void prove_whole(ByteView content) {
    Decompressor jpeg;
    jpeg.read_header(content);
    jpeg->scale_denom = 8;
    jpeg.call(jpeg_start_decompress);
    std::vector<JSAMPLE> row(jpeg->output_width * sizeof(Rgba8));
    for (JSAMPROW samples = row.data(); jpeg->output_scanline < jpeg->output_height;) {
        jpeg.call(jpeg_read_scanlines, &samples, JDIMENSION{1});
    }
    jpeg.call(jpeg_finish_decompress);
}

/// The edges of bands that threads can decode in equal times. A thread must read the Huffman codes of all the
/// rows above its band, and saves only the rest of their work, so each band is thinner than the one before.
std::vector<int> band_edges(Size size, std::size_t file_size) {
    constexpr double fewest_pixels_to_share = 1 << 20;
    constexpr unsigned most_bands = 4;
    constexpr int tallest_block_row = 32;
    // In nanoseconds; only their proportions matter.
    constexpr double codes_per_byte = 7.5;
    constexpr double codes_per_pixel = 0.5;
    constexpr double rest_per_pixel = 1.6;

    const double pixels = static_cast<double>(size.width) * size.height;
    const int bands = pixels < fewest_pixels_to_share
                          ? 1
                          : static_cast<int>(std::min(std::thread::hardware_concurrency(), most_bands));
    const double codes = codes_per_pixel + codes_per_byte * static_cast<double>(file_size) / pixels;
    const double thinning = rest_per_pixel / (rest_per_pixel + codes);
    std::vector edges{0};
    for (int band = 1; band < bands; ++band) {
        const double share = (1 - std::pow(thinning, band)) / (1 - std::pow(thinning, bands));
        const int edge = static_cast<int>(share * size.height) / tallest_block_row * tallest_block_row;
        if (edge > edges.back() && edge + 2 * tallest_block_row <= size.height) {
            edges.push_back(edge);
        }
    }
    edges.push_back(size.height);
    return edges;
}

} // namespace

bool is_jpeg(ByteView content) {
    return as_chars(content).starts_with("\xFF\xD8\xFF");
}

Image decode_jpeg(ByteView content, std::size_t max_pixels) {
    Decompressor jpeg;
    jpeg.read_header(content);
    const Size size{static_cast<int>(jpeg->image_width), static_cast<int>(jpeg->image_height)};
    const ImageDesc desc = checked({.size = size, .alpha = AlphaMode::opaque}, max_pixels);
    if (jpeg->arith_code == FALSE) { // A Huffman code spends at least a bit on each block of 8×8.
        ByteReader(content).require(static_cast<std::size_t>(size.width / 8) * (size.height / 8) / 8);
    }
    if (desc.byte_count() > max_unproven_bytes) {
        prove_whole(content);
    }

    const std::vector<int> edges =
        jpeg.has_one_scan() ? band_edges(size, content.size()) : std::vector{0, size.height};
    // The other threads find their bands while this one clears the memory. If that fails, the promise breaks.
    std::optional<Image> image;
    std::vector<std::future<void>> lower_bands;
    std::promise<Image&> promise;
    const std::shared_future<Image&> promised = promise.get_future();
    for (std::size_t band = 1; band + 1 < edges.size(); ++band) {
        lower_bands.push_back(std::async([&, promised, band] {
            Decompressor own;
            own.read_header(content);
            decode_band(own, promised, edges[band], edges[band + 1]);
        }));
    }
    promise.set_value(image.emplace(desc));
    decode_band(jpeg, promised, 0, edges[1]);
    for (std::future<void>& band : lower_bands) {
        band.get();
    }
    return std::move(*image);
}

} // namespace southpaw::assets
