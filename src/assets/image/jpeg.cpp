#include "assets/image/codecs.hpp"
#include "assets/image/pixels.hpp"

#include <csetjmp>
#include <cstdio>

// clang-format off: these need <cstdio>, and then each other in this order.
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace southpaw::assets {

namespace {

/// Each scan of a progressive file costs a pass over the whole picture. Encoders write about ten.
constexpr int max_scans = 100;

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
    }
    ~Decompressor() { jpeg_destroy_decompress(&state_); }
    Decompressor(const Decompressor&) = delete;
    Decompressor& operator=(const Decompressor&) = delete;

    jpeg_decompress_struct* operator->() { return &state_; }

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

} // namespace

bool is_jpeg(ByteView content) {
    return as_chars(content).starts_with("\xFF\xD8\xFF");
}

Image decode_jpeg(ByteView content) {
    Decompressor jpeg;
    jpeg.call(jpeg_mem_src, reinterpret_cast<const unsigned char*>(content.data()),
              static_cast<unsigned long>(content.size()));
    jpeg.call(jpeg_read_header, TRUE);
    const Size size{static_cast<int>(jpeg->image_width), static_cast<int>(jpeg->image_height)};
    const ImageDesc desc = checked({.size = size, .alpha = AlphaMode::opaque});
    if (jpeg->arith_code == FALSE) { // A Huffman code spends at least a bit on each block of 8×8.
        ByteReader(content).require(static_cast<std::size_t>(size.width / 8) * (size.height / 8) / 8);
    }

    const bool has_inks = jpeg->num_components == 4;
    jpeg->out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg.call(jpeg_start_decompress);
    Image image(desc);
    std::vector<JSAMPROW> rows(size.height);
    for (int y = 0; y < size.height; ++y) {
        rows[y] = reinterpret_cast<JSAMPROW>(row_of(image, y).data());
    }
    while (jpeg->output_scanline < jpeg->output_height) {
        const JDIMENSION done = jpeg->output_scanline;
        jpeg.call(jpeg_read_scanlines, &rows[done], jpeg->output_height - done);
    }
    if (has_inks) {
        inks_to_colors(image.pixels(), jpeg->saw_Adobe_marker != FALSE);
    }
    jpeg.call(jpeg_finish_decompress);
    return image;
}

} // namespace southpaw::assets
