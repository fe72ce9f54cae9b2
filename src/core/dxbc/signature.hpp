#pragma once

#include "core/dxbc/container.hpp"

#include <southpaw/core/format.hpp>

namespace southpaw::dxbc {

/// What the pipeline makes of an element. A pixel shader's outputs are known by their names alone.
enum class SystemName : std::uint8_t {
    none,
    position,
    clip_distance,
    cull_distance,
    layer,
    viewport,
    vertex_id,
    primitive_id,
    instance_id,
    front_facing,
    sample_index,
};

/// Whether the pipeline makes the value, and does not take it from the stage before.
constexpr bool is_generated(SystemName name) {
    return name >= SystemName::vertex_id;
}

constexpr bool is_distance(SystemName name) {
    return name == SystemName::clip_distance || name == SystemName::cull_distance;
}

/// For a value that has a register of its own kind, such as depth.
inline constexpr std::uint32_t no_register = ~0U;

/// Some components of an input or output register, and their semantic.
struct Element {
    std::string name;
    std::uint32_t index = 0;
    SystemName system = SystemName::none;
    NumberKind kind = NumberKind::floating;
    std::uint32_t number = 0; ///< Of the register.
    std::uint32_t mask = 0;
    std::uint32_t used = 0; ///< The components that the shader reads or writes.
};

using Signature = std::vector<Element>;

Signature read_inputs(std::span<const Chunk> chunks);
Signature read_outputs(std::span<const Chunk> chunks);

/// These sort the elements by register. The outputs of a geometry shader of model 5 name their stream.
Chunk write_inputs(Signature inputs);
Chunk write_outputs(Signature outputs, bool with_streams);

/// One more than the highest register.
std::uint32_t register_count(const Signature& signature);

} // namespace southpaw::dxbc
