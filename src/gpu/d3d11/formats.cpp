#include "gpu/d3d11/formats.hpp"

namespace southpaw::gpu::d3d11 {

namespace {

Formats typed(DXGI_FORMAT format) {
    return {format, format, format, format, format};
}

Formats twinned(DXGI_FORMAT stored, DXGI_FORMAT plain, DXGI_FORMAT srgb) {
    return {stored, plain, plain, srgb, plain};
}

Formats always_srgb(Format plain) {
    Formats formats = formats_of(plain);
    formats.read = formats.attached = formats.as_srgb;
    return formats;
}

Formats depth(DXGI_FORMAT stored, DXGI_FORMAT read, DXGI_FORMAT attached) {
    return {stored, read, attached, read, read};
}

} // namespace

Formats formats_of(Format format) {
    switch (format) {
    case Format::unknown: break;
    case Format::r8: return typed(DXGI_FORMAT_R8_UNORM);
    case Format::rg8: return typed(DXGI_FORMAT_R8G8_UNORM);
    case Format::r8_snorm: return typed(DXGI_FORMAT_R8_SNORM);
    case Format::rg8_snorm: return typed(DXGI_FORMAT_R8G8_SNORM);
    case Format::rgba8_snorm: return typed(DXGI_FORMAT_R8G8B8A8_SNORM);
    case Format::rgba8_uint: return typed(DXGI_FORMAT_R8G8B8A8_UINT);
    case Format::r16: return typed(DXGI_FORMAT_R16_UNORM);
    case Format::rg16: return typed(DXGI_FORMAT_R16G16_UNORM);
    case Format::rgba16: return typed(DXGI_FORMAT_R16G16B16A16_UNORM);
    case Format::rg16_snorm: return typed(DXGI_FORMAT_R16G16_SNORM);
    case Format::rgba16_snorm: return typed(DXGI_FORMAT_R16G16B16A16_SNORM);
    case Format::rg16_sint: return typed(DXGI_FORMAT_R16G16_SINT);
    case Format::rgba16_sint: return typed(DXGI_FORMAT_R16G16B16A16_SINT);
    case Format::r16_float: return typed(DXGI_FORMAT_R16_FLOAT);
    case Format::rg16_float: return typed(DXGI_FORMAT_R16G16_FLOAT);
    case Format::rgba16_float: return typed(DXGI_FORMAT_R16G16B16A16_FLOAT);
    case Format::r32_float: return typed(DXGI_FORMAT_R32_FLOAT);
    case Format::rg32_float: return typed(DXGI_FORMAT_R32G32_FLOAT);
    case Format::rgb32_float: return typed(DXGI_FORMAT_R32G32B32_FLOAT);
    case Format::rgba32_float: return typed(DXGI_FORMAT_R32G32B32A32_FLOAT);
    case Format::r32_uint: return typed(DXGI_FORMAT_R32_UINT);
    case Format::rg32_uint: return typed(DXGI_FORMAT_R32G32_UINT);
    case Format::rgb32_uint: return typed(DXGI_FORMAT_R32G32B32_UINT);
    case Format::rgba32_uint: return typed(DXGI_FORMAT_R32G32B32A32_UINT);
    case Format::r32_sint: return typed(DXGI_FORMAT_R32_SINT);
    case Format::rg32_sint: return typed(DXGI_FORMAT_R32G32_SINT);
    case Format::rgb32_sint: return typed(DXGI_FORMAT_R32G32B32_SINT);
    case Format::rgba32_sint: return typed(DXGI_FORMAT_R32G32B32A32_SINT);
    case Format::rgb10a2: return typed(DXGI_FORMAT_R10G10B10A2_UNORM);
    case Format::rg11b10_float: return typed(DXGI_FORMAT_R11G11B10_FLOAT);
    case Format::bc4: return typed(DXGI_FORMAT_BC4_UNORM);
    case Format::bc4_snorm: return typed(DXGI_FORMAT_BC4_SNORM);
    case Format::bc5: return typed(DXGI_FORMAT_BC5_UNORM);
    case Format::bc5_snorm: return typed(DXGI_FORMAT_BC5_SNORM);
    case Format::bc6h: return typed(DXGI_FORMAT_BC6H_UF16);
    case Format::bc6h_signed: return typed(DXGI_FORMAT_BC6H_SF16);
    case Format::rgba8:
        return twinned(DXGI_FORMAT_R8G8B8A8_TYPELESS, DXGI_FORMAT_R8G8B8A8_UNORM,
                       DXGI_FORMAT_R8G8B8A8_UNORM_SRGB);
    case Format::bgra8:
        return twinned(DXGI_FORMAT_B8G8R8A8_TYPELESS, DXGI_FORMAT_B8G8R8A8_UNORM,
                       DXGI_FORMAT_B8G8R8A8_UNORM_SRGB);
    case Format::bc1:
        return twinned(DXGI_FORMAT_BC1_TYPELESS, DXGI_FORMAT_BC1_UNORM, DXGI_FORMAT_BC1_UNORM_SRGB);
    case Format::bc2:
        return twinned(DXGI_FORMAT_BC2_TYPELESS, DXGI_FORMAT_BC2_UNORM, DXGI_FORMAT_BC2_UNORM_SRGB);
    case Format::bc3:
        return twinned(DXGI_FORMAT_BC3_TYPELESS, DXGI_FORMAT_BC3_UNORM, DXGI_FORMAT_BC3_UNORM_SRGB);
    case Format::bc7:
        return twinned(DXGI_FORMAT_BC7_TYPELESS, DXGI_FORMAT_BC7_UNORM, DXGI_FORMAT_BC7_UNORM_SRGB);
    case Format::rgba8_srgb: return always_srgb(Format::rgba8);
    case Format::bgra8_srgb: return always_srgb(Format::bgra8);
    case Format::depth16:
        return depth(DXGI_FORMAT_R16_TYPELESS, DXGI_FORMAT_R16_UNORM, DXGI_FORMAT_D16_UNORM);
    case Format::depth24_stencil8:
        return depth(DXGI_FORMAT_R24G8_TYPELESS, DXGI_FORMAT_R24_UNORM_X8_TYPELESS,
                     DXGI_FORMAT_D24_UNORM_S8_UINT);
    case Format::depth32:
        return depth(DXGI_FORMAT_R32_TYPELESS, DXGI_FORMAT_R32_FLOAT, DXGI_FORMAT_D32_FLOAT);
    case Format::depth32_stencil8:
        return depth(DXGI_FORMAT_R32G8X24_TYPELESS, DXGI_FORMAT_R32_FLOAT_X8X24_TYPELESS,
                     DXGI_FORMAT_D32_FLOAT_S8X24_UINT);
    }
    return typed(DXGI_FORMAT_UNKNOWN);
}

} // namespace southpaw::gpu::d3d11
