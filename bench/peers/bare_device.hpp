#pragma once

#include <southpaw/core/image.hpp>

#include <volk.h>

#include <functional>

namespace southpaw::bench {

/// Throws Error for a failure.
void require_vulkan(VkResult result);

/// A Vulkan 1.3 device with one queue, which shares no code with Southpaw's. What it makes goes when it does.
class BareDevice {
public:
    using Recorder = std::function<void(VkCommandBuffer)>;

    struct Buffer {
        VkBuffer handle;
        std::byte* memory;
    };

    struct Texture {
        VkImage handle;
        VkImageView view;
    };

    BareDevice();
    ~BareDevice();
    BareDevice(const BareDevice&) = delete;
    BareDevice& operator=(const BareDevice&) = delete;

    template <class Handle, class Info>
    Handle make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
        Handle made{};
        require_vulkan(create(handle, &info, nullptr, &made));
        return own(made, destroy);
    }

    template <class Handle>
    Handle own(Handle made, void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) {
        undo_.emplace_back([=, this] { destroy(handle, made, nullptr); });
        return made;
    }

    /// Mapped, and on the card if the CPU can reach that, unless it is for reading back.
    Buffer make_buffer(std::size_t size, VkBufferUsageFlags usage);
    Buffer make_buffer(std::span<const std::byte> content, VkBufferUsageFlags usage);
    /// Its view is of an array.
    Texture make_texture(Size size, std::size_t layers, VkFormat format, VkImageUsageFlags usage);
    /// A layer for each image, ready to be sampled.
    Texture upload(std::span<const Image> layers);
    /// Of a colour target that has been drawn into.
    Image read(VkImage target, Size size);

    VkCommandBuffer make_commands() const;
    void record_and_submit(VkCommandBuffer commands, VkFence fence, const Recorder& record) const;
    /// Behind a barrier for everything.
    static void change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to);

    VkPhysicalDeviceProperties properties{};
    VkDevice handle{};

private:
    VkDeviceMemory allocate(const VkMemoryRequirements& needs,
                            std::initializer_list<VkMemoryPropertyFlags> choices);
    void run_now(const Recorder& record) const;

    VkInstance instance_{};
    VkPhysicalDevice adapter_{};
    VkQueue queue_{};
    VkCommandPool pool_{};
    std::vector<std::function<void()>> undo_;
};

} // namespace southpaw::bench
