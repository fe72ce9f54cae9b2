#include "gpu/vulkan/formats.hpp"

namespace southpaw::gpu::vulkan {

VkFormat to_vulkan(Format format) {
    switch (format) {
    case Format::unknown: break;
    case Format::r8: return VK_FORMAT_R8_UNORM;
    case Format::rg8: return VK_FORMAT_R8G8_UNORM;
    case Format::rgba8: return VK_FORMAT_R8G8B8A8_UNORM;
    case Format::bgra8: return VK_FORMAT_B8G8R8A8_UNORM;
    case Format::rgba8_srgb: return VK_FORMAT_R8G8B8A8_SRGB;
    case Format::bgra8_srgb: return VK_FORMAT_B8G8R8A8_SRGB;
    case Format::r8_snorm: return VK_FORMAT_R8_SNORM;
    case Format::rg8_snorm: return VK_FORMAT_R8G8_SNORM;
    case Format::rgba8_snorm: return VK_FORMAT_R8G8B8A8_SNORM;
    case Format::rgba8_uint: return VK_FORMAT_R8G8B8A8_UINT;
    case Format::r16: return VK_FORMAT_R16_UNORM;
    case Format::rg16: return VK_FORMAT_R16G16_UNORM;
    case Format::rgba16: return VK_FORMAT_R16G16B16A16_UNORM;
    case Format::rg16_snorm: return VK_FORMAT_R16G16_SNORM;
    case Format::rgba16_snorm: return VK_FORMAT_R16G16B16A16_SNORM;
    case Format::rg16_sint: return VK_FORMAT_R16G16_SINT;
    case Format::rgba16_sint: return VK_FORMAT_R16G16B16A16_SINT;
    case Format::r16_float: return VK_FORMAT_R16_SFLOAT;
    case Format::rg16_float: return VK_FORMAT_R16G16_SFLOAT;
    case Format::rgba16_float: return VK_FORMAT_R16G16B16A16_SFLOAT;
    case Format::r32_float: return VK_FORMAT_R32_SFLOAT;
    case Format::rg32_float: return VK_FORMAT_R32G32_SFLOAT;
    case Format::rgb32_float: return VK_FORMAT_R32G32B32_SFLOAT;
    case Format::rgba32_float: return VK_FORMAT_R32G32B32A32_SFLOAT;
    case Format::r32_uint: return VK_FORMAT_R32_UINT;
    case Format::rg32_uint: return VK_FORMAT_R32G32_UINT;
    case Format::rgb32_uint: return VK_FORMAT_R32G32B32_UINT;
    case Format::rgba32_uint: return VK_FORMAT_R32G32B32A32_UINT;
    case Format::r32_sint: return VK_FORMAT_R32_SINT;
    case Format::rg32_sint: return VK_FORMAT_R32G32_SINT;
    case Format::rgb32_sint: return VK_FORMAT_R32G32B32_SINT;
    case Format::rgba32_sint: return VK_FORMAT_R32G32B32A32_SINT;
    case Format::rgb10a2: return VK_FORMAT_A2B10G10R10_UNORM_PACK32;
    case Format::rg11b10_float: return VK_FORMAT_B10G11R11_UFLOAT_PACK32;
    case Format::bc1: return VK_FORMAT_BC1_RGBA_UNORM_BLOCK;
    case Format::bc2: return VK_FORMAT_BC2_UNORM_BLOCK;
    case Format::bc3: return VK_FORMAT_BC3_UNORM_BLOCK;
    case Format::bc4: return VK_FORMAT_BC4_UNORM_BLOCK;
    case Format::bc4_snorm: return VK_FORMAT_BC4_SNORM_BLOCK;
    case Format::bc5: return VK_FORMAT_BC5_UNORM_BLOCK;
    case Format::bc5_snorm: return VK_FORMAT_BC5_SNORM_BLOCK;
    case Format::bc6h: return VK_FORMAT_BC6H_UFLOAT_BLOCK;
    case Format::bc6h_signed: return VK_FORMAT_BC6H_SFLOAT_BLOCK;
    case Format::bc7: return VK_FORMAT_BC7_UNORM_BLOCK;
    case Format::depth16: return VK_FORMAT_D16_UNORM;
    case Format::depth24_stencil8: return VK_FORMAT_D24_UNORM_S8_UINT;
    case Format::depth32: return VK_FORMAT_D32_SFLOAT;
    case Format::depth32_stencil8: return VK_FORMAT_D32_SFLOAT_S8_UINT;
    }
    return VK_FORMAT_UNDEFINED;
}

VkFormat srgb_twin(VkFormat format) {
    switch (format) {
    case VK_FORMAT_R8G8B8A8_UNORM: return VK_FORMAT_R8G8B8A8_SRGB;
    case VK_FORMAT_B8G8R8A8_UNORM: return VK_FORMAT_B8G8R8A8_SRGB;
    case VK_FORMAT_BC1_RGBA_UNORM_BLOCK: return VK_FORMAT_BC1_RGBA_SRGB_BLOCK;
    case VK_FORMAT_BC2_UNORM_BLOCK: return VK_FORMAT_BC2_SRGB_BLOCK;
    case VK_FORMAT_BC3_UNORM_BLOCK: return VK_FORMAT_BC3_SRGB_BLOCK;
    case VK_FORMAT_BC7_UNORM_BLOCK: return VK_FORMAT_BC7_SRGB_BLOCK;
    default: return format;
    }
}

VkImageAspectFlags aspects_of(Format format) {
    const FormatInfo& info = format_info(format);
    if (info.stencil) {
        return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    }
    return info.depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

} // namespace southpaw::gpu::vulkan
