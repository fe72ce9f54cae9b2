#pragma once

#include "gpu/d3d11/formats.hpp"
#include "gpu/d3d11/native_device.hpp"

namespace southpaw::gpu::d3d11 {

/// What a texture is for, in Direct3D's terms.
struct TextureUse {
    UINT bind_flags = 0; ///< With none, it is for reading back.
    UINT samples = 1;
    bool generates_mips = false;
};

TextureUse use_of(const ImageDesc& desc, const TextureOptions& options, const AdapterInfo& adapter);

class D3dTexture final : public TextureObject {
public:
    /// Its texels are undefined.
    D3dTexture(const NativeDevice& device, const ImageDesc& desc, const TextureUse& use);

    static D3dTexture& of(TextureObject& object) { return static_cast<D3dTexture&>(object); }

    const ImageDesc& desc() const { return desc_; }
    const TextureUse& use() const { return use_; }
    const Formats& formats() const { return formats_; }
    ID3D11Resource* handle() const { return handle_.Get(); }
    UINT subresource(int mip, int layer) const;

    ID3D11ShaderResourceView* read_view(ResourceShape shape, DXGI_FORMAT format);
    ID3D11UnorderedAccessView* write_view(ResourceShape shape, int mip);
    ID3D11RenderTargetView* color_view(int mip, int first_layer, int layers, bool srgb_write);
    ID3D11DepthStencilView* depth_view(int mip, int first_layer, int layers);

private:
    struct ViewKey {
        D3D11_BIND_FLAG kind;
        DXGI_FORMAT format;
        ResourceShape shape = ResourceShape::none;
        int mip = 0;
        int first_layer = 0;
        int layers = 0;

        bool operator==(const ViewKey&) const = default;
    };

    template <class View, class Make>
    View* view(const ViewKey& key, Make make);

    const NativeDevice& device_;
    ImageDesc desc_;
    TextureUse use_;
    Formats formats_;
    /// Direct3D wants the top level of a compressed texture in whole blocks. One that is not becomes a lower
    /// level of a larger texture.
    int hidden_mips_;
    ComPtr<ID3D11Resource> handle_;
    std::vector<std::pair<ViewKey, ComPtr<ID3D11View>>> views_;
};

} // namespace southpaw::gpu::d3d11
