#pragma once

#include <volk.h>

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

// Small tools for calling Vulkan.
namespace southpaw::gpu::vulkan {

[[noreturn]] void fail(VkResult result, std::string_view action);

/// Throws DeviceError or DeviceLost, "cannot <action>: <cause>", for an error code.
inline void check(VkResult result, std::string_view action) {
    if (result < 0) {
        fail(result, action);
    }
}

template <class Range>
std::uint32_t count_of(const Range& range) {
    return static_cast<std::uint32_t>(std::size(range));
}

inline VkBool32 flag(bool value) {
    return value ? VK_TRUE : VK_FALSE;
}

/// Calls one of the functions that first count and then fill. The list may grow in between.
template <class T, class Function, class... Args>
std::vector<T> enumerate(std::string_view action, Function function, Args... args) {
    std::vector<T> items;
    for (VkResult result = VK_INCOMPLETE; result == VK_INCOMPLETE;) {
        std::uint32_t count = 0;
        check(function(args..., &count, nullptr), action);
        items.resize(count);
        result = count > 0 ? function(args..., &count, items.data()) : VK_SUCCESS;
        check(result, action);
        items.resize(count);
    }
    return items;
}

bool has_extension(const std::vector<VkExtensionProperties>& extensions, std::string_view name);

/// Owns a handle that belongs to a VkDevice or VkInstance.
template <class Handle, class Parent = VkDevice>
class Owned {
public:
    using Destroy = void(VKAPI_PTR*)(Parent, Handle, const VkAllocationCallbacks*);

    Owned() = default;
    Owned(Parent parent, Handle handle, Destroy destroy)
        : parent_(parent), handle_(handle), destroy_(destroy) {}
    Owned(Owned&& other) noexcept { *this = std::move(other); }
    Owned& operator=(Owned&& other) noexcept {
        std::swap(parent_, other.parent_);
        std::swap(handle_, other.handle_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~Owned() {
        if (handle_ != VK_NULL_HANDLE) {
            destroy_(parent_, handle_, nullptr);
        }
    }

    operator Handle() const { return handle_; }
    const Handle* address() const { return &handle_; }

private:
    Parent parent_{};
    Handle handle_{};
    Destroy destroy_ = nullptr;
};

/// Calls a vkCreate function, and pairs the result with its vkDestroy function.
template <class Parent, class Info, class Handle>
Owned<Handle, Parent>
create(Parent parent, VkResult(VKAPI_PTR* make)(Parent, const Info*, const VkAllocationCallbacks*, Handle*),
       typename Owned<Handle, Parent>::Destroy destroy, const std::type_identity_t<Info>& info,
       std::string_view action) {
    Handle handle{};
    check(make(parent, &info, nullptr, &handle), action);
    return {parent, handle, destroy};
}

} // namespace southpaw::gpu::vulkan
