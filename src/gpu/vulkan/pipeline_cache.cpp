#include "gpu/vulkan/pipeline_cache.hpp"

#include "core/hash.hpp"

#include <fmt/core.h>

namespace southpaw::gpu::vulkan {

namespace {

/// One for each kind of GPU. A new driver takes the file over, so that none is left behind.
CacheFile cache_file_for(VkPhysicalDevice physical, const std::filesystem::path& folder) {
    VkPhysicalDeviceProperties gpu{};
    vkGetPhysicalDeviceProperties(physical, &gpu);
    const std::string_view uuid(reinterpret_cast<const char*>(gpu.pipelineCacheUUID), VK_UUID_SIZE);
    return {folder / fmt::format("vulkan-{:04x}-{:04x}.cache", gpu.vendorID, gpu.deviceID),
            hash_of(gpu.driverVersion, uuid, sizeof(void*))};
}

} // namespace

PipelineCache::PipelineCache(const LogicalDevice& device, const std::filesystem::path& folder)
    : device_(device) {
    if (!folder.empty()) {
        const Bytes known = file_.emplace(cache_file_for(device.physical.handle, absolute(folder))).read();
        size_read_ = known.size();
        handle_ = open(known);
    }
}

PipelineCache::~PipelineCache() {
    try {
        if (file_) {
            save();
        }
    } catch (const std::exception&) {
        return; // The next run compiles again.
    }
}

Owned<VkPipelineCache> PipelineCache::open(std::span<const std::byte> content) const {
    return create(device_.handle, device_.api.vkCreatePipelineCache, device_.api.vkDestroyPipelineCache,
                  {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                   .initialDataSize = content.size(),
                   .pInitialData = content.data()},
                  "open the pipeline cache");
}

Bytes PipelineCache::content() const {
    constexpr std::string_view action = "read the pipeline cache";
    std::size_t size = 0;
    check(device_.api.vkGetPipelineCacheData(device_.handle, handle_, &size, nullptr), action);
    Bytes bytes(size);
    check(device_.api.vkGetPipelineCacheData(device_.handle, handle_, &size, bytes.data()), action);
    bytes.resize(size);
    return bytes;
}

void PipelineCache::save() const {
    if (content().size() == size_read_) {
        return;
    }
    // Other programs may have added to the file since it was read.
    const Owned<VkPipelineCache> theirs = open(file_->read());
    check(device_.api.vkMergePipelineCaches(device_.handle, handle_, 1, theirs.address()),
          "merge pipeline caches");
    file_->write(content());
}

} // namespace southpaw::gpu::vulkan
