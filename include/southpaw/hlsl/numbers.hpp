#pragma once

#include <southpaw/hlsl/effect_data.hpp>

#include <algorithm>

// Where a value's numbers lie in a constant buffer. `elements` is 0 for one value, and else an array's
// length.
namespace southpaw::hlsl {

/// Calls `visit(kind, offset)` for each number: element by element, member by member, row by row.
template <class Visit>
void for_each_number(const ParameterType& type, int elements, std::uint32_t offset, Visit&& visit) {
    constexpr std::uint32_t register_size = 16;
    constexpr std::uint32_t number_size = 4;
    const bool by_rows = type.type_class != TypeClass::matrix || type.row_major;
    for (int element = 0; element < std::max(elements, 1); ++element, offset += type.stride) {
        for (const Member& member : type.members) {
            for_each_number(member.type, member.type.elements, offset + member.offset, visit);
        }
        for (int row = 0; type.type_class <= TypeClass::matrix && row < type.rows; ++row) {
            for (int column = 0; column < type.columns; ++column) {
                visit(type.scalar, offset + (by_rows ? row : column) * register_size +
                                       (by_rows ? column : row) * number_size);
            }
        }
    }
}

/// In the same order.
std::vector<double> read_numbers(const Bytes& buffer, const ParameterType& type, int elements,
                                 std::uint32_t offset);

} // namespace southpaw::hlsl
