#pragma once

#include <southpaw/gpu/buffer.hpp>
#include <southpaw/gpu/texture.hpp>
#include <southpaw/hlsl/numbers.hpp>
#include <southpaw/hlsl/pass_state.hpp>

namespace southpaw::render {

/// What the program has given one element of a resource or sampler parameter.
struct ObjectValue {
    std::optional<Texture> texture;
    std::optional<BufferSlice> buffer;
    std::optional<SamplerState> sampler;

    bool operator==(const ObjectValue&) const = default;
};

/// The values of an effect's parameters.
struct EffectValues {
    explicit EffectValues(const hlsl::EffectData& effect) : set_by_program(effect.parameters.size()) {
        for (const hlsl::ConstantBuffer& buffer : effect.buffers) {
            buffers.push_back(buffer.defaults);
        }
        for (const hlsl::Parameter& parameter : effect.parameters) {
            objects.emplace_back(parameter.buffer ? 0 : std::max(parameter.type.elements, 1));
        }
    }

    const ObjectValue& object(hlsl::SlotSource source) const { return objects[source.index][source.element]; }

    /// Takes the value of a parameter of another effect, which must have as many numbers.
    void copy(const hlsl::EffectData& effect, int parameter, const EffectValues& from,
              const hlsl::EffectData& from_effect, int from_parameter);

    /// Lets go of all textures and buffers.
    void release_objects() {
        for (std::vector<ObjectValue>& elements : objects) {
            std::ranges::fill(elements, ObjectValue());
        }
    }

    bool operator==(const EffectValues&) const = default;

    std::vector<Bytes> buffers;
    std::vector<std::vector<ObjectValue>> objects; ///< By parameter, then by element.
    std::vector<bool> set_by_program;
};

} // namespace southpaw::render
