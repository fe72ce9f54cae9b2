#include "assets/inflate.hpp"

#include <libdeflate.h>
#include <zlib.h>

#include <vector>

namespace southpaw::assets {

bool inflate(DeflateWrapper wrapper, ByteView stream, std::span<std::byte> output) {
    libdeflate_decompressor* inflater = libdeflate_alloc_decompressor();
    if (inflater == nullptr) {
        throw std::bad_alloc();
    }
    const auto run =
        wrapper == DeflateWrapper::zlib ? libdeflate_zlib_decompress : libdeflate_deflate_decompress;
    const libdeflate_result result =
        run(inflater, stream.data(), stream.size(), output.data(), output.size(), nullptr);
    libdeflate_free_decompressor(inflater);
    return result == LIBDEFLATE_SUCCESS;
}

bool inflates_to(ByteView stream, std::size_t length) {
    std::vector<Bytef> piece(std::size_t{1} << 18);
    z_stream state{};
    if (inflateInit(&state) != Z_OK) {
        throw std::bad_alloc();
    }
    state.next_in = const_cast<Bytef*>(reinterpret_cast<const Bytef*>(stream.data()));
    state.avail_in = static_cast<uInt>(stream.size());
    std::size_t made = 0;
    int result = Z_OK;
    while (result == Z_OK && made <= length) {
        state.next_out = piece.data();
        state.avail_out = static_cast<uInt>(piece.size());
        result = ::inflate(&state, Z_NO_FLUSH);
        made += piece.size() - state.avail_out;
    }
    inflateEnd(&state);
    return result == Z_STREAM_END && made == length;
}

} // namespace southpaw::assets
