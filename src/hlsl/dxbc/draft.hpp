#pragma once

#include "hlsl/dxbc/registers.hpp"
#include "hlsl/dxbc/writer.hpp"

// What the parts of the writer share.
namespace southpaw::hlsl::dxbc {

/// The components that hold one of the IR's inputs or outputs. They are none if Direct3D has no use for it.
struct Placement {
    Register where;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    SystemName system = SystemName::none;
    std::uint32_t interpolation = 0; ///< As a pixel shader declares it.

    std::uint32_t mask() const { return ((1U << count) - 1) << first; }
};

/// The interpolation modes from this one on run a pixel shader for each sample.
inline constexpr std::uint32_t first_per_sample_mode = 6;

/// One side of a stage.
struct Interface {
    std::vector<Placement> placements; ///< One for each of the program's.
    Signature signature;
};

/// In the order of their numbers in the code.
enum class Dimension : std::uint8_t {
    none,
    buffer,
    texture_1d,
    texture_2d,
    texture_2d_multisample,
    texture_3d,
    texture_cube,
    texture_1d_array,
    texture_2d_array,
    texture_2d_multisample_array,
    texture_cube_array,
    raw_buffer,
    structured_buffer,
};

enum class ReturnType : std::uint8_t {
    none,
    unorm,
    snorm,
    signed_integer,
    unsigned_integer,
    floating,
    mixed
};

/// A slot, as Direct3D sees it. A buffer's counter is a part of the buffer.
struct Binding {
    const ir::Resource* resource = nullptr;
    const Variable* variable = nullptr;
    const Type* type = nullptr; ///< Null for a constant buffer.
    Register where;
    Dimension dimension = Dimension::none;
    ReturnType returns = ReturnType::none;
    std::uint32_t stride = 0;
    std::uint32_t samples = 0;
    bool has_counter = false;

    bool is_one_dimensional() const {
        return dimension == Dimension::texture_1d || dimension == Dimension::texture_1d_array;
    }
    bool is_multisampled() const {
        return dimension == Dimension::texture_2d_multisample ||
               dimension == Dimension::texture_2d_multisample_array;
    }
    bool is_typed() const { return dimension != Dimension::none && dimension < Dimension::raw_buffer; }
    /// Four bits for each component.
    std::uint32_t return_types() const { return static_cast<std::uint32_t>(returns) * 0x1111; }
};

/// The arrays of a shader, in the order of their numbers.
struct Arrays {
    Words lengths; ///< Of those that each thread has.
    Words group_shared;
    Words table; ///< The content of the immediate constant buffer.
};

/// A shader while it is written.
struct Draft {
    const ir::Program& program;
    const Unit& unit;
    Host host;
    Location location;

    Interface inputs;
    Interface outputs;
    std::vector<Binding> bindings; ///< One for each of the program's resources.
    Model model = Model::v4_0;
    Arrays arrays;
    Body body;

    ShaderStage stage() const { return program.profile.stage; }
    /// `what` is in the plural.
    [[noreturn]] void refuse(std::string_view what) const {
        throw Unsupported{location, fmt::format("in DXBC, {}", what)};
    }
};

// interface.cpp
Interface lay_out_interface(const Draft& draft, bool is_output);
void mark_read_inputs(Draft& draft);

// bindings.cpp
std::vector<Binding> find_bindings(const Draft& draft);
/// Each slot once, in the order of the resource definitions: s, t, u and b.
std::vector<const Binding*> distinct_bindings(const Draft& draft);

/// The lowest model that can hold the shader, and what needs it.
std::pair<Model, std::string_view> needed_model(const Draft& draft);

/// Fills in the arrays and the body.
void select_instructions(Draft& draft);
/// Raw and structured buffers are an extension there.
bool has_buffers_in_model_4(const Draft& draft);
std::vector<Instruction> declarations(const Draft& draft);
Chunk resource_definitions(const Draft& draft);
Chunk statistics(const Code& code);
/// Such as "ps_4_0".
std::string profile_name(const Code& code);

} // namespace southpaw::hlsl::dxbc
