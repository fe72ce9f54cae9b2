#pragma once

#include "gpu/draw_state.hpp"
#include "gpu/link.hpp"

#include <unordered_map>

namespace southpaw::gpu {

/// A driver's pipeline, with what a draw must supply for it.
struct Pipeline {
    struct Slot {
        const ShaderCode* shader;
        const ShaderSlot* declared;
        SlotSet bit;
        bool reads_written_texels;
    };
    struct Stream {
        int index;
        std::size_t stride;
        std::size_t bytes_read; ///< Of one vertex, up to the end of the last attribute that is read.
        bool per_instance;
    };

    std::unique_ptr<PipelineObject> object;
    std::vector<Slot> slots; ///< In the order of the driver's bindings.
    std::vector<Stream> streams;
    bool writes_resources = false;
};

/// Turns the plain states that programs set into the driver's objects, making each once.
class ObjectCache {
public:
    explicit ObjectCache(DeviceCore& device) : device_(device) {}

    const Pipeline& pipeline(const PipelineKey& key);
    SamplerObject& sampler(const SamplerState& state);

    void forget(const ShaderCode& shader);
    /// Drivers allow only a few thousand samplers, so a program that keeps making new ones loses the old.
    void trim_samplers(std::size_t most);

    std::uint64_t pipelines_made() const { return pipelines_made_; }

private:
    struct Hash {
        std::size_t operator()(const PipelineKey& key) const;
        std::size_t operator()(const SamplerState& state) const;
    };

    DeviceCore& device_;
    std::unordered_map<PipelineKey, Pipeline, Hash> pipelines_;
    std::unordered_map<SamplerState, std::unique_ptr<SamplerObject>, Hash> samplers_;
    std::uint64_t pipelines_made_ = 0;
};

} // namespace southpaw::gpu
