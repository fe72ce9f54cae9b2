#pragma once

#include <southpaw/core/file.hpp>
#include <southpaw/core/shader_code.hpp>
#include <southpaw/hlsl/states.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// A compiled effect as plain data. It needs no GPU, and its parts refer to each other by index.
namespace southpaw::hlsl {

enum class TypeClass : std::uint8_t {
    scalar,
    vector,
    matrix,
    structure,
    string,
    resource,
    sampler,
    shader,
    state
};

/// Each takes four bytes in a constant buffer; `half` and `double` are stored as `floating`.
enum class ScalarKind : std::uint8_t { boolean, signed_integer, unsigned_integer, floating };

struct Member;

/// A parameter's type, with its layout in a constant buffer.
struct ParameterType {
    std::string name; ///< As HLSL spells one element: "float4x3", "Texture2D", "Light".
    TypeClass type_class = TypeClass::scalar;
    ScalarKind scalar = ScalarKind::floating;
    int rows = 1;
    int columns = 1;          ///< A vector has one row.
    bool row_major = false;   ///< Whether each 16-byte register holds a row of the matrix, or a column.
    int elements = 0;         ///< 0 unless it is an array. Several dimensions count as one.
    std::uint32_t stride = 0; ///< Bytes from one element to the next.
    ResourceShape shape = ResourceShape::none; ///< `none` for Direct3D 9's untyped `texture` and `sampler`.
    std::vector<Member> members;
};

struct Member {
    std::string name;
    std::string semantic;
    ParameterType type;
    std::uint32_t offset = 0; ///< From the start of the structure.
};

struct Annotation {
    std::string name;
    std::string type;            ///< As HLSL spells it.
    std::vector<double> numbers; ///< Row by row.
    std::string text;            ///< For a string.
};

struct ConstantBuffer {
    std::string name; ///< "$Globals" holds the uniforms that are in no `cbuffer`.
    Bytes defaults;   ///< The whole buffer, with the initialisers' values and zero elsewhere.
};

/// A global that the program can see: a uniform, resource, sampler, string, shader or state block. An object
/// within a structure is a parameter of its own, with a name such as "material.texture".
struct Parameter {
    std::string name;
    std::string semantic; ///< As written.
    ParameterType type;
    std::vector<Annotation> annotations;
    bool shared = false;
    std::optional<int> buffer; ///< Of EffectData::buffers, for numbers and structures.
    std::uint32_t offset = 0;
    std::string text;               ///< A string's value.
    std::vector<StateBlock> blocks; ///< One for each element of a sampler or state object.
};

struct Shader {
    ShaderCode code;
    std::vector<SlotSource> sources; ///< One for each of `code.slots`.
};

struct Pass {
    std::string name;
    std::vector<Annotation> annotations;
    std::vector<StateAssignment> states; ///< In the order in which they take effect.
    bool has_computed_blocks = false;    ///< A state object that it sets has a state computed from uniforms.
};

struct Technique {
    std::string name;
    std::vector<Annotation> annotations;
    std::vector<Pass> passes;
    std::string refusal; ///< Empty if it is usable; else the place and name of what is not supported.
};

/// What compile_effect gives, and an Effect takes.
struct EffectData {
    std::string name; ///< The file's, for messages.
    std::vector<ConstantBuffer> buffers;
    std::vector<Parameter> parameters;
    std::vector<Shader> shaders;
    std::vector<Technique> techniques;
    /// The preprocessed text. With `row_major` it compiles to this effect again, with no other file.
    std::string source;
    bool row_major = false;
};

} // namespace southpaw::hlsl
