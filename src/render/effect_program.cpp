#include "render/effect_program.hpp"

#include "render/fixed_function/pass_states.hpp"

#include <algorithm>

namespace southpaw::render {

namespace {

/// Whether any of the states, or any shader that they name, is one that only Direct3D 9 has.
bool shows_direct3d9(const hlsl::EffectData& effect, std::span<const hlsl::StateAssignment> states) {
    const auto is_old_shader = [&](hlsl::SlotSource choice) {
        return choice.index != hlsl::StateAssignment::null && effect.shaders[choice.index].code.direct3d9;
    };
    return std::ranges::any_of(states, [&](const hlsl::StateAssignment& set) {
        return fixed::is_fixed_function(set.state) || set.state == hlsl::State::state_block ||
               (set.state <= hlsl::State::pixel_shader && std::ranges::any_of(set.choices, is_old_shader));
    });
}

} // namespace

EffectProgram::EffectProgram(Device& on, hlsl::EffectData compiled, std::filesystem::path folder)
    : device(on.borrow()), data(std::move(compiled)), standard(device, data, std::move(folder)),
      bytes_read(data.buffers.size()) {
    for (int i = 0; i < std::ssize(data.parameters); ++i) {
        parameters_by_name_.emplace(data.parameters[i].name, i);
    }
    const bool all_direct3d9 =
        std::ranges::all_of(data.shaders, [](const hlsl::Shader& shader) { return shader.code.direct3d9; });
    for (const hlsl::Technique& technique : data.techniques) {
        direct3d9_.push_back(all_direct3d9 ||
                             std::ranges::any_of(technique.passes, [&](const hlsl::Pass& pass) {
                                 return shows_direct3d9(data, pass.states);
                             }));
    }
    for (const hlsl::Shader& shader : data.shaders) {
        for (std::size_t i = 0; i < shader.sources.size(); ++i) {
            if (const ShaderSlot& slot = shader.code.slots[i]; slot.slot_class == SlotClass::constants) {
                const int buffer = shader.sources[i].index;
                const std::size_t read =
                    std::min<std::size_t>(slot.size, data.buffers[buffer].defaults.size());
                bytes_read[buffer] = std::max(bytes_read[buffer], read);
            }
        }
    }
}

std::optional<int> EffectProgram::find_parameter(std::string_view name) const {
    const auto found = parameters_by_name_.find(name);
    return found != parameters_by_name_.end() ? std::optional(found->second) : std::nullopt;
}

} // namespace southpaw::render
