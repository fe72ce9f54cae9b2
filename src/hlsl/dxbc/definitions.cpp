#include "hlsl/dxbc/draft.hpp"
#include "hlsl/syntax/layout.hpp"

#include <algorithm>

namespace southpaw::hlsl::dxbc {

namespace {

/// D3D_SHADER_INPUT_TYPE.
std::uint32_t input_type(const Binding& binding) {
    const File file = binding.where.file;
    if (file == File::constants || file == File::sampler) {
        return file == File::constants ? 0 : 3;
    }
    if (binding.is_typed()) {
        return file == File::writable ? 4 : 2;
    }
    const std::string_view name = binding.type->object->name;
    return name.starts_with("Append")    ? 9
           : name.starts_with("Consume") ? 10
           : binding.has_counter
               ? 11
               : (binding.dimension == Dimension::raw_buffer ? 7 : 5) + (file == File::writable ? 1 : 0);
}

/// D3D_SRV_DIMENSION, for each Dimension.
constexpr std::array<std::uint32_t, 13> view_dimensions{0, 1, 2, 4, 6, 8, 9, 3, 5, 7, 10, 1, 1};

/// D3D_SHADER_VARIABLE_TYPE, for each Base.
constexpr std::array<std::uint32_t, 7> variable_types{1, 2, 19, 3, 3, 3, 0};

constexpr std::uint32_t user_packed = 1;

/// The scalars of a type that are numbers.
std::uint32_t number_count(const Type& type) {
    if (type.form != Form::structure) {
        return type.form == Form::array ? type.length * number_count(*type.element)
               : type.is_numeric()      ? type.size
                                        : 0;
    }
    std::uint32_t count = 0;
    for (const Field& field : type.structure->fields) {
        count += number_count(*field.variable->type);
    }
    return count;
}

/// Writes the RDEF chunk, from which D3DReflect tells the slots and the layout of each buffer.
class DefinitionWriter {
public:
    explicit DefinitionWriter(const Draft& draft) : draft_(draft), is_model_5_(draft.model == Model::v5_0) {}

    Words run() {
        const std::vector<const Binding*> bindings = distinct_bindings(draft_);
        std::vector<const Binding*> buffers;
        for (const bool constants : {true, false}) {
            std::ranges::copy_if(bindings, std::back_inserter(buffers), [&](const Binding* binding) {
                return constants ? binding->where.file == File::constants : binding->stride != 0;
            });
        }
        chunk_.reserve(header_words);
        if (is_model_5_) { // The sizes of the records.
            chunk_.add(Words{tag("RD11"), 60, buffer_bytes, binding_bytes, 40, 36, 12, 0});
        }
        const std::uint32_t first_binding = chunk_.reserve(bindings.size() * binding_bytes / 4);
        for (std::uint32_t i = 0; i < bindings.size(); ++i) {
            chunk_.fill(first_binding + i * binding_bytes, binding_record(*bindings[i]));
        }
        const std::uint32_t first_buffer =
            buffers.empty() ? 0 : chunk_.reserve(buffers.size() * buffer_bytes / 4);
        for (std::uint32_t i = 0; i < buffers.size(); ++i) {
            chunk_.fill(first_buffer + i * buffer_bytes, buffers[i]->stride == 0
                                                             ? constants_record(*buffers[i])
                                                             : structured_record(*buffers[i]));
        }
        constexpr std::array<std::uint32_t, shader_stage_count> stages{0xFFFE, 0x4753, 0xFFFF, 0x4353};
        constexpr std::uint32_t no_preshader = 0x100;
        const auto model = static_cast<std::uint32_t>(draft_.model);
        chunk_.fill(0, Words{static_cast<std::uint32_t>(buffers.size()), first_buffer,
                             static_cast<std::uint32_t>(bindings.size()), first_binding,
                             stages[static_cast<int>(draft_.stage())] << 16 | model >> 4 << 8 | (model & 0xF),
                             no_preshader, chunk_.name("Southpaw")});
        return chunk_.finish();
    }

private:
    static constexpr std::uint32_t header_words = 7;
    static constexpr std::uint32_t binding_bytes = 32;
    static constexpr std::uint32_t buffer_bytes = 24;

    Words binding_record(const Binding& binding) {
        constexpr std::uint32_t comparison_sampler = 2;
        const ShaderSlot& slot = binding.resource->slot;
        const Type* const texel = binding.is_typed() ? binding.type->element : nullptr;
        std::uint32_t flags = binding.is_typed() ? (texel != nullptr ? texel->size - 1 : 3) << 2 : 0;
        flags |= binding.where.file == File::sampler && slot.compares ? comparison_sampler : 0;
        flags |= binding.variable->registers.empty() ? 0 : user_packed;
        const std::uint32_t samples = binding.is_multisampled() ? binding.samples
                                      : binding.is_typed()      ? ~0U
                                                                : binding.stride;
        return {chunk_.name(slot.name),
                input_type(binding),
                static_cast<std::uint32_t>(binding.returns),
                view_dimensions[static_cast<int>(binding.dimension)],
                samples,
                binding.where.number,
                1,
                flags};
    }

    std::uint32_t variable_bytes() const { return is_model_5_ ? 40 : 24; }

    Words constants_record(const Binding& binding) {
        const BufferSyntax& buffer = draft_.unit.buffers[binding.resource->object];
        const auto count = static_cast<std::uint32_t>(buffer.members.size());
        const std::uint32_t first = chunk_.reserve(count * variable_bytes() / 4);
        std::vector<std::uint32_t> read_words;
        for (const auto& [where, mask] : draft_.body.reads) {
            for (std::uint32_t i = 0;
                 i < 4 && where.file == File::constants && where.group == binding.where.number; ++i) {
                if ((mask >> i & 1) != 0) {
                    read_words.push_back(where.number * 4 + i);
                }
            }
        }
        std::ranges::sort(read_words);
        for (std::uint32_t i = 0; i < count; ++i) {
            const Variable& member = *buffer.members[i];
            const Layout layout{Packing::constants, member.row_major};
            const auto read = std::ranges::lower_bound(read_words, member.offset);
            const bool is_used =
                read != read_words.end() && *read < member.offset + layout.extent(*member.type);
            const bool is_placed = std::ranges::any_of(member.registers, [](const hlsl::Register& wish) {
                return wish.letter == 'c' && !wish.is_pack_offset;
            });
            const std::uint32_t name = chunk_.name(member.name);
            const std::uint32_t type = type_record(*member.type, layout);
            chunk_.fill(first + i * variable_bytes(),
                        variable_record({name, member.offset * 4, layout.extent(*member.type) * 4,
                                         (is_used ? used : 0) | (is_placed ? user_packed : 0), type,
                                         defaults(member)}));
        }
        return {chunk_.name(binding.resource->slot.name), count, first,
                round_to_register(buffer.words) * 4,      0,     0};
    }

    Words structured_record(const Binding& binding) {
        constexpr std::uint32_t resource_bind_info = 3;
        const std::uint32_t first = chunk_.reserve(variable_bytes() / 4);
        chunk_.fill(first, variable_record({chunk_.name("$Element"), 0, binding.stride, used,
                                            type_record(*binding.type->element, {Packing::tight}), 0}));
        return {chunk_.name(binding.resource->slot.name), 1, first, binding.stride, 0, resource_bind_info};
    }

    Words variable_record(Words record) const {
        if (is_model_5_) { // It holds no textures and no samplers.
            record.insert(record.end(), {~0U, 0, ~0U, 0});
        }
        return record;
    }

    std::uint32_t defaults(const Variable& variable) {
        if (variable.initialiser == nullptr || variable.value.empty()) {
            return 0;
        }
        const Layout layout{Packing::constants, variable.row_major};
        Words words(layout.extent(*variable.type));
        std::size_t next = 0;
        layout.for_each_scalar(*variable.type, 0, [&](const Type& leaf, std::uint32_t word) {
            const std::uint32_t bits = variable.value[next++];
            if (leaf.is_numeric()) {
                words[word] = leaf.base == Base::boolean && bits != 0 ? ~0U : bits;
            }
        });
        return chunk_.add(words);
    }

    std::uint32_t type_record(const Type& whole, Layout layout) {
        const Type& type = whole.innermost();
        layout.row_major = layout.row_major && type.form == Form::matrix;
        std::uint32_t& offset = types_[{&whole, layout.packing, layout.row_major}];
        if (offset != 0) {
            return offset;
        }
        if (type.base == Base::double_precision && draft_.host == Host::any_program) {
            draft_.refuse("buffers that hold a 'double'");
        }
        const std::uint32_t name = is_model_5_ ? chunk_.name(type.name()) : 0;
        Words members;
        if (type.form == Form::structure) {
            for (const Field& field : type.structure->fields) {
                if (const Variable& member = *field.variable; number_count(*member.type) != 0) {
                    members.insert(members.end(),
                                   {chunk_.name(member.name), type_record(*member.type, layout.of(field)),
                                    layout.offset(field) * 4});
                }
            }
        }
        const std::uint32_t type_class = type.form == Form::structure ? 5
                                         : type.form == Form::matrix  ? (layout.row_major ? 2 : 3)
                                         : type.form == Form::vector  ? 1
                                                                      : 0;
        const std::uint32_t columns = type.form == Form::structure ? number_count(type) : type.columns;
        const std::uint32_t elements = whole.form == Form::array ? whole.size / type.size : 0;
        Words record{type_class | variable_types[static_cast<int>(type.base)] << 16,
                     type.rows | columns << 16,
                     elements | static_cast<std::uint32_t>(members.size() / 3) << 16,
                     members.empty() ? 0 : chunk_.add(members)};
        if (is_model_5_) { // It is no class, and has no interfaces.
            record.insert(record.end(), {0, 0, 0, 0, name});
        }
        return offset = chunk_.add(record);
    }

    static constexpr std::uint32_t used = 2;

    const Draft& draft_;
    bool is_model_5_;
    ChunkWriter chunk_;
    std::map<std::tuple<const Type*, Packing, bool>, std::uint32_t> types_;
};

} // namespace

Chunk resource_definitions(const Draft& draft) {
    return {tag("RDEF"), DefinitionWriter(draft).run()};
}

} // namespace southpaw::hlsl::dxbc
