#pragma once

#include "hlsl/syntax/tree.hpp"

// Where the scalars of a type lie, in words.
namespace southpaw::hlsl {

inline constexpr std::uint32_t register_words = 4;

constexpr std::uint32_t round_to_register(std::uint32_t words) {
    return (words + register_words - 1) / register_words * register_words;
}

struct Layout {
    Packing packing = Packing::flat;
    bool row_major = false;

    /// From a value's first word to the end of its last. Objects take room only when packed flat.
    std::uint32_t extent(const Type& type) const;
    std::uint32_t stride(const Type& array) const;
    /// The first offset from `end` on at which such a value may start.
    std::uint32_t align(const Type& type, std::uint32_t end) const;
    /// Of one scalar of a number, vector or matrix.
    std::uint32_t offset(const Type& type, int row, int column) const;
    std::uint32_t offset(const Field& field) const { return field.offsets[static_cast<int>(packing)]; }
    Layout of(const Field& field) const { return {packing, field.variable->row_major}; }

    /// Calls `visit(leaf, offset)` for each scalar, in the flat order.
    template <class Visit>
    void for_each_scalar(const Type& type, std::uint32_t start, Visit&& visit) const {
        if (type.form == Form::array) {
            const std::uint32_t step = stride(type);
            for (int i = 0; i < type.length; ++i) {
                for_each_scalar(*type.element, start + i * step, visit);
            }
        } else if (type.form == Form::structure) {
            for (const Field& field : type.structure->fields) {
                of(field).for_each_scalar(*field.variable->type, start + offset(field), visit);
            }
        } else {
            for (int i = 0; i < type.size; ++i) {
                visit(type, start + offset(type, i / type.columns, i % type.columns));
            }
        }
    }
};

/// Appends a field to a structure, in every packing.
void add_field(Type& structure, const Variable& variable);

/// Gives each member of the buffer its offset. Direct3D 9 effects reuse `register(c0)` for each stage, so
/// those count only for one shader, whose profile is given.
void lay_out_buffer(BufferSyntax& buffer, std::string_view profile, Diagnostics& diagnostics);

/// The register of a class that a variable asks for in a profile such as "ps_2_0".
const Register* find_register(const Variable& variable, char letter, std::string_view profile);

} // namespace southpaw::hlsl
