#pragma once

#include "gpu/vulkan/queue.hpp"
#include "gpu/vulkan/texture.hpp"

namespace southpaw::gpu::vulkan {

/// The engine draws into textures of its own and copies the finished picture here. That keeps the window's
/// formats, and its changes of size, out of everything else.
class VulkanSwapChain final : public SwapChainObject {
public:
    VulkanSwapChain(const LogicalDevice& device, Queue& queue, const NativeWindow& window,
                    const SwapChainDesc& desc);
    ~VulkanSwapChain() override;

    void present(const VulkanTexture& picture);

private:
    void rebuild();
    /// Nothing while the window has no area, or no image to spare.
    std::optional<std::uint32_t> acquire();
    void copy(const VulkanTexture& picture, VkImage image) const;

    const LogicalDevice& device_;
    Queue& queue_;
    SwapChainDesc desc_;
    Owned<VkSurfaceKHR, VkInstance> surface_;
    Owned<VkSwapchainKHR> handle_;
    std::vector<VkImage> images_;
    std::vector<Owned<VkSemaphore>> copied_; ///< One for each image.
    VkExtent2D extent_{};
    Size picture_size_;
    bool picture_is_srgb_ = false;
    bool stale_ = true;
};

} // namespace southpaw::gpu::vulkan
