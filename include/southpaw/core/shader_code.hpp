#pragma once

#include <southpaw/core/format.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

// What the compiler makes and a device takes. docs/architecture.md states the form of the SPIR-V.
namespace southpaw {

enum class ShaderStage : std::uint8_t { vertex, geometry, pixel, compute };
inline constexpr int shader_stage_count = 4;

constexpr std::string_view stage_name(ShaderStage stage) {
    constexpr std::array<std::string_view, shader_stage_count> names{"vertex", "geometry", "pixel",
                                                                     "compute"};
    return names[static_cast<int>(stage)];
}

/// Direct3D 11's register classes: b, s, t and u.
enum class SlotClass : std::uint8_t { constants, sampler, read, write };

constexpr char slot_letter(SlotClass slot_class) {
    return "bstu"[static_cast<int>(slot_class)];
}

constexpr int slot_count(SlotClass slot_class) {
    constexpr std::array counts{14, 16, 128, 8};
    return counts[static_cast<int>(slot_class)];
}

/// The binding, in descriptor set 0, at which a shader's SPIR-V declares a slot.
constexpr std::uint32_t spirv_binding(SlotClass slot_class, int slot) {
    constexpr std::array first{0, 16, 32, 160};
    return first[static_cast<int>(slot_class)] + slot;
}

/// What a t or u slot holds.
enum class ResourceShape : std::uint8_t {
    none,
    texture_2d, ///< One-dimensional textures too, as textures of height 1.
    texture_2d_array,
    texture_2d_multisample,
    texture_2d_multisample_array,
    texture_3d,
    texture_cube,
    texture_cube_array,
    typed_buffer,
    structured_buffer,
    byte_buffer,
    counter, ///< The hidden count of the structured buffer in the same u slot: one uint.
};

/// Counters share their buffer's slot, so they have bindings of their own.
constexpr std::uint32_t spirv_counter_binding(int slot) {
    return 168 + slot;
}

/// A slot that the shader really uses.
struct ShaderSlot {
    std::string name;
    SlotClass slot_class = SlotClass::constants;
    int slot = 0;
    ResourceShape shape = ResourceShape::none;
    NumberKind number_kind = NumberKind::floating; ///< Of the texels of a texture or typed buffer.
    std::uint32_t size = 0;                        ///< Bytes of a constant buffer, or of one structure.
    bool compares = false;                         ///< A comparison sampler, or a texture read through one.

    bool operator==(const ShaderSlot&) const = default;
};

/// One register that passes between stages. System values, other than the pixel shader's targets, are not
/// listed; a matrix or array takes one element, with the next index, for each register.
struct SignatureElement {
    std::string semantic; ///< In capitals, without its index. Targets are "SV_TARGET".
    int index = 0;
    NumberKind kind = NumberKind::floating;
    std::uint32_t location = 0; ///< In the SPIR-V. For a target it equals `index`.

    bool operator==(const SignatureElement&) const = default;
};

/// What a geometry shader takes.
enum class InputPrimitive : std::uint8_t { none, point, line, triangle, line_adjacency, triangle_adjacency };

/// The code that a ShaderCode carries: SPIR-V for Vulkan, and DXBC for Direct3D 11.
enum class ShaderForms : std::uint8_t { spirv, dxbc, both };

/// What the back ends of this system take. Windows has two, and `Device::reset` may go from one to the other.
#ifdef _WIN32
inline constexpr ShaderForms native_shader_forms = ShaderForms::both;
#else
inline constexpr ShaderForms native_shader_forms = ShaderForms::spirv;
#endif

/// One compiled stage, with what it reads and writes. It belongs to no device.
struct ShaderCode {
    std::string name; ///< "file:entry_point", for messages.
    ShaderStage stage = ShaderStage::vertex;
    /// Compiled for shader model 1 to 3. It has Direct3D 9's pixel centres, reads the channels that a texture
    /// lacks as 1, and may read inputs that the stage before it does not write.
    bool direct3d9 = false;
    InputPrimitive input_primitive = InputPrimitive::none;
    std::array<int, 3> thread_group{1, 1, 1};
    std::vector<SignatureElement> inputs; ///< Only those that it reads.
    std::vector<SignatureElement> outputs;
    std::vector<ShaderSlot> slots;
    std::vector<std::uint32_t> spirv; ///< Empty unless it was asked for. Its entry point is called "main".
    std::vector<std::uint32_t> dxbc; ///< Empty unless it was asked for. A whole container, with its checksum.

    bool operator==(const ShaderCode&) const = default;
};

} // namespace southpaw
