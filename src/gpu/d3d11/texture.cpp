#include "gpu/d3d11/texture.hpp"

#include "core/misuse.hpp"

#include <algorithm>

namespace southpaw::gpu::d3d11 {

namespace {

int hidden_mips_for(const ImageDesc& desc, const AdapterInfo& adapter) {
    const int block = format_info(desc.format).block_side;
    int hidden = 0;
    while ((desc.size.width << hidden) % block != 0 || (desc.size.height << hidden) % block != 0) {
        ++hidden;
    }
    const Limits& limits = adapter.limits;
    const int longest = (desc.kind == ImageKind::volume ? limits.volume_side : limits.texture_side) >> hidden;
    if (std::max({desc.size.width, desc.size.height, desc.depth}) > longest) {
        misuse(
            "on Direct3D 11, a compressed texture with a side above {} needs sides that are multiples of {}",
            longest, block);
    }
    return hidden;
}

ComPtr<ID3D11Resource> make_resource(const NativeDevice& device, const ImageDesc& desc, int hidden_mips,
                                     const TextureUse& use) {
    constexpr std::string_view action = "make a texture";
    const auto side = [&](int length) { return to_uint(length << hidden_mips); };
    const UINT mips = to_uint(desc.mips + hidden_mips);
    const DXGI_FORMAT format = formats_of(desc.format).stored;
    const bool is_landing = use.bind_flags == 0;
    const D3D11_USAGE usage = is_landing ? D3D11_USAGE_STAGING : D3D11_USAGE_DEFAULT;
    const UINT cpu_access = is_landing ? D3D11_CPU_ACCESS_READ : 0;
    const UINT flags = (use.generates_mips ? D3D11_RESOURCE_MISC_GENERATE_MIPS : 0) |
                       (desc.kind == ImageKind::cube && !is_landing ? D3D11_RESOURCE_MISC_TEXTURECUBE : 0);
    if (desc.kind == ImageKind::volume) {
        const D3D11_TEXTURE3D_DESC volume{side(desc.size.width),
                                          side(desc.size.height),
                                          side(desc.depth),
                                          mips,
                                          format,
                                          usage,
                                          use.bind_flags,
                                          cpu_access,
                                          flags};
        return create<ID3D11Texture3D>(
            action, [&](auto made) { return device->CreateTexture3D(&volume, nullptr, made); });
    }
    const D3D11_TEXTURE2D_DESC layers{side(desc.size.width),
                                      side(desc.size.height),
                                      mips,
                                      to_uint(desc.layers),
                                      format,
                                      {use.samples, 0},
                                      usage,
                                      use.bind_flags,
                                      cpu_access,
                                      flags};
    return create<ID3D11Texture2D>(
        action, [&](auto made) { return device->CreateTexture2D(&layers, nullptr, made); });
}

D3D11_SHADER_RESOURCE_VIEW_DESC read_view_desc(ResourceShape shape, DXGI_FORMAT format, UINT first_mip,
                                               UINT mips, UINT layers) {
    using enum ResourceShape;
    switch (shape) {
    case texture_2d_array:
        return {.Format = format,
                .ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DARRAY,
                .Texture2DArray = {first_mip, mips, 0, layers}};
    case texture_2d_multisample: return {.Format = format, .ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DMS};
    case texture_2d_multisample_array:
        return {.Format = format,
                .ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DMSARRAY,
                .Texture2DMSArray = {0, layers}};
    case texture_3d:
        return {
            .Format = format, .ViewDimension = D3D11_SRV_DIMENSION_TEXTURE3D, .Texture3D = {first_mip, mips}};
    case texture_cube:
        return {.Format = format,
                .ViewDimension = D3D11_SRV_DIMENSION_TEXTURECUBE,
                .TextureCube = {first_mip, mips}};
    case texture_cube_array:
        return {.Format = format,
                .ViewDimension = D3D11_SRV_DIMENSION_TEXTURECUBEARRAY,
                .TextureCubeArray = {first_mip, mips, 0, layers / 6}};
    default:
        return {
            .Format = format, .ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2D, .Texture2D = {first_mip, mips}};
    }
}

/// Views for colour and for depth are described alike, in types of their own.
template <class Desc, class Dimension>
Desc attachment_desc(DXGI_FORMAT format, const TextureUse& use, int mip, int first_layer, int layers,
                     Dimension plain, Dimension multisampled) {
    Desc desc{.Format = format, .ViewDimension = use.samples > 1 ? multisampled : plain};
    if (use.samples > 1) {
        desc.Texture2DMSArray = {to_uint(first_layer), to_uint(layers)};
    } else {
        desc.Texture2DArray = {to_uint(mip), to_uint(first_layer), to_uint(layers)};
    }
    return desc;
}

} // namespace

TextureUse use_of(const ImageDesc& desc, const TextureOptions& options, const AdapterInfo& adapter) {
    TextureUse use{.bind_flags = D3D11_BIND_SHADER_RESOURCE, .samples = to_uint(options.samples)};
    use.bind_flags |= options.writable ? D3D11_BIND_UNORDERED_ACCESS : 0;
    if (format_info(desc.format).depth) {
        use.bind_flags |= D3D11_BIND_DEPTH_STENCIL; // Even one that is no target has to be cleared.
    } else if (options.target) {
        use.bind_flags |= D3D11_BIND_RENDER_TARGET;
        use.generates_mips = desc.mips > 1 && adapter.support(desc.format).filter;
    }
    return use;
}

D3dTexture::D3dTexture(const NativeDevice& device, const ImageDesc& desc, const TextureUse& use)
    : device_(device), desc_(desc), use_(use), formats_(formats_of(desc.format)),
      hidden_mips_(hidden_mips_for(desc, device.info)),
      handle_(make_resource(device, desc, hidden_mips_, use)) {}

UINT D3dTexture::subresource(int mip, int layer) const {
    return to_uint(layer * (hidden_mips_ + desc_.mips) + hidden_mips_ + mip);
}

template <class View, class Make>
View* D3dTexture::view(const ViewKey& key, Make make) {
    auto known = std::ranges::find(views_, key, &decltype(views_)::value_type::first);
    if (known == views_.end()) {
        known = views_.emplace(known, key, create<View>("make a view of a texture", make));
    }
    return static_cast<View*>(known->second.Get());
}

ID3D11ShaderResourceView* D3dTexture::read_view(ResourceShape shape, DXGI_FORMAT format) {
    return view<ID3D11ShaderResourceView>({D3D11_BIND_SHADER_RESOURCE, format, shape}, [&](auto made) {
        const auto desc = read_view_desc(shape, format, hidden_mips_, desc_.mips, desc_.layers);
        return device_->CreateShaderResourceView(handle(), &desc, made);
    });
}

ID3D11UnorderedAccessView* D3dTexture::write_view(ResourceShape shape, int mip) {
    return view<ID3D11UnorderedAccessView>(
        {D3D11_BIND_UNORDERED_ACCESS, formats_.read, shape, mip}, [&](auto made) {
            D3D11_UNORDERED_ACCESS_VIEW_DESC desc{.Format = formats_.read};
            if (shape == ResourceShape::texture_3d) {
                desc.ViewDimension = D3D11_UAV_DIMENSION_TEXTURE3D;
                desc.Texture3D = {to_uint(mip), 0, to_uint(desc_.level(mip).depth)};
            } else if (shape == ResourceShape::texture_2d_array) {
                desc.ViewDimension = D3D11_UAV_DIMENSION_TEXTURE2DARRAY;
                desc.Texture2DArray = {to_uint(mip), 0, to_uint(desc_.layers)};
            } else {
                desc.ViewDimension = D3D11_UAV_DIMENSION_TEXTURE2D;
                desc.Texture2D = {to_uint(mip)};
            }
            return device_->CreateUnorderedAccessView(handle(), &desc, made);
        });
}

ID3D11RenderTargetView* D3dTexture::color_view(int mip, int first_layer, int layers, bool srgb_write) {
    const DXGI_FORMAT format = srgb_write ? formats_.as_srgb : formats_.attached;
    return view<ID3D11RenderTargetView>(
        {D3D11_BIND_RENDER_TARGET, format, {}, mip, first_layer, layers}, [&](auto made) {
            const auto desc = attachment_desc<D3D11_RENDER_TARGET_VIEW_DESC>(
                format, use_, mip, first_layer, layers, D3D11_RTV_DIMENSION_TEXTURE2DARRAY,
                D3D11_RTV_DIMENSION_TEXTURE2DMSARRAY);
            return device_->CreateRenderTargetView(handle(), &desc, made);
        });
}

ID3D11DepthStencilView* D3dTexture::depth_view(int mip, int first_layer, int layers) {
    const DXGI_FORMAT format = formats_.attached;
    return view<ID3D11DepthStencilView>(
        {D3D11_BIND_DEPTH_STENCIL, format, {}, mip, first_layer, layers}, [&](auto made) {
            const auto desc = attachment_desc<D3D11_DEPTH_STENCIL_VIEW_DESC>(
                format, use_, mip, first_layer, layers, D3D11_DSV_DIMENSION_TEXTURE2DARRAY,
                D3D11_DSV_DIMENSION_TEXTURE2DMSARRAY);
            return device_->CreateDepthStencilView(handle(), &desc, made);
        });
}

} // namespace southpaw::gpu::d3d11
