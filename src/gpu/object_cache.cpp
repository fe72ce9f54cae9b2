#include "gpu/object_cache.hpp"

#include "core/hash.hpp"
#include "core/misuse.hpp"
#include "gpu/device_core.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace southpaw::gpu {

namespace {

/// A NaN equals nothing, so a state with one would be made anew for every draw.
void check_numbers(std::string_view state, std::initializer_list<float> numbers) {
    if (std::ranges::any_of(numbers, [](float number) { return std::isnan(number); })) {
        misuse("the {} state holds a NaN", state);
    }
}

/// Equal for equal numbers, -0 and 0 too, and far quicker than a float's standard hash.
std::uint32_t bits_of(float number) {
    return std::bit_cast<std::uint32_t>(number + 0.0F);
}

std::vector<Pipeline::Stream> streams_read(const PipelineDesc& desc) {
    std::vector<Pipeline::Stream> streams;
    for (const auto [attribute, index] : desc.attributes) {
        auto stream = std::ranges::find(streams, index, &Pipeline::Stream::index);
        if (stream == streams.end()) {
            stream = streams.insert(stream,
                                    {index, desc.streams[index].stride, 0, desc.streams[index].per_instance});
        }
        const std::size_t end = attribute->offset + format_info(attribute->format).block_bytes;
        stream->bytes_read = std::max(stream->bytes_read, end);
    }
    return streams;
}

} // namespace

// The hashes take in only what commonly differs; equality decides the rest.
std::size_t ObjectCache::Hash::operator()(const PipelineKey& key) const {
    const RenderState& state = key.state;
    return hash_of(key.shaders[0], key.shaders[1], key.shaders[2], key.shaders[3], key.layout.hash(),
                   key.topology, std::bit_cast<std::uint64_t>(state.blend.targets[0]), state.depth.write,
                   state.depth.compare, std::bit_cast<std::uint32_t>(state.stencil.front), state.raster.cull,
                   bits_of(state.raster.depth_bias), key.targets.colors[0]);
}

std::size_t ObjectCache::Hash::operator()(const SamplerState& state) const {
    return hash_of(state.min_filter, state.mag_filter, state.address_u, state.address_v, state.max_anisotropy,
                   bits_of(state.mip_bias), bits_of(state.min_lod), bits_of(state.border_color.r));
}

const Pipeline& ObjectCache::pipeline(const PipelineKey& key) {
    if (const auto known = pipelines_.find(key); known != pipelines_.end()) {
        return known->second;
    }
    const RasterState& raster = key.state.raster;
    check_numbers("raster", {raster.depth_bias, raster.depth_bias_clamp, raster.slope_scaled_depth_bias});

    Driver& driver = device_.driver();
    const PipelineDesc desc = link_pipeline(key, driver.adapter());
    Pipeline pipeline{.object = driver.make_pipeline(desc), .streams = streams_read(desc)};
    for (const LinkedStage& stage : desc.stages) {
        for (const ShaderSlot& slot : stage.code->slots) {
            pipeline.slots.push_back({stage.code, &slot,
                                      slot_bit(stage.code->stage, slot.slot_class, slot.slot),
                                      reads_written_texels(*stage.code, slot)});
            pipeline.writes_resources |= slot.slot_class == SlotClass::write;
        }
    }
    ++pipelines_made_;
    return pipelines_.emplace(key, std::move(pipeline)).first->second;
}

SamplerObject& ObjectCache::sampler(const SamplerState& state) {
    if (const auto known = samplers_.find(state); known != samplers_.end()) {
        return *known->second;
    }
    const auto [r, g, b, a] = state.border_color;
    check_numbers("sampler", {state.mip_bias, state.min_lod, state.max_lod, r, g, b, a});
    return *samplers_.emplace(state, device_.driver().make_sampler(state)).first->second;
}

void ObjectCache::forget(const ShaderCode& shader) {
    for (auto entry = pipelines_.begin(); entry != pipelines_.end();) {
        if (entry->first.shader(shader.stage) == &shader) {
            device_.retire(std::move(entry->second.object));
            entry = pipelines_.erase(entry);
        } else {
            ++entry;
        }
    }
}

void ObjectCache::trim_samplers(std::size_t most) {
    if (samplers_.size() > most) {
        for (auto& [state, sampler] : samplers_) {
            device_.retire(std::move(sampler));
        }
        samplers_.clear();
    }
}

} // namespace southpaw::gpu
