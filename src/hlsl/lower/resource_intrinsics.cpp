#include "hlsl/lower/call.hpp"

namespace southpaw::hlsl {

namespace {

using ir::Kind;

const ObjectKind& kind(const Call& call) {
    return *call.type(0).object;
}

std::uint16_t object(Call& call) {
    return call.lowering.resource(call[0][0], call.type(0), call.expr.location);
}

void load(Call& call) {
    const ObjectKind& shape = kind(call);
    const Values offset = call.optional(shape.is_multisampled() ? 3 : 2);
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
    return shape.shape == ResourceShape::texture_3d ? 3 : shape.is_texture() ? 2 : 1;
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
    if (shape.shape == ResourceShape::structured_buffer) {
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

bool loaded_by_level(const ObjectKind& kind) {
    return kind.is_sampled() && !kind.is_cube();
}
bool multisampled(const ObjectKind& kind) {
    return kind.is_multisampled();
}
bool structured(const ObjectKind& kind) {
    return kind.shape == ResourceShape::structured_buffer;
}
bool loaded_whole(const ObjectKind& kind) {
    return kind.shape == ResourceShape::typed_buffer || structured(kind) ||
           (kind.is_texture() && kind.writable);
}
bool bytes(const ObjectKind& kind) {
    return kind.shape == ResourceShape::byte_buffer;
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
    return kind.family == Family::resource && kind.shape != ResourceShape::none &&
           results == axes + (kind.is_multisampled() || structured(kind) ? 1 : 0);
}

template <int results>
bool measured_by_level(const ObjectKind& kind) {
    return kind.is_sampled() && measured<results>(kind);
}

using enum ir::Atomic;
constexpr std::uint32_t group_memory = ir::barrier_group_memory;
constexpr std::uint32_t device_memory = ir::barrier_device_memory;
constexpr std::uint32_t threads = ir::barrier_threads;

constexpr auto resource_table = std::to_array<Intrinsic>({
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
    {"noise", "F1 Fv", refuse_call},
    {"abort", "-", refuse_call},
    {"asdouble", "F* U* U*", refuse_call},
    {"asuint", "- F* >U* >U*", refuse_call},
    {"EvaluateAttributeAtCentroid", "F* F*", refuse_call},
    {"EvaluateAttributeAtSample", "F* F* U1", refuse_call},
    {"EvaluateAttributeSnapped", "F* F* S2", refuse_call},
    {"GetRenderTargetSampleCount", "U1", refuse_call},
    {"GetRenderTargetSamplePosition", "F2 S1", refuse_call},
    {"ProcessTriTessFactorsAvg", "- Fk Fk >Fk >Fk >Fk", refuse_call},
    {"ProcessTriTessFactorsMax", "- Fk Fk >Fk >Fk >Fk", refuse_call},
    {"ProcessTriTessFactorsMin", "- Fk Fk >Fk >Fk >Fk", refuse_call},
    {"ProcessQuadTessFactorsAvg", "- Fk Fk >Fk >Fk >Fk", refuse_call},
    {"ProcessQuadTessFactorsMax", "- Fk Fk >Fk >Fk >Fk", refuse_call},
    {"ProcessQuadTessFactorsMin", "- Fk Fk >Fk >Fk >Fk", refuse_call},
    {"Process2DQuadTessFactorsAvg", "- Fk Fk >Fk >Fk >Fk", refuse_call},
    {"Process2DQuadTessFactorsMax", "- Fk Fk >Fk >Fk >Fk", refuse_call},
    {"Process2DQuadTessFactorsMin", "- Fk Fk >Fk >Fk >Fk", refuse_call},
    {"ProcessIsolineTessFactors", "- F1 F1 >F1 >F1", refuse_call},
});

} // namespace

void refuse_call(Call& call) {
    const std::string what = fmt::format("calls of '{}'", call.expr.text);
    call.lowering.report_now(call.lowering.invalid(Kind::integer, call.expr.location, what, true));
    call.result = call.lowering.zeros(*call.expr.type);
}

std::span<const Intrinsic> resource_intrinsics() {
    return resource_table;
}

} // namespace southpaw::hlsl
