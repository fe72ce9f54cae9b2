#include "gpu/vulkan/texture.hpp"

#include "core/misuse.hpp"
#include "gpu/vulkan/formats.hpp"

#include <algorithm>
#include <bit>

namespace southpaw::gpu::vulkan {

namespace {

/// An adapter's limits hold for its plainest images. A format, a kind and a use together may have lower ones.
void check_image(const PhysicalDevice& physical, const VkImageCreateInfo& info, const ImageDesc& desc,
                 const TextureOptions& options) {
    VkImageFormatProperties most{};
    const VkResult result = vkGetPhysicalDeviceImageFormatProperties(
        physical.handle, info.format, info.imageType, info.tiling, info.usage, info.flags, &most);
    const std::string_view format = format_info(desc.format).name;
    if (result == VK_ERROR_FORMAT_NOT_SUPPORTED) {
        misuse("{} has no texture of that kind and use in format {}", physical.info.name, format);
    }
    check(result, "make a texture");

    const auto [width, height, depth] = most.maxExtent;
    const std::uint32_t layers =
        std::min(most.maxArrayLayers, options.target ? physical.limits.maxFramebufferLayers : UINT32_MAX);
    if (info.extent.width > width || info.extent.height > height || info.extent.depth > depth ||
        info.arrayLayers > layers || info.mipLevels > most.maxMipLevels) {
        misuse("{} allows such a texture of format {} up to {}x{}x{}, with {} layers and {} mips",
               physical.info.name, format, width, height, depth, layers, most.maxMipLevels);
    }
    if (std::uint64_t{desc.byte_count()} * options.samples > most.maxResourceSize) {
        fail(VK_ERROR_OUT_OF_DEVICE_MEMORY,
             fmt::format("allocate over {} bytes at once", most.maxResourceSize));
    }
}

Owned<VkImage> make_image(const LogicalDevice& device, const ImageDesc& desc, const TextureOptions& options,
                          VkFormat format) {
    VkImageUsageFlags usage =
        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    usage |= options.target ? attachment_usage(desc.format) : 0;
    usage |= options.writable ? VK_IMAGE_USAGE_STORAGE_BIT : 0;

    // Listing the only other view format lets the driver keep compressing the image.
    const std::array view_formats{format, srgb_twin(format)};
    const bool has_twin = view_formats[1] != format;
    const VkImageFormatListCreateInfo list{.sType = VK_STRUCTURE_TYPE_IMAGE_FORMAT_LIST_CREATE_INFO,
                                           .viewFormatCount = count_of(view_formats),
                                           .pViewFormats = view_formats.data()};
    VkImageCreateFlags flags = desc.kind == ImageKind::cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0;
    flags |= has_twin ? VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT : 0;

    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .pNext = has_twin ? &list : nullptr,
                                 .flags = flags,
                                 .imageType =
                                     desc.kind == ImageKind::volume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                                 .format = format,
                                 .extent = extent_of(desc.size, desc.depth),
                                 .mipLevels = static_cast<std::uint32_t>(desc.mips),
                                 .arrayLayers = static_cast<std::uint32_t>(desc.layers),
                                 .samples = static_cast<VkSampleCountFlagBits>(options.samples),
                                 .usage = usage};
    check_image(device.physical, info, desc, options);
    return create(device.handle, device.api.vkCreateImage, device.api.vkDestroyImage, info, "make a texture");
}

VkMemoryRequirements needs_of(const LogicalDevice& device, VkImage image) {
    VkMemoryRequirements needs{};
    device.api.vkGetImageMemoryRequirements(device.handle, image, &needs);
    return needs;
}

std::pair<VkImageViewType, std::uint32_t> view_type_and_layers(ResourceShape shape) {
    constexpr std::uint32_t all = VK_REMAINING_ARRAY_LAYERS;
    switch (shape) {
    case ResourceShape::texture_2d_array:
    case ResourceShape::texture_2d_multisample_array: return {VK_IMAGE_VIEW_TYPE_2D_ARRAY, all};
    case ResourceShape::texture_3d: return {VK_IMAGE_VIEW_TYPE_3D, 1};
    case ResourceShape::texture_cube: return {VK_IMAGE_VIEW_TYPE_CUBE, 6};
    case ResourceShape::texture_cube_array: return {VK_IMAGE_VIEW_TYPE_CUBE_ARRAY, all};
    default: return {VK_IMAGE_VIEW_TYPE_2D, 1};
    }
}

} // namespace

VulkanTexture::VulkanTexture(const LogicalDevice& device, MemoryPool& pool, const ImageDesc& desc,
                             const TextureOptions& options)
    : device_(device), desc_(desc), format_(device.physical.format_for(desc.format)),
      resting_layout_(options.writable ? VK_IMAGE_LAYOUT_GENERAL : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL),
      handle_(make_image(device, desc, options, format_)),
      memory_(pool.allocate(needs_of(device, handle_), MemoryUse::image)) {
    check(device.api.vkBindImageMemory(device.handle, handle_, memory_.memory(), memory_.offset()),
          "make a texture");
    device.name_object(VK_OBJECT_TYPE_IMAGE, std::bit_cast<std::uint64_t>(handle()), options.name);
}

VkImageSubresourceRange VulkanTexture::all_levels() const {
    return {aspects_of(desc_.format), 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS};
}

VkImageSubresourceLayers VulkanTexture::level(int mip, int first_layer, int layer_count) const {
    return {aspects_of(desc_.format), static_cast<std::uint32_t>(mip),
            static_cast<std::uint32_t>(first_layer), static_cast<std::uint32_t>(layer_count)};
}

void VulkanTexture::check_blits(VkFormatFeatureFlags needed, std::string_view action) const {
    VkFormatProperties properties{};
    vkGetPhysicalDeviceFormatProperties(device_.physical.handle, format_, &properties);
    if ((properties.optimalTilingFeatures & needed) != needed) {
        misuse("{} cannot {} a texture of format {}", device_.physical.info.name, action,
               format_info(desc_.format).name);
    }
}

VkImageView VulkanTexture::attachment_view(const PassAttachment& attachment, const PassDesc& pass) {
    const VkImageSubresourceLayers part = level(attachment.mip, attachment.layer, pass.layers);
    return view({attachment_usage(desc_.format), VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                 pass.srgb_write ? srgb_twin(format_) : format_, part.aspectMask, part.mipLevel, 1,
                 part.baseArrayLayer, part.layerCount, 4});
}

VkImageView VulkanTexture::shader_view(const ShaderSlot& slot, const Binding& binding,
                                       bool missing_channels_are_one) {
    const bool written = slot.slot_class == SlotClass::write;
    const auto [type, layers] = view_type_and_layers(slot.shape);
    const VkImageUsageFlags usage = written ? VK_IMAGE_USAGE_STORAGE_BIT : VK_IMAGE_USAGE_SAMPLED_BIT;
    return view({.usage = usage,
                 .type = type,
                 .format = binding.decoding == TexelDecoding::srgb ? srgb_twin(format_) : format_,
                 .aspects = aspects_of(desc_.format) & ~VK_IMAGE_ASPECT_STENCIL_BIT,
                 .first_mip = static_cast<std::uint32_t>(binding.mip),
                 .mips = written ? 1 : VK_REMAINING_MIP_LEVELS,
                 .first_layer = 0,
                 .layers = layers,
                 .channels = missing_channels_are_one ? format_info(desc_.format).channels : 4});
}

VkImageView VulkanTexture::view(const ViewKey& key) {
    if (const auto known = std::ranges::find(views_, key, &decltype(views_)::value_type::first);
        known != views_.end()) {
        return known->second;
    }
    const auto channel = [&](int index) {
        return index < key.channels ? VK_COMPONENT_SWIZZLE_IDENTITY : VK_COMPONENT_SWIZZLE_ONE;
    };
    const VkImageViewUsageCreateInfo usage{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO,
                                           .usage = key.usage};
    Owned<VkImageView> made =
        create(device_.handle, device_.api.vkCreateImageView, device_.api.vkDestroyImageView,
               {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                .pNext = &usage,
                .image = handle_,
                .viewType = key.type,
                .format = key.format,
                .components = {channel(0), channel(1), channel(2), channel(3)},
                .subresourceRange = {key.aspects, key.first_mip, key.mips, key.first_layer, key.layers}},
               "make a view of a texture");
    return views_.emplace_back(key, std::move(made)).second;
}

} // namespace southpaw::gpu::vulkan
