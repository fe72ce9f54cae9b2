#include "hlsl/syntax/layout.hpp"

#include "hlsl/limits.hpp"

#include <algorithm>

namespace southpaw::hlsl {

std::uint32_t Layout::extent(const Type& type) const {
    if (packing == Packing::flat) {
        return type.size;
    }
    switch (type.form) {
    case Form::array: {
        const std::uint32_t last = extent(*type.element);
        return (packing == Packing::constants ? round_to_register(last) : last) * (type.length - 1) + last;
    }
    case Form::structure: return type.structure->extents[static_cast<int>(packing)];
    default: return type.is_numeric() ? offset(type, type.rows - 1, type.columns - 1) + 1 : 0;
    }
}

std::uint32_t Layout::stride(const Type& array) const {
    const std::uint32_t words = extent(*array.element);
    return packing == Packing::constants ? round_to_register(words) : words;
}

std::uint32_t Layout::align(const Type& type, std::uint32_t end) const {
    if (packing != Packing::constants || extent(type) == 0) {
        return end;
    }
    const bool straddles = end % register_words + extent(type) > register_words;
    return type.is_aggregate() || straddles ? round_to_register(end) : end;
}

std::uint32_t Layout::offset(const Type& type, int row, int column) const {
    const bool by_rows = row_major || packing == Packing::flat || type.form != Form::matrix;
    const std::uint32_t pitch = packing == Packing::constants ? register_words
                                : by_rows                     ? type.columns
                                                              : type.rows;
    return by_rows ? row * pitch + column : column * pitch + row;
}

void add_field(Type& structure, const Variable& variable) {
    Structure& members = *structure.structure;
    const Type& type = *variable.type;
    Field field{&variable, structure.size};
    for (const Packing packing : {Packing::flat, Packing::constants, Packing::tight}) {
        const Layout layout{packing, variable.row_major};
        std::uint32_t& end = members.extents[static_cast<int>(packing)];
        end = layout.align(type, end);
        field.offsets[static_cast<int>(packing)] = end;
        end += layout.extent(type);
    }
    members.field_indices.emplace(variable.name, static_cast<int>(members.fields.size()));
    members.fields.push_back(field);
    structure.size += type.size;
    structure.parts += type.parts;
    structure.depth = std::max(structure.depth, type.depth + 1);
    structure.has_objects = structure.has_objects || type.has_objects;
}

const Register* find_register(const Variable& variable, char letter, std::string_view profile) {
    const Register* best = nullptr;
    for (const Register& candidate : variable.registers) {
        if (candidate.letter == letter && !candidate.is_pack_offset &&
            profile.starts_with(candidate.profile) &&
            (best == nullptr || candidate.profile.size() > best->profile.size())) {
            best = &candidate;
        }
    }
    return best;
}

void lay_out_buffer(BufferSyntax& buffer, std::string_view profile, Diagnostics& diagnostics) {
    std::vector<bool> taken(limits::constant_buffer_bytes / 4);
    const auto place = [&](Variable& member, std::uint32_t offset) {
        const std::uint32_t end = offset + Layout{Packing::constants, member.row_major}.extent(*member.type);
        if (end > taken.size()) {
            diagnostics.fatal(member.location, "'{}' does not fit in '{}'; the limit is {} bytes",
                              member.name, buffer.header->name, limits::constant_buffer_bytes);
        }
        member.offset = offset;
        buffer.words = std::max(buffer.words, end);
        return end;
    };
    const auto is_free = [&](const Variable& member, std::uint32_t offset) {
        bool free = true;
        Layout{Packing::constants, member.row_major}.for_each_scalar(
            *member.type, offset, [&](const Type& leaf, std::uint32_t word) {
                if (leaf.is_numeric() && word < taken.size()) {
                    free = free && !taken[word];
                    taken[word] = true;
                }
            });
        return free;
    };

    std::vector<Variable*> unplaced;
    for (Variable* const member : buffer.members) {
        const auto packed = std::ranges::find_if(member->registers, &Register::is_pack_offset);
        const Register* const wish = packed != member->registers.end() ? &*packed
                                     : profile.empty() || member->buffer != 0
                                         ? nullptr
                                         : find_register(*member, 'c', profile);
        if (wish == nullptr) {
            unplaced.push_back(member);
            continue;
        }
        const std::uint32_t offset = wish->number * register_words + wish->component;
        const bool free = is_free(*member, offset);
        if (!free && !wish->is_pack_offset) {
            unplaced.push_back(member);
            continue;
        }
        place(*member, offset);
        if (Layout{Packing::constants, member->row_major}.align(*member->type, offset) != offset) {
            diagnostics.error(wish->location, "'{}' must start a register, or fit in the rest of one",
                              member->name);
        } else if (!free) {
            diagnostics.error(wish->location, "'{}' overlaps another member of '{}'", member->name,
                              buffer.header->name);
        }
    }
    std::uint32_t end = round_to_register(buffer.words);
    for (Variable* const member : unplaced) {
        end = place(*member, Layout{Packing::constants, member->row_major}.align(*member->type, end));
    }
}

} // namespace southpaw::hlsl
