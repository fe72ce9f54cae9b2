#include "hlsl/lower/lowering.hpp"

#include <algorithm>

namespace southpaw::hlsl {

namespace {

constexpr std::size_t most_resources = 4096;

ir::Kind texel_kind(const ir::Resource& resource) {
    return resource.slot.number_kind == NumberKind::floating ? ir::Kind::real : ir::Kind::integer;
}

} // namespace

std::uint16_t Lowering::add_resource(ir::Resource resource) {
    const std::tuple key{resource.object, resource.slot.slot_class, resource.slot.shape,
                         resource.slot.number_kind};
    const auto [entry, is_new] =
        resource_indices_.try_emplace(key, static_cast<std::uint16_t>(program.resources.size()));
    if (is_new) {
        if (program.resources.size() == most_resources) {
            context_.diagnostics.fatal(location_, "this shader names too many resources; the limit is {}",
                                       most_resources);
        }
        program.resources.push_back(std::move(resource));
    }
    return entry->second;
}

std::uint16_t Lowering::object(Value handle, ir::Resource made, Location location) {
    made.object = math.known(handle).value_or(null_handle);
    if (const Variable* const uniform = context_.unit.objects[made.object].variable) {
        made.coherent = uniform->modifiers.has(Modifier::coherent);
        return add_resource(std::move(made));
    }
    // The error waits, because the code that uses the resource may yet prove dead.
    const char* const cause =
        math.known(handle) ? "this resource or sampler is not a uniform"
                           : "the choice of a resource or sampler must be known when the shader is compiled";
    made.fault = math[handle].op == Op::invalid ? handle : invalid(ir::Kind::integer, location, cause);
    made.object = static_cast<std::uint32_t>(context_.unit.objects.size()) + made.fault;
    return add_resource(std::move(made));
}

std::uint16_t Lowering::resource(Value handle, const Type& used_as, Location location) {
    const ObjectKind& kind = *used_as.object;
    const Type* const element = used_as.element;
    ir::Resource made{
        .slot = {.slot_class = kind.writable ? SlotClass::write : SlotClass::read, .shape = kind.shape}};
    if (element != nullptr && kind.shape == ResourceShape::structured_buffer) {
        made.slot.size = element->size * 4;
        made.width = kind.writable ? 1 : element->size % 4 == 0 ? 4 : element->size % 2 == 0 ? 2 : 1;
    } else if (element != nullptr) {
        made.slot.number_kind = number_kind(element->base);
    }
    return object(handle, std::move(made), location);
}

std::uint16_t Lowering::counter(std::uint16_t buffer) {
    const ir::Resource& counted = program.resources[buffer];
    return add_resource({.slot = {.slot_class = SlotClass::write,
                                  .shape = ResourceShape::counter,
                                  .number_kind = NumberKind::unsigned_integer,
                                  .size = 4},
                         .object = counted.object,
                         .fault = counted.fault});
}

Value Lowering::require_stage(ShaderStage stage, std::string_view what, Location location) {
    if (program.profile.stage == stage) {
        return no_value;
    }
    return invalid(ir::Kind::real, location,
                   fmt::format("only a {} shader can use '{}'", stage_name(stage), what));
}

Value Lowering::coordinates(Values position, const ObjectKind& kind, Value filler) {
    if (!kind.is_texture() || kind.dimensions > 1) {
        return math.compose(position);
    }
    return math.compose(
        std::span<const Value>(std::array{position[0], filler, position.back()}).first(position.size() + 1));
}

Place Lowering::element(std::uint16_t resource, const Type& object, Values position, Value level) {
    const ObjectKind& kind = *object.object;
    if (kind.shape == ResourceShape::structured_buffer) {
        return {.space = Place::Space::buffer,
                .type = object.element,
                .layout = {Packing::tight},
                .root = resource,
                .values = position};
    }
    const Value zero = math.integer(0);
    const bool has_levels = kind.has_mips() || kind.is_multisampled();
    return {.space = Place::Space::texel,
            .type = object.element,
            .root = resource,
            .values = one(coordinates(position, kind, zero)),
            .level = level == no_value && has_levels ? zero : level,
            .texel = object.element};
}

Value Lowering::read_uniform(const Place& place, std::uint32_t offset) {
    if (mode_ == Mode::expression) {
        return math.pure({.op = Op::uniform,
                          .kind = ir::Kind::integer,
                          .resource = static_cast<std::uint16_t>(place.root),
                          .immediate = offset});
    }
    ir::Instruction load{.op = Op::load_constants,
                         .kind = ir::Kind::real,
                         .width = 4,
                         .resource = add_resource({.object = place.root}),
                         .immediate = offset / register_words,
                         .operands = {dynamic_offset(place, register_words)}};
    if (load.operands[0] != no_value) {
        const Variable& whole = *place.variable;
        const std::uint32_t end =
            whole.offset + Layout{Packing::constants, whole.row_major}.extent(*whole.type);
        load.sampler = static_cast<std::uint16_t>(round_to_register(end) / register_words);
    }
    return math.extract(math.pure(load), static_cast<int>(offset % register_words));
}

Value Lowering::buffer_offset(const Place& place, std::uint32_t offset) {
    const Value words = place.steps.empty()
                            ? math.integer(offset)
                            : math.scalar(Op::integer_add, dynamic_offset(place, 1), math.integer(offset));
    return math.scalar(Op::shift_left, words, math.integer(2));
}

Value Lowering::read_buffer(const Place& place, std::uint32_t offset) {
    const ir::Resource& buffer = program.resources[place.root];
    const bool is_writable = buffer.slot.slot_class == SlotClass::write;
    const auto width = static_cast<std::uint8_t>(place.steps.empty() ? buffer.width : 1);
    const ir::Instruction load{.op = Op::load_buffer,
                               .kind = ir::Kind::integer,
                               .width = width,
                               .resource = static_cast<std::uint16_t>(place.root),
                               .operands = {place.values[0], buffer_offset(place, offset / width * width)}};
    return math.extract(is_writable ? math.emit(load) : math.pure(load), static_cast<int>(offset % width));
}

Place Lowering::with_texel_loaded(Place place) {
    const ir::Resource& source = program.resources[place.root];
    const bool is_writable = source.slot.slot_class == SlotClass::write;
    const ir::Instruction load{.op = Op::load_texel,
                               .kind = texel_kind(source),
                               .width = 4,
                               .resource = static_cast<std::uint16_t>(place.root),
                               .operands = {place.values[0], place.level}};
    const Type& type = *place.texel;
    place.space = Place::Space::values;
    if (is_writable && type.size > 1) {
        place.values = invalid_values(
            type, location_,
            "a writable texture or typed buffer can be read only if its texels have one component");
        return place;
    }
    place.values = components(is_writable ? math.emit(load) : math.pure(load), type);
    return place;
}

Values Lowering::components(Value vector, const Type& type) {
    const std::span<Value> values = allocate(type.size);
    for (int i = 0; i < type.size; ++i) {
        values[i] = math.from_word(math.extract(vector, i), type.leaf(i).base);
    }
    return values;
}

void Lowering::write_texel(const Place& place, Values values) {
    if (place.type->size != place.texel->size || !place.steps.empty()) {
        report_now(invalid(ir::Kind::integer, location_, "a texel must be written whole"));
        return;
    }
    const ir::Kind kind = texel_kind(program.resources[place.root]);
    std::array<Value, 4> texel{};
    texel.fill(math.to_word(values[0], kind));
    for (std::size_t i = 0; i < values.size(); ++i) {
        texel[place.picks.empty() ? i : place.picks[i]] = math.to_word(values[i], kind);
    }
    math.emit({.op = Op::store_texel,
               .resource = static_cast<std::uint16_t>(place.root),
               .operands = {place.values[0], math.compose(texel)}});
}

} // namespace southpaw::hlsl
