#include "hlsl/effect/state_table.hpp"
#include "hlsl/lower/call.hpp"

#include <southpaw/core/names.hpp>

#include <algorithm>

namespace southpaw::hlsl {

namespace {

using ir::Kind;
using Shape = ResourceShape;

const ObjectKind& kind(const Call& call) {
    return *call.type(0).object;
}

std::uint16_t object(Call& call) {
    return call.lowering.resource(call[0][0], call.type(0), call.expr.location);
}

/// Arguments, wherever they are among the call's, for a sample or gather.
struct Lookup {
    Op op = Op::sample;
    Values position;
    Values first;  ///< The bias, level or x gradient.
    Values second; ///< The y gradient.
    Value depth = no_value;
    Values offset;
    std::optional<std::uint32_t> channel;
};

/// `texture` and `sampler` are handles.
Value look_up(Call& call, const Type& type, Value texture, Value sampler, const Lookup& lookup) {
    const ObjectKind& shape = *type.object;
    Lowering& lowering = call.lowering;
    Arithmetic& math = call.math;
    const Location location = call.expr.location;
    const auto vector = [&](Values values, Value filler) {
        return values.empty() ? no_value : lowering.coordinates(values, shape, filler);
    };
    const bool holds_integers = type.element != nullptr && !is_real(type.element->base);
    ir::Instruction made{
        .op = lookup.op,
        .kind = holds_integers ? Kind::integer : Kind::real,
        .width = static_cast<std::uint8_t>(lookup.depth != no_value && !lookup.channel ? 1 : 4),
        .resource = lowering.resource(texture, type, location),
        .sampler = lowering.sampler(sampler, location),
        .operands = {vector(lookup.position, math.real(0.5F)), no_value, no_value, lookup.depth}};
    if (lookup.op == Op::sample_gradient) {
        made.operands[1] = vector(lookup.first, math.real(0));
        made.operands[2] = vector(lookup.second, math.real(0));
    } else if (lookup.op == Op::level_of_detail) {
        made.kind = Kind::real;
        made.width = 2;
    } else if (lookup.channel) {
        made.operands[2] = math.integer(*lookup.channel);
    } else if (!lookup.first.empty()) {
        made.operands[1] = lookup.first[0];
    }
    for (std::size_t axis = 0; axis < lookup.offset.size(); ++axis) {
        const std::optional<std::uint32_t> texels = math.known(lookup.offset[axis]);
        if (texels && *texels + 8 < 16) {
            made.immediate |= (*texels & 0xFF) << 8 * axis;
        } else if (lookup.channel) {
            made.operands[1] = math.compose(lookup.offset);
        } else {
            made.operands[0] =
                lowering.invalid(Kind::real, location, "a texel offset must be a constant from -8 to 7");
        }
    }
    made.immediate = lookup.channel && made.operands[1] != no_value ? 0 : made.immediate;
    if (lookup.op == Op::sample || lookup.op == Op::level_of_detail) {
        const Value fault = lowering.require_stage(ShaderStage::pixel, call.expr.text, location);
        made.operands[0] = fault == no_value ? made.operands[0] : fault;
    }
    if (holds_integers && (!lookup.channel || lookup.depth != no_value) && lookup.op != Op::level_of_detail) {
        made.operands[0] =
            lowering.invalid(Kind::real, location, "a texture of integers cannot be sampled; use 'Load'");
    }
    return math.pure(made);
}

/// Whether a Direct3D 9 sampler's state block names a depth target.
bool is_shadow_map(const Unit& unit, std::optional<std::uint32_t> sampler) {
    const Expr* const block = unit.objects[sampler.value_or(null_handle)].definition;
    const auto names_depth_target = [&](const StateSyntax& state) {
        if (state.info == nullptr || state.info->state != State::texture) {
            return false;
        }
        const Variable* const texture = state.value->kind == ExprKind::literal
                                            ? unit.objects[state.value->bits].variable
                                            : state.value->variable;
        return texture != nullptr && equal_ignoring_case(texture->semantic, "RenderDepthStencilTarget");
    };
    return block != nullptr && block->states != nullptr &&
           std::ranges::any_of(*block->states, names_depth_target);
}

enum class Legacy : std::uint8_t { plain, projected, biased, level };

/// The `tex2D` family, in which the sampler is the texture too.
template <Legacy variant>
void legacy_sample(Call& call) {
    const std::string_view suffix = call.expr.text.substr(3);
    const ObjectKind& shape =
        *find_built_in_type(fmt::format("sampler{}", suffix.substr(0, suffix[0] == 'C' ? 4 : 2)))->object;
    Lookup lookup{.position = call[1].first(shape.dimensions)};
    if (variant == Legacy::projected) {
        lookup.position = call.generate(shape.dimensions, [&](std::size_t i) {
            return call.math.scalar(Op::divide, call[1][i], call[1][3]);
        });
    } else if (variant != Legacy::plain) {
        lookup.op = variant == Legacy::level ? Op::sample_level : Op::sample;
        lookup.first = call[1].last(1);
    } else if (call.count() > 2) {
        lookup = {Op::sample_gradient, lookup.position, call[2], call[3]};
    }
    // Direct3D 9's drivers made a projected look-up in a depth texture a comparison.
    if (variant == Legacy::projected && shape.shape == Shape::texture_2d &&
        is_shadow_map(call.lowering.unit(), call.math.known(call[0][0]))) {
        lookup.depth = call.math.scalar(Op::divide, call[1][2], call[1][3]);
    }
    const Value texel =
        look_up(call, {.form = Form::object, .object = &shape}, call[0][0], call[0][0], lookup);
    if (lookup.depth != no_value) {
        call.each([&](std::size_t) { return texel; });
    } else {
        call.result = call.lowering.components(texel, *call.expr.type);
    }
}

Values optional(const Call& call, std::size_t argument) {
    return argument < call.count() ? call[argument] : Values();
}

Value look_up(Call& call, Lookup lookup) {
    lookup.position = call[2];
    return look_up(call, call.type(0), call[0][0], call[1][0], lookup);
}

void sample_with(Call& call, const Lookup& lookup) {
    call.result = call.lowering.components(look_up(call, lookup), *call.expr.type);
}

template <std::uint32_t channel, bool compares>
void gather(Call& call) {
    constexpr std::size_t first_offset = compares ? 4 : 3;
    Lookup lookup{.op = Op::gather, .depth = compares ? call[3][0] : no_value, .channel = channel};
    // Each of four offsets gives one texel: the one that is first in its own block of four.
    const bool has_four_offsets = call.count() == first_offset + 4;
    call.each([&](std::size_t i) {
        lookup.offset = optional(call, first_offset + (has_four_offsets ? i : 0));
        return call.math.from_word(
            call.math.extract(look_up(call, lookup), has_four_offsets ? 3 : static_cast<int>(i)),
            call.expr.type->base);
    });
}

template <int component>
void level_of_detail(Call& call) {
    call.give(call.math.extract(look_up(call, {.op = Op::level_of_detail}), component));
}

void load(Call& call) {
    const ObjectKind& shape = kind(call);
    const Values offset = optional(call, shape.is_multisampled() ? 3 : 2);
    const Values position = call.generate(shape.coordinates(), [&](std::size_t i) {
        return i < offset.size() ? call.math.scalar(Op::integer_add, call[1][i], offset[i]) : call[1][i];
    });
    const Value level = shape.is_multisampled() ? call[2][0] : shape.has_mips() ? call[1].back() : no_value;
    call.result = call.lowering.read(call.lowering.element(object(call), call.type(0), position, level));
}

Value query(Call& call, Op op, int width, Value level = no_value) {
    return call.math.pure({.op = op,
                           .kind = Kind::integer,
                           .width = static_cast<std::uint8_t>(width),
                           .resource = object(call),
                           .operands = {level}});
}

/// A texture of one dimension is stored with two.
int stored_sides(const ObjectKind& shape) {
    return shape.shape == Shape::texture_3d ? 3 : shape.is_texture() ? 2 : 1;
}

Value size_of(Call& call, Value level) {
    return query(call, Op::resource_size, stored_sides(kind(call)) + (kind(call).is_layered() ? 1 : 0),
                 level);
}

template <bool takes_level>
void dimensions(Call& call) {
    const ObjectKind& shape = kind(call);
    const int axes = shape.is_cube() ? 2 : shape.dimensions;
    const Value level = takes_level ? call[1][0] : shape.has_mips() ? call.math.integer(0) : no_value;
    const Value size = size_of(call, level);
    std::size_t next = takes_level ? 2 : 1;
    const auto give = [&](Value value) {
        call.set(next++, call.lowering.one(value), Base::unsigned_integer);
    };
    for (int axis = 0; axis < axes; ++axis) {
        give(call.math.extract(size, axis));
    }
    if (shape.is_layered()) {
        give(call.math.extract(size, stored_sides(shape)));
    }
    if (shape.shape == Shape::structured_buffer) {
        give(call.math.integer(call.type(0).element->size * 4));
    } else if (next < call.count()) {
        give(query(call, Op::level_count, 1));
    }
}

/// Early versions of fxc give the size as a member.
void length(Call& call) {
    const Value size = size_of(call, kind(call).has_mips() ? call.math.integer(0) : no_value);
    call.each([&](std::size_t i) { return call.math.extract(size, static_cast<int>(i)); });
}

/// Direct3D 10.1's standard patterns, which are Vulkan's too, in sixteenths of a pixel from its centre.
void sample_position(Call& call) {
    constexpr std::array<std::array<int, 2>, 31> patterns{
        {{0, 0},   {4, 4},   {-4, -4}, {-2, -6}, {6, -2},  {-6, 2}, {2, 6},  {1, -3},
         {-1, 3},  {5, 1},   {-3, -5}, {-5, 5},  {-7, -1}, {3, 7},  {7, -7}, {1, 1},
         {-1, -3}, {-3, 2},  {4, -1},  {-5, -2}, {2, 5},   {5, 3},  {3, -5}, {-2, 6},
         {0, -7},  {-4, -6}, {-6, 4},  {-8, 0},  {7, -4},  {6, 7},  {-7, -8}}};
    Arithmetic& math = call.math;
    const Value samples = query(call, Op::level_count, 1);
    const Value first = math.scalar(Op::integer_subtract, samples, math.integer(1));
    const Value exists = math.scalar(Op::unsigned_less, call[1][0], samples);
    const Value listed = math.scalar(Op::integer_add, first, call[1][0]);
    const Value index = math.select(exists, listed, math.integer(0));
    call.each([&](std::size_t axis) {
        const auto position = [&](std::size_t i) {
            return math.real(static_cast<float>(patterns[i][axis]) / 16);
        };
        return call.lowering.pick(index, call.generate(patterns.size(), position), Base::floating);
    });
}

Value byte_address(Call& call, std::size_t word) {
    const Value aligned = call.math.scalar(Op::bit_and, call[1][0], call.math.integer(~3U));
    return call.math.scalar(Op::integer_add, aligned,
                            call.math.integer(static_cast<std::uint32_t>(word * 4)));
}

void load_bytes(Call& call) {
    call.each([&](std::size_t i) {
        const ir::Instruction word{.op = Op::load_buffer,
                                   .kind = Kind::integer,
                                   .resource = object(call),
                                   .operands = {no_value, byte_address(call, i)}};
        return kind(call).writable ? call.math.emit(word) : call.math.pure(word);
    });
}

void store_bytes(Call& call) {
    for (std::size_t i = 0; i < call[2].size(); ++i) {
        call.math.emit({.op = Op::store_buffer,
                        .resource = object(call),
                        .operands = {no_value, byte_address(call, i), call[2][i]}});
    }
}

/// As in Direct3D, it gives the count before an increment, or after a decrement.
Value count(Call& call, std::uint32_t change) {
    return call.math.emit({.op = Op::count,
                           .kind = Kind::integer,
                           .resource = call.lowering.counter(object(call)),
                           .immediate = change});
}

Place counted_element(Call& call, std::uint32_t change) {
    const Values index = call.lowering.one(count(call, change));
    return call.lowering.element(object(call), call.type(0), index);
}

template <ir::Atomic operation>
void atomic(Call& call) {
    using Space = Place::Space;
    const bool is_method = call.type(0).form == Form::object;
    const std::size_t first = is_method ? 2 : 1;
    const bool compares = operation == ir::Atomic::compare_exchange;
    const bool has_sign = operation == ir::Atomic::signed_minimum || operation == ir::Atomic::signed_maximum;
    const Base base = call.type(is_method ? first : 0).base;
    const auto immediate =
        static_cast<std::uint32_t>(operation) + (has_sign && base != Base::signed_integer ? 2 : 0);
    ir::Instruction made{.op = Op::atomic,
                         .kind = Kind::integer,
                         .immediate = immediate,
                         .operands = {no_value, no_value, call[first + (compares ? 1 : 0)][0],
                                      compares ? call[first][0] : no_value}};
    if (is_method) {
        made.resource = object(call);
        made.operands[1] = byte_address(call, 0);
    } else if (const Place& place = call.places[0]; place.space == Space::memory &&
                                                    place.variable->storage == Storage::group_shared &&
                                                    place.root <= UINT16_MAX) {
        made.op = Op::atomic_variable;
        made.resource = static_cast<std::uint16_t>(place.root);
        made.operands[0] = call.lowering.address(place);
    } else if (place.space == Space::buffer || (place.space == Space::texel && place.texel->size == 1)) {
        made.resource = static_cast<std::uint16_t>(place.root);
        made.operands[0] = place.values[0];
        made.operands[1] = place.space == Space::buffer ? call.lowering.address(place) : no_value;
    } else {
        call.lowering.report_now(call.lowering.invalid(
            Kind::integer, call.expr.location,
            "an atomic operation needs a group-shared variable or a writable resource"));
        return;
    }
    call.set(first + (compares ? 2 : 1), call.lowering.one(call.math.emit(made)), base);
}

template <std::uint32_t bits>
void barrier(Call& call) {
    const Value fault =
        bits == ir::barrier_device_memory
            ? no_value
            : call.lowering.require_stage(ShaderStage::compute, call.expr.text, call.expr.location);
    call.math.emit({.op = Op::barrier, .immediate = bits, .operands = {fault}});
}

void append_vertex(Call& call) {
    if (call.lowering.emit_vertex) {
        call.lowering.emit_vertex(call[1], call.type(1));
    }
    call.math.emit(
        {.op = Op::emit_vertex,
         .operands = {call.lowering.require_stage(ShaderStage::geometry, "Append", call.expr.location)}});
}

void restart_strip(Call& call) {
    call.math.emit({.op = Op::end_primitive,
                    .operands = {call.lowering.require_stage(ShaderStage::geometry, "RestartStrip",
                                                             call.expr.location)}});
}

void refuse(Call& call) {
    const std::string what = fmt::format("calls of '{}'", call.expr.text);
    call.lowering.report_now(call.lowering.invalid(Kind::integer, call.expr.location, what, true));
    call.result = call.lowering.zeros(*call.expr.type);
}

void sample_plain(Call& call) {
    sample_with(call, {.offset = optional(call, 3)});
}
void sample_bias(Call& call) {
    sample_with(call, {.first = call[3], .offset = optional(call, 4)});
}
void sample_level(Call& call) {
    sample_with(call, {.op = Op::sample_level, .first = call[3], .offset = optional(call, 4)});
}
void sample_gradient(Call& call) {
    sample_with(
        call, {.op = Op::sample_gradient, .first = call[3], .second = call[4], .offset = optional(call, 5)});
}
void sample_compare(Call& call) {
    sample_with(call, {.depth = call[3][0], .offset = optional(call, 4)});
}
void sample_compare_top(Call& call) {
    sample_with(call, {.op = Op::sample_level,
                       .first = call.lowering.one(call.math.real(0)),
                       .depth = call[3][0],
                       .offset = optional(call, 4)});
}

bool sampled(const ObjectKind& kind) {
    return kind.family == Family::resource && kind.has_mips();
}
bool compared(const ObjectKind& kind) {
    return sampled(kind) && kind.shape != Shape::texture_3d;
}
bool gathered(const ObjectKind& kind) {
    return compared(kind) && kind.dimensions > 1;
}
bool loaded_by_level(const ObjectKind& kind) {
    return sampled(kind) && !kind.is_cube();
}
bool multisampled(const ObjectKind& kind) {
    return kind.is_multisampled();
}
bool structured(const ObjectKind& kind) {
    return kind.shape == Shape::structured_buffer;
}
bool loaded_whole(const ObjectKind& kind) {
    return kind.shape == Shape::typed_buffer || structured(kind) || (kind.is_texture() && kind.writable);
}
bool bytes(const ObjectKind& kind) {
    return kind.shape == Shape::byte_buffer;
}
bool writable_bytes(const ObjectKind& kind) {
    return bytes(kind) && kind.writable;
}
bool has_length(const ObjectKind& kind) {
    return kind.family == Family::resource && kind.dimensions > 0 && !kind.is_cube();
}
bool counted(const ObjectKind& kind) {
    return kind.name == "RWStructuredBuffer";
}
bool appended(const ObjectKind& kind) {
    return kind.name == "AppendStructuredBuffer";
}
bool consumed(const ObjectKind& kind) {
    return kind.name == "ConsumeStructuredBuffer";
}
bool stream(const ObjectKind& kind) {
    return kind.family == Family::stream;
}

/// Whether `GetDimensions` has so many results when it is given no level.
template <int results>
bool measured(const ObjectKind& kind) {
    const int axes = kind.coordinates() - (kind.is_cube() ? 1 : 0);
    return kind.family == Family::resource && kind.shape != Shape::none &&
           results == axes + (kind.is_multisampled() || structured(kind) ? 1 : 0);
}

template <int results>
bool measured_by_level(const ObjectKind& kind) {
    return sampled(kind) && measured<results>(kind);
}

using enum Legacy;
using enum ir::Atomic;
constexpr std::uint32_t group_memory = ir::barrier_group_memory;
constexpr std::uint32_t device_memory = ir::barrier_device_memory;
constexpr std::uint32_t threads = ir::barrier_threads;

constexpr auto operations = std::to_array<Intrinsic>({
    {"tex1D", "F4 X1 F1", legacy_sample<plain>},
    {"tex1D", "F4 X1 F1 F1 F1", legacy_sample<plain>},
    {"tex1Dgrad", "F4 X1 F1 F1 F1", legacy_sample<plain>},
    {"tex1Dproj", "F4 X1 F4", legacy_sample<projected>},
    {"tex1Dbias", "F4 X1 F4", legacy_sample<biased>},
    {"tex1Dlod", "F4 X1 F4", legacy_sample<level>},
    {"tex2D", "F4 X2 F2", legacy_sample<plain>},
    {"tex2D", "F4 X2 F2 F2 F2", legacy_sample<plain>},
    {"tex2Dgrad", "F4 X2 F2 F2 F2", legacy_sample<plain>},
    {"tex2Dproj", "F4 X2 F4", legacy_sample<projected>},
    {"tex2Dbias", "F4 X2 F4", legacy_sample<biased>},
    {"tex2Dlod", "F4 X2 F4", legacy_sample<level>},
    {"tex3D", "F4 X3 F3", legacy_sample<plain>},
    {"tex3D", "F4 X3 F3 F3 F3", legacy_sample<plain>},
    {"tex3Dgrad", "F4 X3 F3 F3 F3", legacy_sample<plain>},
    {"tex3Dproj", "F4 X3 F4", legacy_sample<projected>},
    {"tex3Dbias", "F4 X3 F4", legacy_sample<biased>},
    {"tex3Dlod", "F4 X3 F4", legacy_sample<level>},
    {"texCUBE", "F4 Xc F3", legacy_sample<plain>},
    {"texCUBE", "F4 Xc F3 F3 F3", legacy_sample<plain>},
    {"texCUBEgrad", "F4 Xc F3 F3 F3", legacy_sample<plain>},
    {"texCUBEproj", "F4 Xc F4", legacy_sample<projected>},
    {"texCUBEbias", "F4 Xc F4", legacy_sample<biased>},
    {"texCUBElod", "F4 Xc F4", legacy_sample<level>},

    {"Sample", "Te X- Fc ?Sd!", sample_plain, sampled},
    {"SampleBias", "Te X- Fc F1 ?Sd!", sample_bias, sampled},
    {"SampleLevel", "Te X- Fc F1 ?Sd!", sample_level, sampled},
    {"SampleGrad", "Te X- Fc Fd Fd ?Sd!", sample_gradient, sampled},
    {"SampleCmp", "F1 Y- Fc F1 ?Sd!", sample_compare, compared},
    {"SampleCmpLevelZero", "F1 Y- Fc F1 ?Sd!", sample_compare_top, compared},
    {"Gather", "T4 X- Fc ?Sd", gather<0, false>, gathered},
    {"GatherRed", "T4 X- Fc ?Sd", gather<0, false>, gathered},
    {"GatherRed", "T4 X- Fc Sd Sd Sd Sd", gather<0, false>, gathered},
    {"GatherGreen", "T4 X- Fc ?Sd", gather<1, false>, gathered},
    {"GatherGreen", "T4 X- Fc Sd Sd Sd Sd", gather<1, false>, gathered},
    {"GatherBlue", "T4 X- Fc ?Sd", gather<2, false>, gathered},
    {"GatherBlue", "T4 X- Fc Sd Sd Sd Sd", gather<2, false>, gathered},
    {"GatherAlpha", "T4 X- Fc ?Sd", gather<3, false>, gathered},
    {"GatherAlpha", "T4 X- Fc Sd Sd Sd Sd", gather<3, false>, gathered},
    {"GatherCmp", "F4 Y- Fc F1 ?Sd", gather<0, true>, gathered},
    {"GatherCmpRed", "F4 Y- Fc F1 ?Sd", gather<0, true>, gathered},
    {"GatherCmpRed", "F4 Y- Fc F1 Sd Sd Sd Sd", gather<0, true>, gathered},
    {"GatherCmpGreen", "F4 Y- Fc F1 ?Sd", refuse, gathered},
    {"GatherCmpBlue", "F4 Y- Fc F1 ?Sd", refuse, gathered},
    {"GatherCmpAlpha", "F4 Y- Fc F1 ?Sd", refuse, gathered},
    {"CalculateLevelOfDetail", "F1 X- Fd", level_of_detail<0>, sampled},
    {"CalculateLevelOfDetailUnclamped", "F1 X- Fd", level_of_detail<1>, sampled},
    {"Load", "Te Sl ?Sd", load, loaded_by_level},
    {"Load", "Te Sc S1 ?Sd", load, multisampled},
    {"Load", "Te Sc", load, loaded_whole},
    {"Length", "Ud", length, has_length},
    {"GetSamplePosition", "F2 S1", sample_position, multisampled},
    {"GetDimensions", "- >U1", dimensions<false>, measured<1>},
    {"GetDimensions", "- >U1 >U1", dimensions<false>, measured<2>},
    {"GetDimensions", "- >U1 >U1 >U1", dimensions<false>, measured<3>},
    {"GetDimensions", "- >U1 >U1 >U1 >U1", dimensions<false>, measured<4>},
    {"GetDimensions", "- U1 >U1 >U1", dimensions<true>, measured_by_level<1>},
    {"GetDimensions", "- U1 >U1 >U1 >U1", dimensions<true>, measured_by_level<2>},
    {"GetDimensions", "- U1 >U1 >U1 >U1 >U1", dimensions<true>, measured_by_level<3>},

    {"Load", "U1 U1", load_bytes, bytes},
    {"Load2", "U2 U1", load_bytes, bytes},
    {"Load3", "U3 U1", load_bytes, bytes},
    {"Load4", "U4 U1", load_bytes, bytes},
    {"Store", "- U1 U1", store_bytes, writable_bytes},
    {"Store2", "- U1 U2", store_bytes, writable_bytes},
    {"Store3", "- U1 U3", store_bytes, writable_bytes},
    {"Store4", "- U1 U4", store_bytes, writable_bytes},
    {"IncrementCounter", "U1", [](Call& call) { call.give(count(call, 1)); }, counted},
    {"DecrementCounter", "U1", [](Call& call) { call.give(count(call, ~0U)); }, counted},
    {"Append", "- Te", [](Call& call) { call.lowering.write(counted_element(call, 1), call[1]); }, appended},
    {"Consume", "Te", [](Call& call) { call.result = call.lowering.read(counted_element(call, ~0U)); },
     consumed},
    {"Append", "- Te", append_vertex, stream},
    {"RestartStrip", "-", restart_strip, stream},

    {"InterlockedAdd", "- &I1 I1 ?>I1", atomic<add>},
    {"InterlockedAdd", "- U1 I1 ?>I1", atomic<add>, writable_bytes},
    {"InterlockedAnd", "- &I1 I1 ?>I1", atomic<bit_and>},
    {"InterlockedAnd", "- U1 I1 ?>I1", atomic<bit_and>, writable_bytes},
    {"InterlockedOr", "- &I1 I1 ?>I1", atomic<bit_or>},
    {"InterlockedOr", "- U1 I1 ?>I1", atomic<bit_or>, writable_bytes},
    {"InterlockedXor", "- &I1 I1 ?>I1", atomic<bit_xor>},
    {"InterlockedXor", "- U1 I1 ?>I1", atomic<bit_xor>, writable_bytes},
    {"InterlockedMin", "- &I1 I1 ?>I1", atomic<signed_minimum>},
    {"InterlockedMin", "- U1 I1 ?>I1", atomic<signed_minimum>, writable_bytes},
    {"InterlockedMax", "- &I1 I1 ?>I1", atomic<signed_maximum>},
    {"InterlockedMax", "- U1 I1 ?>I1", atomic<signed_maximum>, writable_bytes},
    {"InterlockedExchange", "- &I1 I1 >I1", atomic<exchange>},
    {"InterlockedExchange", "- U1 I1 >I1", atomic<exchange>, writable_bytes},
    {"InterlockedCompareStore", "- &I1 I1 I1", atomic<compare_exchange>},
    {"InterlockedCompareStore", "- U1 I1 I1", atomic<compare_exchange>, writable_bytes},
    {"InterlockedCompareExchange", "- &I1 I1 I1 >I1", atomic<compare_exchange>},
    {"InterlockedCompareExchange", "- U1 I1 I1 >I1", atomic<compare_exchange>, writable_bytes},
    {"GroupMemoryBarrier", "-", barrier<group_memory>},
    {"GroupMemoryBarrierWithGroupSync", "-", barrier<group_memory | threads>},
    {"DeviceMemoryBarrier", "-", barrier<device_memory>},
    {"DeviceMemoryBarrierWithGroupSync", "-", barrier<device_memory | threads>},
    {"AllMemoryBarrier", "-", barrier<group_memory | device_memory>},
    {"AllMemoryBarrierWithGroupSync", "-", barrier<group_memory | device_memory | threads>},

    // Only texture shaders, tessellation, doubles and the debugger have these, or Vulkan has no way to ask.
    {"noise", "F1 Fv", refuse},
    {"abort", "-", refuse},
    {"asdouble", "F* U* U*", refuse},
    {"asuint", "- F* >U* >U*", refuse},
    {"EvaluateAttributeAtCentroid", "F* F*", refuse},
    {"EvaluateAttributeAtSample", "F* F* U1", refuse},
    {"EvaluateAttributeSnapped", "F* F* S2", refuse},
    {"GetRenderTargetSampleCount", "U1", refuse},
    {"GetRenderTargetSamplePosition", "F2 S1", refuse},
    {"ProcessTriTessFactorsAvg", "- Fk Fk >Fk >Fk >Fk", refuse},
    {"ProcessTriTessFactorsMax", "- Fk Fk >Fk >Fk >Fk", refuse},
    {"ProcessTriTessFactorsMin", "- Fk Fk >Fk >Fk >Fk", refuse},
    {"ProcessQuadTessFactorsAvg", "- Fk Fk >Fk >Fk >Fk", refuse},
    {"ProcessQuadTessFactorsMax", "- Fk Fk >Fk >Fk >Fk", refuse},
    {"ProcessQuadTessFactorsMin", "- Fk Fk >Fk >Fk >Fk", refuse},
    {"Process2DQuadTessFactorsAvg", "- Fk Fk >Fk >Fk >Fk", refuse},
    {"Process2DQuadTessFactorsMax", "- Fk Fk >Fk >Fk >Fk", refuse},
    {"Process2DQuadTessFactorsMin", "- Fk Fk >Fk >Fk >Fk", refuse},
    {"ProcessIsolineTessFactors", "- F1 F1 >F1 >F1", refuse},
});

} // namespace

std::span<const Intrinsic> resource_intrinsics() {
    return operations;
}

} // namespace southpaw::hlsl
