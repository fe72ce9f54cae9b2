#pragma once

#include "render/standard_semantics.hpp"

#include <southpaw/gpu/device.hpp>

#include <unordered_map>

namespace southpaw::render {

/// The part of an effect that does not change, which its clones share.
class EffectProgram {
public:
    EffectProgram(Device& on, hlsl::EffectData compiled);
    EffectProgram(const EffectProgram&) = delete;
    EffectProgram& operator=(const EffectProgram&) = delete;

    /// Made on first use: a large effect has hundreds that a program never draws with.
    const Shader& shader(int index);
    std::optional<int> find_parameter(std::string_view name) const;

    Device device;
    const hlsl::EffectData data;
    const std::vector<StandardUse> standard_uses = find_standard_uses(data);
    bool direct3d9 = false; ///< Whether any of its shaders is.
    /// For each constant buffer, the most that any shader reads of it.
    std::vector<std::size_t> bytes_read;

private:
    std::vector<Shader> shaders_;
    std::unordered_map<std::string_view, int> parameters_by_name_;
};

} // namespace southpaw::render
