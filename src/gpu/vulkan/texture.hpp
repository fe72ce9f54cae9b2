#pragma once

#include "gpu/seam.hpp"
#include "gpu/vulkan/memory.hpp"

namespace southpaw::gpu::vulkan {

/// Between commands every image is in its resting layout, so there is no state to track: a command that needs
/// another layout goes there and comes back.
class VulkanTexture final : public TextureObject {
public:
    VulkanTexture(const LogicalDevice& device, MemoryPool& pool, const ImageDesc& desc,
                  const TextureOptions& options);

    static VulkanTexture& of(TextureObject& object) { return static_cast<VulkanTexture&>(object); }

    VkImage handle() const { return handle_; }
    const ImageDesc& desc() const { return desc_; }
    VkImageLayout resting_layout() const { return resting_layout_; }
    VkImageSubresourceRange all_levels() const;
    VkImageSubresourceLayers level(int mip, int first_layer, int layer_count) const;
    /// Throws UsageError unless the format has these bits, which even that of a target may lack.
    void check_blits(VkFormatFeatureFlags needed, std::string_view action) const;

    /// Views are made on first use and kept.
    VkImageView attachment_view(const PassAttachment& attachment, const PassDesc& pass);
    VkImageView shader_view(const ShaderSlot& slot, const Binding& binding, bool missing_channels_are_one);

private:
    struct ViewKey {
        VkImageUsageFlags usage; ///< Just one, since an sRGB view cannot do all that its image can.
        VkImageViewType type;
        VkFormat format;
        VkImageAspectFlags aspects;
        std::uint32_t first_mip;
        std::uint32_t mips;
        std::uint32_t first_layer;
        std::uint32_t layers;
        int channels; ///< The others read as 1.

        bool operator==(const ViewKey&) const = default;
    };

    VkImageView view(const ViewKey& key);

    const LogicalDevice& device_;
    ImageDesc desc_;
    VkFormat format_;
    VkImageLayout resting_layout_;
    Owned<VkImage> handle_;
    MemoryPool::Allocation memory_;
    std::vector<std::pair<ViewKey, Owned<VkImageView>>> views_;
};

} // namespace southpaw::gpu::vulkan
