#include "hlsl/effect/state_table.hpp"
#include "hlsl/lower/call.hpp"

#include <southpaw/core/names.hpp>

#include <algorithm>

namespace southpaw::hlsl {

namespace {

using ir::Kind;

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
    if (variant == Legacy::projected && shape.shape == ResourceShape::texture_2d &&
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
        lookup.offset = call.optional(first_offset + (has_four_offsets ? i : 0));
        return call.math.from_word(
            call.math.extract(look_up(call, lookup), has_four_offsets ? 3 : static_cast<int>(i)),
            call.expr.type->base);
    });
}

template <int component>
void level_of_detail(Call& call) {
    call.give(call.math.extract(look_up(call, {.op = Op::level_of_detail}), component));
}

void sample_plain(Call& call) {
    sample_with(call, {.offset = call.optional(3)});
}
void sample_bias(Call& call) {
    sample_with(call, {.first = call[3], .offset = call.optional(4)});
}
void sample_level(Call& call) {
    sample_with(call, {.op = Op::sample_level, .first = call[3], .offset = call.optional(4)});
}
void sample_gradient(Call& call) {
    sample_with(call,
                {.op = Op::sample_gradient, .first = call[3], .second = call[4], .offset = call.optional(5)});
}
void sample_compare(Call& call) {
    sample_with(call, {.depth = call[3][0], .offset = call.optional(4)});
}
void sample_compare_top(Call& call) {
    sample_with(call, {.op = Op::sample_level,
                       .first = call.lowering.one(call.math.real(0)),
                       .depth = call[3][0],
                       .offset = call.optional(4)});
}

bool sampled(const ObjectKind& kind) {
    return kind.is_sampled();
}
bool compared(const ObjectKind& kind) {
    return sampled(kind) && kind.shape != ResourceShape::texture_3d;
}
bool gathered(const ObjectKind& kind) {
    return compared(kind) && kind.dimensions > 1;
}
using enum Legacy;

constexpr auto sampling_table = std::to_array<Intrinsic>({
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
    {"GatherCmpGreen", "F4 Y- Fc F1 ?Sd", refuse_call, gathered},
    {"GatherCmpBlue", "F4 Y- Fc F1 ?Sd", refuse_call, gathered},
    {"GatherCmpAlpha", "F4 Y- Fc F1 ?Sd", refuse_call, gathered},
    {"CalculateLevelOfDetail", "F1 X- Fd", level_of_detail<0>, sampled},
    {"CalculateLevelOfDetailUnclamped", "F1 X- Fd", level_of_detail<1>, sampled},
});

} // namespace

std::span<const Intrinsic> sampling_intrinsics() {
    return sampling_table;
}

} // namespace southpaw::hlsl
