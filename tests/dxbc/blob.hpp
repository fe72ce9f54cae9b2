#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

// Direct3D 11's rules for DXBC, many of which Wine does not enforce. The checker shares no code or tables
// with the compiler.
namespace southpaw::test::dxbc {

using Word = std::uint32_t;
using Words = std::vector<Word>;
using Span = std::span<const Word>;

/// The first rule that the container breaks; empty if there is none.
std::string faults(Span container);
/// The same for one stage that feeds another.
std::string linkage_faults(Span writer, Span reader);

using Vector = std::array<Word, 4>;
/// By semantic and index, such as "TEXCOORD1". Each starts at x.
using Varyings = std::map<std::string, Words>;

/// Runs a vertex or pixel shader that reads only its constants and one buffer of 16-byte structures. Throws
/// if it reads a temporary that it has not written, or past the end of an array.
Varyings run(Span container, Span constants = {}, const Varyings& inputs = {}, Span buffer = {});

// The rest is what those have in common.

/// Throws std::runtime_error.
void need(bool holds, std::string_view rule);

enum Program : std::uint8_t { pixel, vertex, geometry, compute = 5 };

struct Operand {
    Word token = 0;
    Word modifiers = 0;
    std::string type; ///< As a listing has it: "r", "cb", "l", "vPrim".
    Words indices;
    std::vector<Operand> relative; ///< For the last index.
    Words literal;

    Word components() const { return (token & 3) == 2 ? 4 : token & 3; }
    bool has_mask() const { return components() == 4 && (token & 0xC) == 0; }
    bool is_scalar() const { return components() == 1 || (components() == 4 && (token & 0xC) == 8); }
    Word mask() const { return components() == 4 ? token >> 4 & 0xF : 1; }
    /// The component that a source gives to a lane.
    Word source(Word lane) const;
};

struct Statement {
    std::string name;
    /// A letter for each operand. `d` is a result and `n` one that may be null. `f`, `i` and `b` give floats,
    /// integers and bits to each lane. `2`, `3` and `4` are vectors, `a` an address in the resource, and `s`
    /// one component. `t` is a resource, `u` one that is written, `S` a sampler and `m` a stream. A
    /// declaration has `o` for its operand and `w` for each word.
    std::string form;
    Word model = 0;
    Word controls = 0;
    Words extensions;
    std::vector<Operand> operands;
    Words words;

    bool is_declaration() const { return name.starts_with("dcl_"); }
};

struct Parameter {
    std::string name; ///< In capitals.
    Word index = 0;
    Word system = 0;
    Word type = 0;
    Word number = 0;
    Word mask = 0;
    Word access = 0; ///< What an input reads, or an output never writes.

    std::string semantic() const { return name + std::to_string(index); }
};

struct Blob {
    /// Throws if the container or any token is malformed.
    explicit Blob(Span container);

    std::map<std::string, Span> chunks;
    Word program = 0;
    Word model = 0; ///< 40, 41 or 50.
    std::vector<Parameter> inputs;
    std::vector<Parameter> outputs;
    std::vector<Statement> statements;
};

/// At an offset in bytes.
Span record_at(Span chunk, Word offset, std::size_t words);
std::string text_at(Span chunk, Word offset);

void check_signatures(const Blob& blob);
void check_definitions(const Blob& blob);
void check_code(const Blob& blob);
/// Only on Windows.
void check_disassembly(Span container);

} // namespace southpaw::test::dxbc
