#include "render/effect_program.hpp"

#include <algorithm>

namespace southpaw::render {

EffectProgram::EffectProgram(Device& on, hlsl::EffectData compiled)
    : device(on.borrow()), data(std::move(compiled)), bytes_read(data.buffers.size()),
      shaders_(data.shaders.size()) {
    for (int i = 0; i < std::ssize(data.parameters); ++i) {
        parameters_by_name_.emplace(data.parameters[i].name, i);
    }
    for (const hlsl::Shader& shader : data.shaders) {
        direct3d9 |= shader.code.direct3d9;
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

const Shader& EffectProgram::shader(int index) {
    if (!shaders_[index]) {
        shaders_[index] = Shader(device, data.shaders[index].code);
    }
    return shaders_[index];
}

std::optional<int> EffectProgram::find_parameter(std::string_view name) const {
    const auto found = parameters_by_name_.find(name);
    return found != parameters_by_name_.end() ? std::optional(found->second) : std::nullopt;
}

} // namespace southpaw::render
