#include "dxbc/writing.hpp"

#include <southpaw/hlsl/instancing.hpp>
#include <southpaw/hlsl/precompiled.hpp>

#include <algorithm>
#include <bit>

namespace southpaw::test::dxbc {
namespace {

Words words_of(std::initializer_list<float> numbers) {
    Words words(numbers.size());
    std::ranges::transform(numbers, words.begin(), [](float number) { return std::bit_cast<Word>(number); });
    return words;
}

TEST(InstancedVariants, OfAPrecompiledEffectTakeTheirUniformsFromEachInstance) {
    const hlsl::Source source{R"(
        float4 Offset; float Strength; float Base;
        float4 Place(float4 p : POSITION, out float4 uv : TEXCOORD0) : POSITION { return uv = p + Offset; }
        float4 Shade(float4 uv : TEXCOORD0) : COLOR { return uv * Strength + Base; }
        technique T { pass { VertexShader = compile vs_3_0 Place(); PixelShader = compile ps_3_0 Shade(); } })"};
    const hlsl::EffectData effect = hlsl::decode_effect(
        hlsl::encode_effect(hlsl::compile_effect(source, {.forms = ShaderForms::both})), "test.spfx");
    const std::vector<hlsl::InstanceRegister> registers{{{0, 0}, false}, {{0, 1, 0x1}, true}};
    const Words pixel = hlsl::compile_variant(effect, 1, {}, registers).code.dxbc;
    const Words vertex = linked(hlsl::compile_variant(effect, 0, {}, registers).code.dxbc, pixel);
    EXPECT_EQ(faults(pixel), "");
    EXPECT_EQ(faults(vertex), "");

    const Words constants = words_of({9, 9, 9, 9, 9, 100, 0, 0});
    const Varyings placed =
        run(vertex, constants, {{"POSITION0", words_of({1, 2, 3, 4})}, {"SV_INSTANCEID0", {1}}},
            words_of({5, 5, 5, 5, 6, 6, 6, 6, 1, 1, 1, 1, 2, 7, 7, 7}));
    EXPECT_EQ(run(pixel, constants, placed).at("SV_TARGET0"), words_of({104, 106, 108, 110}));
}

} // namespace
} // namespace southpaw::test::dxbc
