#pragma once

#include "render/scene/features.hpp"

#include <southpaw/gpu/device.hpp>
#include <southpaw/gpu/shader.hpp>

#include <unordered_map>

namespace southpaw::render {

/// Compiles each specialisation of shaders/standard.fx when it is first needed.
class StandardShaders {
public:
    enum class Entry : std::uint8_t { place, shade, place_caster, cut_caster, place_sky, shade_sky };

    explicit StandardShaders(Device& device) : device_(device.borrow()) {}

    /// Features that the entry point has no use for are ignored.
    const Shader& get(Entry entry, Features features);

private:
    Device device_;
    std::unordered_map<std::uint64_t, Shader> shaders_;
};

} // namespace southpaw::render
