#include "hlsl/dxbc/draft.hpp"

#include <algorithm>

namespace southpaw::hlsl::dxbc {

namespace {

Dimension dimension_of(ResourceShape shape, bool is_one_dimensional) {
    switch (shape) {
    case ResourceShape::none: return Dimension::none;
    case ResourceShape::texture_2d: return is_one_dimensional ? Dimension::texture_1d : Dimension::texture_2d;
    case ResourceShape::texture_2d_array:
        return is_one_dimensional ? Dimension::texture_1d_array : Dimension::texture_2d_array;
    case ResourceShape::texture_2d_multisample: return Dimension::texture_2d_multisample;
    case ResourceShape::texture_2d_multisample_array: return Dimension::texture_2d_multisample_array;
    case ResourceShape::texture_3d: return Dimension::texture_3d;
    case ResourceShape::texture_cube: return Dimension::texture_cube;
    case ResourceShape::texture_cube_array: return Dimension::texture_cube_array;
    case ResourceShape::typed_buffer: return Dimension::buffer;
    case ResourceShape::byte_buffer: return Dimension::raw_buffer;
    default: return Dimension::structured_buffer;
    }
}

ReturnType return_type_of(NumberKind kind, const TypeSyntax* element) {
    if (kind != NumberKind::floating) {
        return kind == NumberKind::signed_integer ? ReturnType::signed_integer : ReturnType::unsigned_integer;
    }
    const Modifiers modifiers = element != nullptr ? element->modifiers : Modifiers();
    return modifiers.has(Modifier::unorm)   ? ReturnType::unorm
           : modifiers.has(Modifier::snorm) ? ReturnType::snorm
                                            : ReturnType::floating;
}

Binding binding_of(const Draft& draft, const ir::Resource& resource) {
    constexpr std::array files{File::constants, File::sampler, File::resource, File::writable};
    const ShaderSlot& slot = resource.slot;
    Binding made{.resource = &resource,
                 .where = Register::of(files[static_cast<int>(slot.slot_class)], slot.slot)};
    if (slot.slot_class == SlotClass::constants) {
        const BufferSyntax& buffer = draft.unit.buffers[resource.object];
        if (buffer.is_texture_buffer && draft.host == Host::any_program) {
            draft.refuse("buffers declared with 'tbuffer'");
        }
        made.variable = buffer.header;
        return made;
    }
    const Object& object = draft.unit.objects[resource.object];
    made.variable = object.variable;
    made.type = object.type;
    made.dimension =
        dimension_of(slot.shape, draft.host == Host::any_program && object.type->object->dimensions == 1);
    if (made.is_typed()) {
        // Southpaw reads any format through any declaration, as Vulkan does. Direct3D wants a written one to
        // match.
        const bool is_exact = draft.host == Host::any_program || slot.slot_class == SlotClass::write;
        const TypeSyntax none;
        const TypeSyntax& written = is_exact ? *object.variable->written_type : none;
        made.returns = return_type_of(slot.number_kind, written.element);
        made.samples = written.samples;
    } else if (made.dimension != Dimension::none) {
        made.returns = ReturnType::mixed;
    }
    if (made.dimension == Dimension::structured_buffer) {
        constexpr std::uint32_t longest_structure = 2048;
        made.stride = object.type->element->size * 4;
        if (made.stride > longest_structure) {
            draft.refuse(
                fmt::format("structured buffers with elements of more than {} bytes", longest_structure));
        }
        made.has_counter = std::ranges::any_of(draft.program.resources, [&](const ir::Resource& other) {
            return other.object == resource.object && other.slot.shape == ResourceShape::counter;
        });
    }
    return made;
}

} // namespace

std::vector<Binding> find_bindings(const Draft& draft) {
    std::vector<Binding> bindings;
    bindings.reserve(draft.program.resources.size());
    for (const ir::Resource& resource : draft.program.resources) {
        bindings.push_back(binding_of(draft, resource));
    }
    return bindings;
}

std::vector<const Binding*> distinct_bindings(const Draft& draft) {
    std::vector<const Binding*> list;
    list.reserve(draft.bindings.size());
    for (const Binding& binding : draft.bindings) {
        list.push_back(&binding);
    }
    std::ranges::sort(list, {}, [](const Binding* binding) {
        return std::tuple(binding->where.file == File::constants, binding->where,
                          binding->resource->slot.shape);
    });
    list.erase(std::ranges::unique(list, {}, &Binding::where).begin(), list.end());
    return list;
}

} // namespace southpaw::hlsl::dxbc
