#pragma once

#include <southpaw/hlsl/compiler.hpp>

#include <span>

// What it takes to draw many copies at once with shaders that were written for one draw at a time.
namespace southpaw::hlsl {

/// Some of the four words of one register of one of EffectData::buffers.
struct UniformRegister {
    int buffer = 0;
    std::uint32_t index = 0;
    std::uint8_t words = 0xF; ///< Bit 0 is x.

    bool overlaps(const UniformRegister& other) const {
        return buffer == other.buffer && index == other.index && (words & other.words) != 0;
    }
    bool is_among(std::span<const UniformRegister> others) const;

    bool operator==(const UniformRegister&) const = default;
};

/// Where a value lies, in rising order. `elements` is 0 for one value, and else an array's length.
std::vector<UniformRegister> registers_of(const ParameterType& type, int elements, int buffer,
                                          std::uint32_t offset);

/// Those that any state, of a pass or of a block, is computed from.
std::vector<UniformRegister> registers_in_states(const EffectData& effect);

/// What a shader's code does with its uniforms.
struct UniformUse {
    std::vector<UniformRegister> read;
    std::vector<UniformRegister> indexed; ///< Those from which it counts on by a computed index.
    bool reads_instance_id = false;
    /// A vertex shader's position, if that is made by sums and products of uniforms and POSITION alone. The
    /// latter counts as the content of one more buffer.
    std::optional<Expression> position;
    std::vector<UniformRegister> read_for_position;
};

/// Compiles one of `effect.shaders` again to find out. Throws CompileError.
UniformUse inspect_uniform_use(const EffectData& effect, int shader);

/// Uniforms that each instance brings for itself.
struct InstanceRegister {
    UniformRegister uniform;
    bool for_pixels = false; ///< The vertex shader passes it on.

    bool operator==(const InstanceRegister&) const = default;
};

/// A vertex shader that needs any InstanceRegister gains a last slot of this name: a structured buffer with
/// all the registers of each instance in turn.
inline constexpr std::string_view instance_buffer_name = "SouthpawInstances";

/// As the other compile_variant, but a vertex or pixel shader takes those uniforms from each instance,
/// except where it reaches them by a computed index. The epilogue may be empty.
ShaderVariant compile_variant(const EffectData& effect, int shader, const Epilogue& epilogue,
                              std::span<const InstanceRegister> instanced);

} // namespace southpaw::hlsl
