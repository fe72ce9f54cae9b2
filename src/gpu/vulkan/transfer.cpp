#include "gpu/vulkan/transfer.hpp"

#include "gpu/vulkan/barriers.hpp"
#include "gpu/vulkan/formats.hpp"

namespace southpaw::gpu::vulkan {

namespace {

constexpr VkImageLayout source_layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
constexpr VkImageLayout destination_layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;

/// Where each level lies in the bytes of an Image that starts at `start`.
std::vector<VkBufferImageCopy> level_copies(const VulkanTexture& texture, std::size_t start) {
    std::vector<VkBufferImageCopy> copies;
    for (int layer = 0; layer < texture.desc().layers; ++layer) {
        for (int mip = 0; mip < texture.desc().mips; ++mip) {
            const ImageLevel level = texture.desc().level(mip, layer);
            copies.push_back({.bufferOffset = start + level.offset,
                              .imageSubresource = texture.level(mip, layer, 1),
                              .imageExtent = extent_of(level.size, level.depth)});
        }
    }
    return copies;
}

VkOffset3D far_corner(const ImageLevel& level) {
    return {level.size.width, level.size.height, level.depth};
}

} // namespace

void copy_buffer(const Queue& queue, BufferPlace from, BufferPlace to, std::size_t size) {
    const VkBufferCopy copy{from.offset, to.offset, size};
    full_barrier(queue);
    queue.api().vkCmdCopyBuffer(queue.commands(), from.buffer, to.buffer, 1, &copy);
    full_barrier(queue);
}

void initialise_texture(Queue& queue, const VulkanTexture& texture, std::span<const std::byte> texels) {
    const BufferPlace staging = texels.empty() ? BufferPlace() : queue.stage(texels);
    // Nothing may throw once a command names the image, which would then be destroyed before they have run.
    const std::vector<VkBufferImageCopy> copies = level_copies(texture, staging.offset);
    const VolkDeviceTable& api = queue.api();
    const VkImageSubresourceRange all = texture.all_levels();
    change_layout(queue, texture.handle(), all, VK_IMAGE_LAYOUT_UNDEFINED, destination_layout);
    if (!texels.empty()) {
        api.vkCmdCopyBufferToImage(queue.commands(), staging.buffer, texture.handle(), destination_layout,
                                   count_of(copies), copies.data());
    } else if (format_info(texture.desc().format).depth) {
        const VkClearDepthStencilValue farthest{1, 0};
        api.vkCmdClearDepthStencilImage(queue.commands(), texture.handle(), destination_layout, &farthest, 1,
                                        &all);
    } else {
        const VkClearColorValue zero{};
        api.vkCmdClearColorImage(queue.commands(), texture.handle(), destination_layout, &zero, 1, &all);
    }
    change_layout(queue, texture.handle(), all, destination_layout, texture.resting_layout());
}

void write_texture(Queue& queue, const VulkanTexture& texture, const TextureRegion& region,
                   std::span<const std::byte> texels) {
    const BufferPlace staging = queue.stage(texels);
    const bool volume = texture.desc().kind == ImageKind::volume;
    const VkBufferImageCopy copy{.bufferOffset = staging.offset,
                                 .imageSubresource = texture.level(region.mip, volume ? 0 : region.layer, 1),
                                 .imageOffset = {region.rect.x, region.rect.y, volume ? region.layer : 0},
                                 .imageExtent = extent_of({region.rect.width, region.rect.height})};
    const ScopedLayout layout(queue, texture, destination_layout);
    queue.api().vkCmdCopyBufferToImage(queue.commands(), staging.buffer, texture.handle(), destination_layout,
                                       1, &copy);
}

void copy_texture_to_buffer(const Queue& queue, const VulkanTexture& texture, BufferPlace to) {
    const std::vector<VkBufferImageCopy> copies = level_copies(texture, to.offset);
    const ScopedLayout layout(queue, texture, source_layout);
    queue.api().vkCmdCopyImageToBuffer(queue.commands(), texture.handle(), source_layout, to.buffer,
                                       count_of(copies), copies.data());
}

void generate_mips(const Queue& queue, const VulkanTexture& texture) {
    texture.check_blits(VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_BLIT_DST_BIT, "make mips for");
    const ImageDesc& desc = texture.desc();
    const ScopedLayout layout(queue, texture, source_layout);
    for (int mip = 1; mip < desc.mips; ++mip) {
        const VkImageSubresourceRange written{VK_IMAGE_ASPECT_COLOR_BIT, static_cast<std::uint32_t>(mip), 1,
                                              0, VK_REMAINING_ARRAY_LAYERS};
        const VkImageBlit blit{.srcSubresource = texture.level(mip - 1, 0, desc.layers),
                               .srcOffsets = {{}, far_corner(desc.level(mip - 1))},
                               .dstSubresource = texture.level(mip, 0, desc.layers),
                               .dstOffsets = {{}, far_corner(desc.level(mip))}};
        change_layout(queue, texture.handle(), written, source_layout, destination_layout);
        queue.api().vkCmdBlitImage(queue.commands(), texture.handle(), source_layout, texture.handle(),
                                   destination_layout, 1, &blit, VK_FILTER_LINEAR);
        change_layout(queue, texture.handle(), written, destination_layout, source_layout);
    }
}

void resolve(const Queue& queue, const VulkanTexture& multisampled, const VulkanTexture& plain) {
    const VkImageSubresourceLayers layers = plain.level(0, 0, plain.desc().layers);
    const VkImageResolve region{
        .srcSubresource = layers, .dstSubresource = layers, .extent = extent_of(plain.desc().size)};
    const ScopedLayout from(queue, multisampled, source_layout);
    const ScopedLayout to(queue, plain, destination_layout);
    queue.api().vkCmdResolveImage(queue.commands(), multisampled.handle(), source_layout, plain.handle(),
                                  destination_layout, 1, &region);
}

} // namespace southpaw::gpu::vulkan
