#include "hlsl/effect/reflection.hpp"

#include "hlsl/lower/entry.hpp"

#include <cstring>

namespace southpaw::hlsl {

namespace {

TypeClass class_of(const Type& type) {
    switch (type.form) {
    case Form::scalar: return TypeClass::scalar;
    case Form::vector: return TypeClass::vector;
    case Form::matrix: return TypeClass::matrix;
    case Form::structure: return TypeClass::structure;
    default: break;
    }
    switch (type.object->family) {
    case Family::string: return TypeClass::string;
    case Family::resource: return TypeClass::resource;
    case Family::sampler: return TypeClass::sampler;
    case Family::shader: return TypeClass::shader;
    default: return TypeClass::state;
    }
}

ParameterType describe(Context& context, const Type& whole, const Variable& variable) {
    const Type& type = whole.innermost();
    const Layout layout{Packing::constants, variable.row_major};
    ParameterType made{
        .name = type.name(), .type_class = class_of(type), .rows = type.rows, .columns = type.columns};
    context.spend(64 + made.name.size() + variable.name.size() + variable.semantic.size(), variable.location);
    if (whole.form == Form::array) {
        made.elements = whole.size / type.size;
        made.stride = round_to_register(layout.extent(type)) * 4;
    }
    if (type.is_numeric()) {
        made.scalar = is_real(type.base) ? ScalarKind::floating : static_cast<ScalarKind>(type.base);
        made.row_major = type.form == Form::matrix && variable.row_major;
    } else if (type.form == Form::object) {
        made.shape = type.object->shape;
    } else {
        for (const Field& field : type.structure->fields) {
            const Variable& member = *field.variable;
            made.members.push_back({std::string(member.name), std::string(member.semantic),
                                    describe(context, *member.type, member), layout.offset(field) * 4});
        }
    }
    return made;
}

std::string text_of(Context& context, const Variable& variable) {
    if (!variable.type->innermost().is(Family::string) || variable.value.empty()) {
        return {};
    }
    const Expr* const definition = context.unit.objects[variable.value[0]].definition;
    const std::string_view text = definition != nullptr ? definition->text : "";
    context.spend(text.size(), variable.location);
    return std::string(text);
}

void write_defaults(const Variable& variable, Bytes& buffer) {
    std::size_t next = 0;
    Layout{Packing::constants, variable.row_major}.for_each_scalar(
        *variable.type, variable.offset, [&](const Type& leaf, std::uint32_t word) {
            if (leaf.is_numeric()) {
                std::memcpy(&buffer[word * 4], &variable.value[next], 4);
            }
            ++next;
        });
}

} // namespace

std::vector<Annotation> reflect_annotations(Context& context, const std::vector<Variable*>& annotations) {
    std::vector<Annotation> list;
    list.reserve(annotations.size());
    for (const Variable* variable : annotations) {
        Annotation& made = list.emplace_back(
            Annotation{std::string(variable->name), variable->type->name(), {}, text_of(context, *variable)});
        for (std::size_t i = 0; i < variable->value.size() && !variable->type->has_objects; ++i) {
            const std::uint32_t bits = variable->value[i];
            const Base base = variable->type->leaf(static_cast<int>(i)).base;
            made.numbers.push_back(is_real(base) ? static_cast<double>(std::bit_cast<float>(bits))
                                   : base == Base::signed_integer
                                       ? static_cast<double>(static_cast<std::int32_t>(bits))
                                       : static_cast<double>(bits));
        }
    }
    return list;
}

std::vector<SlotSource> reflect_uniforms(Context& context, EffectData& effect) {
    const Unit& unit = context.unit;
    for (const BufferSyntax& buffer : unit.buffers) {
        effect.buffers.push_back(
            {std::string(buffer.header->name), Bytes(round_to_register(buffer.words) * 4)});
    }
    std::vector<SlotSource> sources(unit.objects.size(), {StateAssignment::null});
    effect.parameters.reserve(unit.uniforms.size());
    for (const Variable* variable : unit.uniforms) {
        const auto index = static_cast<int>(effect.parameters.size());
        Parameter& made = effect.parameters.emplace_back(
            Parameter{.name = std::string(variable->name),
                      .semantic = std::string(variable->semantic),
                      .type = describe(context, *variable->type, *variable),
                      .annotations = reflect_annotations(context, variable->annotations),
                      .shared = variable->modifiers.has(Modifier::shared),
                      .text = text_of(context, *variable)});
        if (variable->buffer >= 0) {
            made.buffer = variable->buffer;
            made.offset = variable->offset * 4;
            made.shared =
                made.shared || unit.buffers[variable->buffer].header->modifiers.has(Modifier::shared);
            if (!variable->value.empty()) {
                write_defaults(*variable, effect.buffers[variable->buffer].defaults);
            }
        }
        for (int scalar = 0; variable->type->has_objects && scalar < variable->type->size; ++scalar) {
            const Type& leaf = variable->type->leaf(scalar);
            const std::uint32_t handle = variable->value[scalar];
            if (leaf.is_numeric() || unit.objects[handle].variable != variable) {
                continue;
            }
            if (variable->type->innermost().form == Form::object) {
                sources[handle] = {index, scalar};
            } else {
                sources[handle] = {static_cast<int>(effect.parameters.size())};
                effect.parameters.push_back(
                    {.name = object_name(*variable, scalar), .type = describe(context, leaf, *variable)});
            }
        }
    }
    return sources;
}

} // namespace southpaw::hlsl
