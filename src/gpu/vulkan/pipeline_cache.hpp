#pragma once

#include "gpu/cache_file.hpp"
#include "gpu/vulkan/logical_device.hpp"

namespace southpaw::gpu::vulkan {

/// Keeps what the driver has compiled from one run to the next. It is saved when it goes.
class PipelineCache {
public:
    /// With an empty folder there is no cache, and the handle is null.
    PipelineCache(const LogicalDevice& device, const std::filesystem::path& folder);
    ~PipelineCache();
    PipelineCache(const PipelineCache&) = delete;
    PipelineCache& operator=(const PipelineCache&) = delete;

    VkPipelineCache handle() const { return handle_; }

private:
    Owned<VkPipelineCache> open(std::span<const std::byte> content) const;
    Bytes content() const;
    void save() const;

    const LogicalDevice& device_;
    std::optional<CacheFile> file_;
    Owned<VkPipelineCache> handle_;
    std::size_t size_read_ = 0;
};

} // namespace southpaw::gpu::vulkan
