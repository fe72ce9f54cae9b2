#include "gpu/vulkan/swap_chain.hpp"

#include "gpu/vulkan/barriers.hpp"

#include <southpaw/core/error.hpp>

#include <algorithm>

namespace southpaw::gpu::vulkan {

namespace {

/// A format that encodes as the picture does, so that the copy changes no value.
VkSurfaceFormatKHR choose_format(const std::vector<VkSurfaceFormatKHR>& offered, bool srgb) {
    const auto wanted = srgb ? std::array{VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_R8G8B8A8_SRGB}
                             : std::array{VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM};
    const auto found = std::ranges::find_if(offered, [&](const VkSurfaceFormatKHR& one) {
        return one.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
               std::ranges::count(wanted, one.format) > 0;
    });
    if (found == offered.end()) {
        throw DeviceError("the window offers no format with 8 bits per channel");
    }
    return *found;
}

VkPresentModeKHR choose_mode(const std::vector<VkPresentModeKHR>& offered, bool vsync) {
    constexpr std::array unpaced{VK_PRESENT_MODE_IMMEDIATE_KHR, VK_PRESENT_MODE_MAILBOX_KHR};
    const auto found = std::ranges::find_first_of(unpaced, offered);
    return vsync || found == unpaced.end() ? VK_PRESENT_MODE_FIFO_KHR : *found;
}

VkExtent2D choose_extent(const VkSurfaceCapabilitiesKHR& surface, Size picture) {
    if (surface.currentExtent.width != UINT32_MAX) {
        return surface.currentExtent;
    }
    return {
        std::clamp<std::uint32_t>(picture.width, surface.minImageExtent.width, surface.maxImageExtent.width),
        std::clamp<std::uint32_t>(picture.height, surface.minImageExtent.height,
                                  surface.maxImageExtent.height)};
}

/// It tells how the picture has been turned already, and it never has been.
VkSurfaceTransformFlagBitsKHR choose_transform(const VkSurfaceCapabilitiesKHR& surface) {
    constexpr VkSurfaceTransformFlagBitsKHR none = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
    return (surface.supportedTransforms & none) != 0 ? none : surface.currentTransform;
}

} // namespace

VulkanSwapChain::VulkanSwapChain(const LogicalDevice& device, Queue& queue, const NativeWindow& window,
                                 const SwapChainDesc& desc)
    : device_(device), queue_(queue), desc_(desc) {
    const PhysicalDevice& physical = device.physical;
    VkBool32 supported = VK_FALSE;
    if (physical.has_swap_chain) {
        surface_ = make_surface(*device.instance, window);
        check(vkGetPhysicalDeviceSurfaceSupportKHR(physical.handle, physical.queue_family, surface_,
                                                   &supported),
              "ask about the window");
    }
    if (supported == VK_FALSE) {
        throw DeviceError(physical.info.name +
                          " cannot show anything on this display; choose another adapter");
    }
}

VulkanSwapChain::~VulkanSwapChain() {
    try {
        queue_.wait_until_idle();
    } catch (const std::exception&) {
        return; // A lost device uses nothing any more, and its next call reports the loss.
    }
}

void VulkanSwapChain::rebuild() {
    VkPhysicalDevice physical = device_.physical.handle;
    VkSurfaceKHR surface = surface_;
    const VolkDeviceTable& api = device_.api;
    constexpr std::string_view asking = "ask about the window";
    constexpr std::string_view making = "make a swap chain";
    VkSurfaceCapabilitiesKHR limits{};
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(physical, surface, &limits), asking);
    if ((limits.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT) == 0) {
        throw DeviceError(device_.physical.info.name + " cannot copy a picture to this window");
    }
    extent_ = choose_extent(limits, picture_size_);
    if (extent_.width == 0 || extent_.height == 0) {
        return;
    }
    const VkSurfaceFormatKHR format = choose_format(
        enumerate<VkSurfaceFormatKHR>(asking, vkGetPhysicalDeviceSurfaceFormatsKHR, physical, surface),
        picture_is_srgb_);
    const VkPresentModeKHR mode = choose_mode(
        enumerate<VkPresentModeKHR>(asking, vkGetPhysicalDeviceSurfacePresentModesKHR, physical, surface),
        desc_.vsync);
    const std::uint32_t most_images = limits.maxImageCount != 0 ? limits.maxImageCount : UINT32_MAX;
    // The lowest bit that is set, which is "opaque" wherever that is offered.
    const VkFlags alpha = limits.supportedCompositeAlpha & (~limits.supportedCompositeAlpha + 1);

    queue_.wait_until_idle();
    // It is retired even if the new one cannot be made, and must not be handed over a second time.
    const Owned<VkSwapchainKHR> old = std::move(handle_);
    handle_ = create(device_.handle, api.vkCreateSwapchainKHR, api.vkDestroySwapchainKHR,
                     {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                      .surface = surface,
                      .minImageCount = std::clamp(desc_.back_buffers + 1U, limits.minImageCount, most_images),
                      .imageFormat = format.format,
                      .imageColorSpace = format.colorSpace,
                      .imageExtent = extent_,
                      .imageArrayLayers = 1,
                      .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                      .preTransform = choose_transform(limits),
                      .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(alpha),
                      .presentMode = mode,
                      .clipped = VK_TRUE,
                      .oldSwapchain = old},
                     making);
    images_ = enumerate<VkImage>(making, api.vkGetSwapchainImagesKHR, device_.handle, *handle_.address());
    copied_.clear();
    while (copied_.size() < images_.size()) {
        copied_.push_back(create(device_.handle, api.vkCreateSemaphore, api.vkDestroySemaphore,
                                 {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO}, making));
    }
    stale_ = false;
}

std::optional<std::uint32_t> VulkanSwapChain::acquire() {
    // A window that is being dragged larger may outrun a rebuild. The frame is then dropped, not waited for.
    for (int attempt = 0; attempt < 2; ++attempt) {
        if (stale_) {
            rebuild();
        }
        if (stale_) {
            break;
        }
        // A hidden window may never give an image back, and the program must go on handling its events.
        constexpr std::uint64_t patience_ns = 1'000'000'000;
        std::uint32_t index = 0;
        const VkResult result = device_.api.vkAcquireNextImageKHR(
            device_.handle, handle_, patience_ns, queue_.acquire_semaphore(), VK_NULL_HANDLE, &index);
        if (result == VK_TIMEOUT || result == VK_NOT_READY) {
            break;
        }
        stale_ = result != VK_SUCCESS;
        if (result != VK_ERROR_OUT_OF_DATE_KHR) {
            check(result, "get the window's next image");
            return index;
        }
    }
    return std::nullopt;
}

void VulkanSwapChain::copy(const VulkanTexture& picture, VkImage image) const {
    const VkImageSubresourceRange all{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    const VkImageBlit blit{
        .srcSubresource = picture.level(0, 0, 1),
        .srcOffsets = {{}, {picture_size_.width, picture_size_.height, 1}},
        .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .dstOffsets = {{}, {static_cast<int>(extent_.width), static_cast<int>(extent_.height), 1}}};
    const ScopedLayout source(queue_, picture, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    change_layout(queue_, image, all, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    queue_.api().vkCmdBlitImage(queue_.commands(), picture.handle(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &blit, VK_FILTER_NEAREST);
    change_layout(queue_, image, all, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

void VulkanSwapChain::present(const VulkanTexture& picture) {
    picture.check_blits(VK_FORMAT_FEATURE_BLIT_SRC_BIT, "present");
    const ImageDesc& desc = picture.desc();
    const bool is_srgb = desc.format == Format::rgba8_srgb || desc.format == Format::bgra8_srgb;
    stale_ |= desc.size != picture_size_ || is_srgb != picture_is_srgb_;
    picture_size_ = desc.size;
    picture_is_srgb_ = is_srgb;

    const std::optional<std::uint32_t> index = acquire();
    if (!index) {
        return;
    }
    copy(picture, images_[*index]);
    queue_.submit_for_present(copied_[*index]);

    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = copied_[*index].address(),
                                .swapchainCount = 1,
                                .pSwapchains = handle_.address(),
                                .pImageIndices = &*index};
    const VkResult result = device_.api.vkQueuePresentKHR(device_.queue, &info);
    stale_ |= result != VK_SUCCESS;
    if (result != VK_ERROR_OUT_OF_DATE_KHR) {
        check(result, "show the frame");
    }
}

} // namespace southpaw::gpu::vulkan
