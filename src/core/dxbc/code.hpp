#pragma once

#include "core/dxbc/opcode.hpp"
#include "core/dxbc/signature.hpp"

#include <southpaw/core/shader_code.hpp>

#include <optional>

// The instructions of shader models 4 and 5, taken apart.
namespace southpaw::dxbc {

/// A kind of register.
enum class File : std::uint8_t {
    temporary = 0,
    input = 1,
    output = 2,
    array = 3,
    literal = 4,
    wide_literal = 5,
    sampler = 6,
    resource = 7,
    constants = 8,
    table = 9,
    primitive_id = 11,
    depth = 12,
    null = 13,
    output_coverage = 15,
    stream = 16,
    writable = 30,
    group_shared = 31,
    thread_id = 32,
    group_id = 33,
    group_thread_id = 34,
    input_coverage = 35,
    group_index = 36,
    invocation_id = 37,
    depth_greater = 38,
    depth_less = 39,
};

/// How an operand names its components. The values are the low bits of its token.
enum class Selection : std::uint8_t { none = 0, scalar = 1, mask = 2, swizzle = 6, component = 10 };

// Bits of Operand::modifiers.
inline constexpr std::uint32_t negated = 1;
inline constexpr std::uint32_t absolute = 2;

/// Two bits for each component.
inline constexpr std::uint32_t identity_swizzle = 0xE4;

/// One component of a temporary register.
struct Lane {
    std::uint32_t number = 0;
    std::uint32_t component = 0;

    auto operator<=>(const Lane&) const = default;
};

struct Index {
    std::uint32_t offset = 0;
    std::optional<Lane> relative; ///< Is added at run time.
};

struct Operand {
    File file = File::null;
    Selection selection = Selection::none;
    std::uint32_t picks = 0; ///< The mask, swizzle or component.
    std::uint32_t modifiers = 0;
    std::uint32_t dimensions = 0;
    std::array<Index, 2> indices{};
    std::array<std::uint32_t, 4> literal{};

    static Operand of(File file, std::uint32_t number, Selection selection = Selection::none,
                      std::uint32_t picks = 0) {
        return {file, selection, picks, 0, 1, {Index{number}}};
    }
    static Operand literals(const std::array<std::uint32_t, 4>& values) {
        return {.file = File::literal, .selection = Selection::mask, .literal = values};
    }
};

struct Instruction {
    Opcode opcode = Opcode::ret;
    std::uint32_t controls = 0; ///< The bits of the first token that follow the opcode.
    std::vector<Operand> operands;
    Words data;       ///< What follows a declaration's operand.
    Words extensions; ///< Further tokens of the opcode, without the bits that chain them.
};

/// The major version, and then the minor one, in four bits each.
enum class Model : std::uint8_t { v4_0 = 0x40, v4_1 = 0x41, v5_0 = 0x50 };

struct Code {
    ShaderStage stage = ShaderStage::vertex;
    Model model = Model::v4_0;
    std::vector<Instruction> instructions; ///< The declarations come first.

    bool has_streams() const { return stage == ShaderStage::geometry && model == Model::v5_0; }
};

/// Throws Error for hull and domain shaders, and for models after 5.0.
Code read_code(std::span<const Chunk> chunks);
Chunk write_code(const Code& code);

/// Of an element that has a register.
Instruction declare_output(const Element& output);

} // namespace southpaw::dxbc
