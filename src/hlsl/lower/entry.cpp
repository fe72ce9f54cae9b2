#include "hlsl/lower/entry.hpp"

#include "hlsl/lower/ports.hpp"
#include "hlsl/lower/stage.hpp"

#include <algorithm>

namespace southpaw::hlsl {

namespace {

using ir::SystemValue;

constexpr Base base_of(NumberKind kind) {
    return kind == NumberKind::floating         ? Base::floating
           : kind == NumberKind::signed_integer ? Base::signed_integer
                                                : Base::unsigned_integer;
}

/// Joins an entry point's parameters and result to the stage's registers.
class EntryLowering {
public:
    EntryLowering(Context& context, const Entry& entry)
        : lowering_(context, Lowering::Mode::shader, entry.profile), math_(lowering_.math),
          program_(lowering_.program), diagnostics_(context.diagnostics), entry_(entry),
          function_(*entry.function), stage_(entry.profile.stage) {}

    ir::Program lower() {
        program_.name = fmt::format("{}:{}", diagnostics_.short_name(function_.location), function_.name);
        read_stage_attributes(program_, function_, diagnostics_);
        lowering_.declare_globals();
        std::size_t next_argument = 0;
        for (const Variable* parameter : function_.parameters) {
            lowering_.declare(*parameter, parameter->is_uniform_parameter()
                                              ? lowering_.snapshot(*entry_.arguments[next_argument++])
                                              : Lowering::holding(receive(*parameter), *parameter->type));
        }
        if (stage_ == ShaderStage::geometry &&
            (program_.input_primitive == InputPrimitive::none || !lowering_.emit_vertex)) {
            diagnostics_.error(function_.location, "a geometry shader needs an array of vertices with a "
                                                   "primitive, such as 'triangle', and an 'inout' stream");
        }
        const Values result = lowering_.run(function_, entry_.location);
        std::vector<Port> ports = ports_of(*function_.result, *function_.result->type, diagnostics_);
        std::vector<Value> values(result.begin(), result.end());
        for (const Variable* parameter : function_.parameters) {
            if (parameter->is_output() && !parameter->type->is(Family::stream)) {
                std::ranges::copy(
                    ports_of(*parameter, *parameter->type, diagnostics_, static_cast<int>(values.size())),
                    std::back_inserter(ports));
                std::ranges::copy(lowering_.read(*parameter), std::back_inserter(values));
            }
        }
        if (stage_ == ShaderStage::vertex || stage_ == ShaderStage::pixel) {
            if (entry_.epilogue != nullptr) {
                run_epilogue(*entry_.epilogue, ports, values);
            }
            declare_outputs(ports);
            send(values);
        } else if (!ports.empty()) {
            diagnostics_.error(function_.location, "a {} shader has no result and no 'out' parameters",
                               stage_name(stage_));
        }
        lowering_.finish();
        check_group_shared(program_, diagnostics_, function_.location);
        assign_locations(program_.inputs, diagnostics_, function_.location);
        assign_locations(program_.outputs, diagnostics_, function_.location);
        return std::move(program_);
    }

private:
    ir::Varying output_of(const Port& source) {
        return varying_of(source, entry_.profile, true, diagnostics_);
    }

    void run_epilogue(const Function& epilogue, std::vector<Port>& ports, std::vector<Value>& values) {
        for (const Variable* parameter : epilogue.parameters) {
            const Type& type = *parameter->type;
            const Values given = parameter->is_uniform_parameter()
                                     ? lowering_.one(math_.integer(entry_.profile.major))
                                 : parameter->is_output() ? written_so_far(*parameter, ports, values)
                                                          : receive(*parameter);
            lowering_.declare(*parameter, Lowering::holding(given, type));
        }
        lowering_.run(epilogue, entry_.location);
        for (const Variable* parameter : epilogue.parameters) {
            if (!parameter->is_output()) {
                continue;
            }
            for (Port made :
                 ports_of(*parameter, *parameter->type, diagnostics_, static_cast<int>(values.size()))) {
                if (!parameter->is_input()) {
                    ports.push_back(made);
                } else if (Port* const old = find_output(ports, made)) {
                    made.semantic = old->semantic;
                    *old = made;
                }
            }
            std::ranges::copy(lowering_.read(*parameter), std::back_inserter(values));
        }
    }

    /// Null if the shader has no such output.
    Port* find_output(std::vector<Port>& ports, const Port& wanted) {
        const std::vector sought{output_of(wanted)};
        auto found = std::ranges::find_if(
            ports, [&](const Port& other) { return find_varying(sought, output_of(other)) == 0; });
        if (found == ports.end() && sought[0].system == SystemValue::position) {
            found = std::ranges::find_if(ports, may_stand_in_for_position);
        }
        return found != ports.end() ? &*found : nullptr;
    }

    Values written_so_far(const Variable& parameter, std::vector<Port>& ports, Values values) {
        const std::span<Value> given = lowering_.allocate(parameter.type->size);
        for (const Port& wanted : ports_of(parameter, *parameter.type, diagnostics_)) {
            const Port* const source = find_output(ports, wanted);
            for (int i = 0; i < wanted.count; ++i) {
                given[wanted.first + i * wanted.step] = output_component(
                    source != nullptr ? *source : Port{wanted.semantic, nullptr, {}, wanted.base, 0, 1, 0},
                    values, i, wanted.base);
            }
        }
        return given;
    }

    /// Components that the port lacks are those of (0, 0, 0, 1).
    Value output_component(const Port& source, Values values, int i, Base base) {
        return i < source.count ? math_.convert(values[source.first + i * source.step], source.base, base)
                                : math_.convert(math_.boolean(i == 3), Base::boolean, base);
    }

    static bool may_stand_in_for_position(const Port& source) {
        return source.semantic.name == "POSITION" && source.semantic.index == 0;
    }

    Values receive(const Variable& parameter) {
        const Type& type = *parameter.type;
        if (type.is(Family::stream)) {
            open_stream(parameter);
        }
        if (!parameter.is_input() || type.is(Family::stream)) {
            return lowering_.zeros(type);
        }
        const int vertices = input_vertices(parameter);
        const Type& vertex_type = vertices == 0 ? type : *type.element;
        const std::span<Value> values = lowering_.allocate(type.size);
        std::ranges::copy(lowering_.zeros(type), values.begin());
        for (const Port& source : ports_of(parameter, vertex_type, diagnostics_)) {
            const std::uint16_t input = declare_input(source, vertices > 0);
            for (int vertex = 0; vertex < std::max(vertices, 1); ++vertex) {
                const Value loaded = math_.pure({.op = Op::load_input,
                                                 .kind = program_.inputs[input].kind(),
                                                 .width = 4,
                                                 .resource = input,
                                                 .immediate = static_cast<std::uint32_t>(vertex)});
                for (int i = 0; i < source.count; ++i) {
                    values[vertex * vertex_type.size + source.first + i * source.step] =
                        input_component(source, program_.inputs[input], loaded, i);
                }
            }
        }
        return values;
    }

    /// 0 unless the parameter is a geometry shader's primitive.
    int input_vertices(const Variable& parameter) {
        for (int i = 0; i < 5 && stage_ == ShaderStage::geometry; ++i) {
            if (parameter.modifiers.has(static_cast<Modifier>(static_cast<int>(Modifier::point) + i))) {
                const auto primitive = static_cast<InputPrimitive>(i + 1);
                if (program_.input_primitive != InputPrimitive::none &&
                    program_.input_primitive != primitive) {
                    diagnostics_.error(parameter.location,
                                       "a geometry shader takes only one kind of primitive");
                }
                program_.input_primitive = primitive;
            }
        }
        const int count = ir::vertex_count(program_.input_primitive);
        if (parameter.type->form != Form::array || stage_ != ShaderStage::geometry) {
            return 0;
        }
        if (parameter.type->length != count) {
            diagnostics_.error(parameter.location,
                               "'{}' must have as many elements as its primitive has vertices",
                               parameter.name);
        }
        return parameter.type->length;
    }

    std::uint16_t declare_input(const Port& source, bool is_per_vertex) {
        const ir::Varying made = varying_of(source, entry_.profile, false, diagnostics_);
        if (stage_ == ShaderStage::geometry && !is_per_vertex && !made.is_per_primitive()) {
            diagnostics_.error(source.variable->location,
                               "'{}' must be an array with an element for each vertex",
                               source.variable->name);
        }
        const auto same = find_varying(program_.inputs, made);
        if (same == program_.inputs.size()) {
            program_.inputs.push_back(made);
        }
        ir::Varying& input = program_.inputs[same];
        input.interpolation.flat |= made.interpolation.flat;
        input.components = std::max(input.components, made.components);
        return static_cast<std::uint16_t>(same);
    }

    Value input_component(const Port& source, const ir::Varying& input, Value loaded, int component) {
        const Value value = math_.extract(loaded, component);
        if (source.semantic.name == "VFACE" && input.system == SystemValue::front_facing) {
            const Value is_front = math_.convert(value, Base::unsigned_integer, Base::boolean);
            const Value back = math_.real(-1);
            return source.base == Base::boolean ? is_front
                                                : math_.convert(math_.select(is_front, math_.real(1), back),
                                                                Base::floating, source.base);
        }
        // Direct3D 9 has its pixel centres at whole numbers.
        if (input.system == SystemValue::position && source.semantic.name == "VPOS" && component < 2) {
            return math_.convert(math_.scalar(Op::subtract, value, math_.real(0.5F)), Base::floating,
                                 source.base);
        }
        return math_.convert(value, base_of(input.element.kind), source.base);
    }

    void open_stream(const Variable& parameter) {
        if (lowering_.emit_vertex) {
            throw Unsupported{parameter.location, "geometry shaders with several streams"};
        }
        if (stage_ != ShaderStage::geometry) {
            diagnostics_.error(parameter.location, "only a geometry shader has a stream");
            return;
        }
        const Type* const vertex = parameter.type->element;
        program_.output_primitive_vertices = parameter.type->object->dimensions;
        declare_outputs(ports_of(parameter, *vertex, diagnostics_));
        lowering_.emit_vertex = [this, vertex, &parameter](Values values, const Type& type) {
            if (&type == vertex) {
                send(values);
            } else {
                diagnostics_.error(parameter.location, "the shader appends to a stream other than '{}'",
                                   parameter.name);
            }
        };
    }

    void declare_outputs(const std::vector<Port>& ports) {
        const auto add = [&](const Port& source, const ir::Varying& made) {
            if (find_varying(program_.outputs, made) < program_.outputs.size()) {
                diagnostics_.error(source.variable->location, "two outputs have the semantic {}{}",
                                   made.element.semantic, made.element.index);
            }
            program_.outputs.push_back(made);
            output_ports_.push_back(source);
        };
        for (const Port& source : ports) {
            ir::Varying made = output_of(source);
            add(source, made);
            if (made.system == SystemValue::point_size) { // The next stage may read it as any other value.
                made.system = SystemValue::none;
                add(source, made);
            }
        }
        // With no SV_Position, POSITION is the position, and is still there for a geometry shader to read.
        const auto stand_in = std::ranges::find_if(ports, may_stand_in_for_position);
        const ir::Varying position{.element = {"SV_POSITION"}, .system = SystemValue::position};
        if (stand_in != ports.end() && find_varying(program_.outputs, position) == program_.outputs.size()) {
            add(*stand_in, position);
        }
    }

    void send(Values values) {
        for (std::size_t index = 0; index < output_ports_.size(); ++index) {
            const Port& source = output_ports_[index];
            const ir::Varying& output = program_.outputs[index];
            const Base base = base_of(output.element.kind);
            const bool is_clamped = stage_ == ShaderStage::vertex && program_.profile.major < 3 &&
                                    output.element.semantic == "COLOR";
            program_.precise |= source.modifiers.has(Modifier::precise);
            std::array<Value, 4> components{};
            for (int i = 0; i < 4; ++i) {
                components[i] = output_component(source, values, i, base);
                components[i] = is_clamped ? math_.scalar(Op::saturate, components[i]) : components[i];
            }
            math_.emit({.op = Op::store_output,
                        .resource = static_cast<std::uint16_t>(index),
                        .operands = {math_.compose(components)}});
        }
    }

    Lowering lowering_;
    Arithmetic& math_;
    ir::Program& program_;
    Diagnostics& diagnostics_;
    const Entry& entry_;
    const Function& function_;
    ShaderStage stage_;
    std::vector<Port> output_ports_; ///< One for each of the program's outputs.
};

} // namespace

ir::Program lower_shader(Context& context, const Entry& entry) {
    ir::Program program = EntryLowering(context, entry).lower();
    if (!context.diagnostics.failed()) {
        assign_slots(program, context, entry);
    }
    return program;
}

} // namespace southpaw::hlsl
