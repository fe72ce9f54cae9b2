#include "assets/inflate.hpp"

#include <libdeflate.h>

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

} // namespace southpaw::assets
