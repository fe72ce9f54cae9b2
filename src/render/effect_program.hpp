#pragma once

#include "render/fixed_function/pipeline.hpp"
#include "render/standard_values.hpp"

#include <southpaw/gpu/device.hpp>
#include <southpaw/render/effect.hpp>

#include <unordered_map>
#include <unordered_set>

namespace southpaw::render {

class EffectState;
struct EffectWorkshop;

/// The part of an effect that does not change, which its clones share.
class EffectProgram {
public:
    EffectProgram(Device& on, hlsl::EffectData compiled, std::filesystem::path folder);
    EffectProgram(const EffectProgram&) = delete;
    EffectProgram& operator=(const EffectProgram&) = delete;

    std::optional<int> find_parameter(std::string_view name) const;
    /// The index of what stands for a parameter of an earlier version. Throws UsageError if nothing does.
    int successor_of(const hlsl::Parameter& older) const;
    /// Whether Direct3D 9's rules hold for one of `data.techniques`: above all, whether it has fixed
    /// function.
    bool is_direct3d9(const hlsl::Technique& technique) const {
        return direct3d9_[&technique - data.techniques.data()];
    }

    Device device;
    const hlsl::EffectData data;
    StandardValues standard;
    /// For each constant buffer, the most that any shader reads of it.
    std::vector<std::size_t> bytes_read;
    fixed::ShaderVariants shaders{device, data};
    /// For a caller with no FixedFunction of its own.
    fixed::Pipeline pipeline{device};
    const FixedFunctionState plain_state;
    std::unordered_set<EffectState*> states;  ///< The clones that run it.
    std::shared_ptr<EffectWorkshop> workshop; ///< Made when a scene first draws with it.

private:
    std::vector<bool> direct3d9_;
    std::unordered_map<std::string_view, int> parameters_by_name_;
};

} // namespace southpaw::render
