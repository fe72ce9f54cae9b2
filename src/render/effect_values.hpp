#pragma once

#include <southpaw/gpu/buffer.hpp>
#include <southpaw/gpu/texture.hpp>
#include <southpaw/hlsl/pass_state.hpp>

namespace southpaw::render {

/// What the program has given one element of a resource or sampler parameter.
struct ObjectValue {
    std::optional<Texture> texture;
    std::optional<BufferSlice> buffer;
    std::optional<SamplerState> sampler;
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

    std::vector<Bytes> buffers;
    std::vector<std::vector<ObjectValue>> objects; ///< By parameter, then by element.
    std::vector<bool> set_by_program;
};

/// Calls `visit(kind, offset)` for each number of a value: element by element, member by member, row by row.
template <class Visit>
void for_each_number(const hlsl::ParameterType& type, int elements, std::uint32_t offset, Visit&& visit) {
    constexpr std::uint32_t register_size = 16;
    constexpr std::uint32_t number_size = 4;
    const bool by_rows = type.type_class != hlsl::TypeClass::matrix || type.row_major;
    for (int element = 0; element < std::max(elements, 1); ++element, offset += type.stride) {
        for (const hlsl::Member& member : type.members) {
            for_each_number(member.type, member.type.elements, offset + member.offset, visit);
        }
        for (int row = 0; type.type_class <= hlsl::TypeClass::matrix && row < type.rows; ++row) {
            for (int column = 0; column < type.columns; ++column) {
                visit(type.scalar, offset + (by_rows ? row : column) * register_size +
                                       (by_rows ? column : row) * number_size);
            }
        }
    }
}

} // namespace southpaw::render
