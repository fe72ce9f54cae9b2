#include "core/hash.hpp"
#include "core/misuse.hpp"

#include <southpaw/core/names.hpp>
#include <southpaw/gpu/vertex_layout.hpp>

#include <algorithm>
#include <charconv>
#include <set>

namespace southpaw {

namespace {

constexpr std::size_t max_stride = 2048;

} // namespace

VertexAttribute::VertexAttribute(std::string_view name, Format stored_as, std::size_t at)
    : format(stored_as), offset(static_cast<std::uint32_t>(std::min(at, max_stride))) {
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    semantic = upper_case(name.substr(0, digits));
    std::from_chars(name.data() + digits, name.data() + name.size(), index);
    if (semantic == "SV_POSITION") {
        semantic = "POSITION";
    }
}

VertexLayout::VertexLayout(std::vector<VertexStream> streams) {
    if (streams.size() > max_vertex_streams) {
        misuse("a vertex layout has {} streams; the limit is {}", streams.size(), max_vertex_streams);
    }
    std::set<std::pair<std::string_view, int>> seen;
    for (const VertexStream& stream : streams) {
        if (stream.stride > max_stride || stream.stride % 4 != 0) {
            misuse("a vertex stride is {}; it must be a multiple of 4, up to {}", stream.stride, max_stride);
        }
        for (const VertexAttribute& attribute : stream.attributes) {
            const auto refuse = [&](std::string_view cause) {
                misuse("the vertex attribute {}{} {}", attribute.semantic, attribute.index, cause);
            };
            const std::uint32_t size = format_info(attribute.format).block_bytes;
            if (size == 0) {
                refuse("needs a format");
            }
            if (attribute.offset % std::min(size, 4U) != 0) {
                refuse("is not aligned");
            }
            if (attribute.offset + size > (stream.stride != 0 ? stream.stride : max_stride)) {
                refuse("reaches past the end of its vertex");
            }
            if (!seen.emplace(attribute.semantic, attribute.index).second) {
                refuse("is there twice");
            }
            hash_ = hash_of(hash_, attribute.semantic, attribute.format, attribute.offset, stream.stride);
        }
    }
    streams_ = std::make_shared<const std::vector<VertexStream>>(std::move(streams));
}

} // namespace southpaw
