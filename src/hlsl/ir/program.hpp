#pragma once

#include "hlsl/ir/operations.hpp"

#include <southpaw/core/shader_code.hpp>

// One shader, as the code writers take it. Nothing of the language is left: calls are inlined, every value is
// a scalar that is assigned once, control flow is nested `if`s and loops, and each instruction is needed.
// Only what goes to or comes from a register, buffer or texture is a vector. A value is used only within the
// `if` arm or loop that made it; variables carry values out of those.
namespace southpaw::hlsl::ir {

/// The index of the instruction that makes it.
using Value = std::uint32_t;
inline constexpr Value no_value = 0;

struct Instruction {
    Op op = Op::nothing;
    Kind kind = Kind::none;
    std::uint8_t width = 1;
    std::uint8_t unused = 0; ///< Leaves no padding, so that instructions hash as bytes.
    std::uint16_t resource = 0;
    std::uint16_t sampler = 0;
    std::uint32_t immediate = 0;
    std::array<Value, 4> operands{};

    bool operator==(const Instruction&) const = default;
};

constexpr bool uses_sampler(Op op) {
    return op >= Op::sample && op <= Op::level_of_detail;
}
constexpr bool uses_resource(Op op) {
    return op == Op::load_constants || (op >= Op::load_buffer && op <= Op::level_count) || op == Op::atomic ||
           op == Op::count;
}

/// Texel offsets take a signed byte each.
constexpr int texel_offset(const Instruction& instruction, int axis) {
    return static_cast<std::int8_t>(instruction.immediate >> 8 * axis);
}

struct Variable {
    Kind kind = Kind::real;
    std::uint32_t length = 0; ///< 0 unless it is an array.
    bool group_shared = false;
    std::vector<std::uint32_t> table; ///< The content of a constant array.
};

struct Resource {
    ShaderSlot slot;
    std::uint32_t object = 0; ///< A handle; for a b slot, the buffer's index.
    int width = 1;            ///< Of the loads from a structured buffer, in words.
    bool coherent = false;
    bool is_read = false;   ///< For a u slot.
    Value fault = no_value; ///< While the shader is lowered: why the resource cannot be used.
};

enum class SystemValue : std::uint8_t {
    none,
    position,
    point_size,
    clip_distance,
    cull_distance,
    layer,
    viewport,
    vertex_id,
    instance_id,
    primitive_id,
    invocation_id,
    front_facing,
    sample_index,
    coverage,
    target,
    depth,
    depth_greater,
    depth_less,
    thread_id,
    group_id,
    group_thread_id,
    group_index,
};

struct Interpolation {
    bool flat = false;
    bool no_perspective = false;
    bool centroid = false;
    bool per_sample = false;
};

/// One register of a stage's inputs or outputs.
struct Varying {
    SignatureElement element;
    SystemValue system = SystemValue::none;
    int components = 4; ///< As declared.
    Interpolation interpolation;
    std::string_view spelling; ///< Of the semantic in the source, without its index. Empty if it is implied.
    bool starts_register = false; ///< It begins a structure, or is a part of an array or matrix.
    bool used = false;

    Kind kind() const { return element.kind == NumberKind::floating ? Kind::real : Kind::integer; }
    bool has_location() const { return system == SystemValue::none || system == SystemValue::target; }
    bool is_distance() const {
        return system == SystemValue::clip_distance || system == SystemValue::cull_distance;
    }
    bool is_depth() const { return system >= SystemValue::depth && system <= SystemValue::depth_less; }
    /// Among a geometry shader's inputs.
    bool is_per_primitive() const {
        return system == SystemValue::primitive_id || system == SystemValue::invocation_id;
    }
};

struct Profile {
    ShaderStage stage = ShaderStage::vertex;
    int major = 4;
    int minor = 0;

    bool direct3d9() const { return major < 4; }
};

struct Program {
    std::string name;
    Profile profile;
    std::vector<Instruction> code; ///< The first is `nothing`; the constants follow it.
    std::vector<Variable> variables;
    std::vector<Resource> resources;
    std::vector<Varying> inputs;
    std::vector<Varying> outputs;

    bool precise = false; ///< No operations may be fused or reordered.
    bool early_depth = false;
    std::array<int, 3> thread_group{1, 1, 1};
    InputPrimitive input_primitive = InputPrimitive::none;
    int output_primitive_vertices = 0;
    int max_vertices = 0;
    int instances = 1;
};

constexpr int vertex_count(InputPrimitive primitive) {
    constexpr std::array counts{0, 1, 2, 3, 4, 6};
    return counts[static_cast<int>(primitive)];
}

/// Keeps those of the instructions in `order` that a result or effect needs, and numbers them anew. `results`
/// are renumbered too.
std::vector<Instruction> prune(const std::vector<Instruction>& instructions, const std::vector<Value>& order,
                               const std::vector<Variable>& variables, std::vector<Value>& results);

/// The signatures and code, for people to read.
std::string listing(const Program& program);

} // namespace southpaw::hlsl::ir
