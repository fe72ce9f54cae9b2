#include "gpu/fans.hpp"

#include "core/misuse.hpp"
#include "gpu/device_core.hpp"

#include <cstring>

namespace southpaw::gpu {

namespace {

template <class VertexAt>
BufferSlice write_list(DeviceCore& device, int vertex_count, VertexAt vertex_at) {
    Transient list = device.ring(BufferUse::data).allocate(sizeof(std::uint32_t) * 3 * (vertex_count - 2));
    auto* index = reinterpret_cast<std::uint32_t*>(list.memory.data());
    // Each index is read once, since transient memory is slow to read.
    const std::uint32_t hub = vertex_at(0);
    std::uint32_t rim = vertex_at(1);
    for (int i = 2; i < vertex_count; ++i) {
        // The hub comes last, because flat shading takes a fan's colours from its rim.
        *index++ = rim;
        *index++ = rim = vertex_at(i);
        *index++ = hub;
    }
    return std::move(list.slice);
}

template <class Index>
BufferSlice write_indexed_list(DeviceCore& device, const Draw& draw, std::span<const std::byte> indices) {
    return write_list(device, draw.count, [&](int i) {
        Index index = 0;
        std::memcpy(&index, &indices[sizeof index * (draw.first + i)], sizeof index);
        return index;
    });
}

} // namespace

BufferSlice fan_as_list(const DrawState& state, const Draw& draw, bool indexed) {
    DeviceCore& device = *state.device;
    if (!indexed) {
        return write_list(device, draw.count,
                          [&](int i) { return static_cast<std::uint32_t>(draw.first) + i; });
    }
    BufferResource& buffer = Access::resource(state.indices, device);
    if (buffer.options().writable) {
        misuse("a fan cannot take its indices from a writable buffer");
    }
    const std::span<const std::byte> indices = buffer.supplied().subspan(Access::offset(state.indices));
    return state.index_type == IndexType::uint16 ? write_indexed_list<std::uint16_t>(device, draw, indices)
                                                 : write_indexed_list<std::uint32_t>(device, draw, indices);
}

} // namespace southpaw::gpu
