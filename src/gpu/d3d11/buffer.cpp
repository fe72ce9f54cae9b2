#include "gpu/d3d11/buffer.hpp"

#include "core/align.hpp"
#include "gpu/d3d11/formats.hpp"

#include <algorithm>

namespace southpaw::gpu::d3d11 {

namespace {

D3D11_BUFFER_DESC buffer_desc(std::size_t size, const BufferOptions& options, Lifetime lifetime) {
    // Constants are bound in steps of this size.
    D3D11_BUFFER_DESC desc{.ByteWidth = to_uint(align_up(size, slot_alignment)),
                           .BindFlags = D3D11_BIND_CONSTANT_BUFFER};
    if (options.use == BufferUse::data) {
        desc.BindFlags = D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_INDEX_BUFFER | D3D11_BIND_SHADER_RESOURCE |
                         (options.writable ? D3D11_BIND_UNORDERED_ACCESS : 0);
        desc.MiscFlags = D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS;
    }
    if (lifetime == Lifetime::transient) {
        desc.Usage = D3D11_USAGE_DYNAMIC;
        desc.CPUAccessFlags = D3D11_CPU_ACCESS_WRITE;
    }
    return desc;
}

/// The GPU is done with a buffer that is mapped again, so the driver need not find new memory for it.
D3D11_MAP cheapest_map(const NativeDevice& device, BufferUse use) {
    const BOOL is_allowed = use == BufferUse::constants ? device.options.MapNoOverwriteOnDynamicConstantBuffer
                                                        : device.options.MapNoOverwriteOnDynamicBufferSRV;
    return is_allowed != FALSE ? D3D11_MAP_WRITE_NO_OVERWRITE : D3D11_MAP_WRITE_DISCARD;
}

ComPtr<ID3D11Buffer> make_buffer(const NativeDevice& device, const D3D11_BUFFER_DESC& desc) {
    return create<ID3D11Buffer>("make a buffer",
                                [&](auto made) { return device->CreateBuffer(&desc, nullptr, made); });
}

} // namespace

D3dBuffer::D3dBuffer(Queue& queue, std::size_t size, const BufferOptions& options, Lifetime lifetime)
    : queue_(queue), format_(options.format), later_maps_(cheapest_map(queue.device(), options.use)) {
    const D3D11_BUFFER_DESC desc = buffer_desc(size, options, lifetime);
    handle_ = make_buffer(queue.device(), desc);
    name_object(*handle_.Get(), options.name);
    if (lifetime == Lifetime::transient) {
        map();
    } else if (options.use == BufferUse::constants) {
        constants_.resize(desc.ByteWidth);
    }
}

D3dBuffer::~D3dBuffer() {
    unmap();
    queue_.forget(*this);
}

void D3dBuffer::map() {
    D3D11_MAPPED_SUBRESOURCE memory{};
    check(queue_.device().context->Map(handle_.Get(), 0, next_map_, 0, &memory), "map transient memory");
    mapped = static_cast<std::byte*>(memory.pData);
    next_map_ = later_maps_;
    is_in_use_ = false;
}

void D3dBuffer::unmap() {
    if (std::exchange(mapped, nullptr) != nullptr) {
        queue_.device().context->Unmap(handle_.Get(), 0);
    }
}

ID3D11Buffer* D3dBuffer::use() {
    if (!std::exchange(is_in_use_, true) && mapped != nullptr) {
        queue_.will_read(*this);
    }
    return handle_.Get();
}

D3dBuffer::Elements D3dBuffer::elements_of(const BufferRange& range, ResourceShape shape) const {
    if (shape == ResourceShape::typed_buffer) {
        return {formats_of(format_).read, 0, to_uint(range.size / format_info(format_).block_bytes)};
    }
    return {DXGI_FORMAT_R32_TYPELESS, to_uint(range.offset / 4), to_uint(align_up(range.size, 4) / 4)};
}

/// Steady frames find their ranges again. Those of others must not pile up.
template <class View>
ComPtr<View>& D3dBuffer::entry(std::map<Elements, ComPtr<View>>& views, const Elements& elements) {
    constexpr std::size_t most_views = 2048;
    if (views.size() == most_views && !views.contains(elements)) {
        for (const auto& [range, view] : views) {
            queue_.commands().keep(view.Get());
        }
        views.clear();
    }
    return views[elements];
}

ID3D11ShaderResourceView* D3dBuffer::read_view(const BufferRange& range, ResourceShape shape) {
    ID3D11Buffer* const buffer = use();
    const Elements elements = elements_of(range, shape);
    ComPtr<ID3D11ShaderResourceView>& view = entry(read_views_, elements);
    if (!view) {
        const UINT flags = shape == ResourceShape::typed_buffer ? 0 : D3D11_BUFFEREX_SRV_FLAG_RAW;
        const D3D11_SHADER_RESOURCE_VIEW_DESC desc{.Format = elements.format,
                                                   .ViewDimension = D3D11_SRV_DIMENSION_BUFFEREX,
                                                   .BufferEx = {elements.first, elements.count, flags}};
        check(queue_.device()->CreateShaderResourceView(buffer, &desc, view.GetAddressOf()),
              "make a view of a buffer");
    }
    return view.Get();
}

ID3D11UnorderedAccessView* D3dBuffer::write_view(const BufferRange& range, ResourceShape shape) {
    ID3D11Buffer* const buffer = use();
    const Elements elements = elements_of(range, shape);
    ComPtr<ID3D11UnorderedAccessView>& view = entry(write_views_, elements);
    if (!view) {
        const UINT flags = shape == ResourceShape::typed_buffer ? 0 : D3D11_BUFFER_UAV_FLAG_RAW;
        const D3D11_UNORDERED_ACCESS_VIEW_DESC desc{.Format = elements.format,
                                                    .ViewDimension = D3D11_UAV_DIMENSION_BUFFER,
                                                    .Buffer = {elements.first, elements.count, flags}};
        check(queue_.device()->CreateUnorderedAccessView(buffer, &desc, view.GetAddressOf()),
              "make a view of a buffer");
    }
    return view.Get();
}

void D3dBuffer::write(std::size_t offset, std::span<const std::byte> bytes) {
    const bool is_whole = !constants_.empty();
    const D3D11_BOX box{to_uint(offset), 0, 0, to_uint(offset + bytes.size()), 1, 1};
    if (is_whole) {
        std::ranges::copy(bytes, constants_.begin() + static_cast<std::ptrdiff_t>(offset));
        bytes = constants_;
    }
    const auto update = [buffer = handle_.Get(), box, is_whole](NativeContext& context,
                                                                const std::byte* source) {
        context.UpdateSubresource(buffer, 0, is_whole ? nullptr : &box, source, 0, 0);
    };
    if (is_in_use_) {
        queue_.commands().add(bytes, update);
    } else {
        update(*queue_.device().context.Get(), bytes.data());
    }
}

void D3dBuffer::read(std::span<std::byte> bytes) {
    const ComPtr<ID3D11Buffer> landing =
        make_buffer(queue_.device(), {.ByteWidth = to_uint(align_up(bytes.size(), slot_alignment)),
                                      .Usage = D3D11_USAGE_STAGING,
                                      .CPUAccessFlags = D3D11_CPU_ACCESS_READ});
    queue_.land(*landing.Get(), *use());
    queue_.read_landed(*landing.Get(), 0,
                       [&](const std::byte* landed, UINT /*row_pitch*/, UINT /*slice_pitch*/) {
                           std::copy_n(landed, bytes.size(), bytes.begin());
                       });
}

} // namespace southpaw::gpu::d3d11
