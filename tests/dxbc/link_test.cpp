#include "dxbc/writing.hpp"
#include "support/errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace southpaw::test::dxbc {
namespace {

using testing::ElementsAre;

TEST(Link, LeavesAMatchingShaderAlone) {
    const Words vertex =
        standalone("vs_4_0", "void main(out float4 p : SV_Position, out float2 uv : UV) { p = 0; uv = 1; }")
            .code;
    const Words pixel =
        standalone("ps_4_0",
                   "float main(float4 p : SV_Position, float2 uv : uv) : SV_Target { return uv.y; }")
            .code;
    EXPECT_EQ(linked(vertex, pixel), vertex);
}

TEST(Link, KeepsWhatOnlyTheRasteriserReads) {
    const Words vertex = for_device("vs_4_0", R"(
        void main(out float4 p : SV_Position, out float a : A, out float2 d : SV_ClipDistance,
                  out float c : SV_CullDistance, out float3 b : B) { p = a = 1; d = c = 2; b = 3; })");
    const Words pixel = for_device(
        "ps_4_0",
        "float main(bool front : SV_IsFrontFace, float3 b : B) : SV_Target { return b.z * front; }");
    EXPECT_NE(linkage_faults(vertex, pixel), "");
    EXPECT_THAT(
        places_of(Blob(linked(vertex, pixel)).outputs),
        ElementsAre("B0 0.xyz", "SV_POSITION0 2.xyzw", "SV_CLIPDISTANCE0 3.xy", "SV_CULLDISTANCE0 3.z"));
}

TEST(Link, MakesAMissingColourWhite) {
    const Words vertex = for_device("vs_4_0", "void main() {}");
    const Words pixel = standalone("ps_4_0", "void main(uint2 a : Color0, uint2 b : Color1) {}").code;
    EXPECT_EQ(run(linked(vertex, pixel)), (Varyings{{"COLOR0", {1, 1}}, {"COLOR1", {0, 0}}}));
}

TEST(Link, JoinsThreeStages) {
    for (const std::string_view profile : {"gs_4_0", "gs_5_0"}) {
        const Words vertex =
            for_device("vs_2_0", "void main(out float2 a : A, out float4 p : POSITION) { a = 1; p = 2; }");
        const Words geometry = for_device(profile, R"(
            struct In { float4 p : SV_Position; float2 a : A; };
            struct Out { uint layer : SV_RenderTargetArrayIndex; In v; uint id : SV_PrimitiveID; };
            [maxvertexcount(2)] void main(line In ends[2], inout LineStream<Out> lines) {
                for (uint i = 0; i < 2; ++i) { Out o = { i, ends[i], 7 }; lines.Append(o); }
            })");
        const Words pixel = for_device(
            "ps_4_0", "float main(uint id : SV_PrimitiveID, float2 a : A) : SV_Target { return a.y + id; }");
        linked(vertex, geometry);
        EXPECT_THAT(places_of(Blob(linked(geometry, pixel)).outputs),
                    ElementsAre("A0 0.xy", "SOUTHPAW_PRIMITIVE_ID0 1.x", "SV_RENDERTARGETARRAYINDEX0 2.x",
                                "SV_POSITION0 3.xyzw"));
    }
}

/// Whatever the order and widths, each input gets its semantic's value, or the default.
TEST(Link, DeliversEachSemanticInRandomSignatures) {
    std::mt19937 random(3);
    for (int round = 0; round < 40; ++round) {
        std::array<Word, 8> names{0, 1, 2, 3, 4, 5, 6, 7};
        std::map<Word, Word> widths;
        std::string outputs;
        std::string body;
        std::ranges::shuffle(names, random);
        for (const Word name : std::span(names).first(6)) {
            widths[name] = 1 + random() % 4;
            outputs += fmt::format(", out uint{1} v{0} : V{0}", name, widths[name]);
            body += fmt::format("v{0} = (uint{1})(seed + {0} * 10 + uint4(0, 1, 2, 3));", name, widths[name]);
        }
        Varyings expected{{"SV_POSITION0", {0, 0, 0, 0}}};
        std::vector<std::string> inputs;
        std::ranges::shuffle(names, random);
        for (const Word name : std::span(names).first(5)) {
            Words& value = expected[fmt::format("V{}", name)];
            for (Word i = 0, width = 1 + random() % 4; i < width; ++i) {
                value.push_back(i < widths[name] ? 500 + name * 10 + i : widths[name] != 0 ? i / 3 : 0);
            }
            inputs.push_back(fmt::format("uint{1} v{0} : V{0}", name, value.size()));
        }
        const Words vertex = for_device(
            "vs_4_0", fmt::format("void main(uint seed : SEED, out float4 p : SV_Position{}) {{ p = 0; {} }}",
                                  outputs, body));
        const Words pixel =
            standalone("ps_4_0", fmt::format("void main({}) {{}}", fmt::join(inputs, ", "))).code;
        EXPECT_EQ(run(linked(vertex, pixel), {}, {{"SEED0", {500}}}), expected) << outputs;
    }
}

TEST(Link, RefusesDamagedContainers) {
    const Words sound = for_device("vs_4_0", "float4 main(float4 p : P) : SV_Position { return p * 2; }");
    const Words pixel = for_device("ps_4_0", "float main(float a : A) : SV_Target { return a; }");
    for (std::size_t place = 0; place < sound.size(); ++place) {
        Words changed = sound;
        changed[place] ^= 0x100;
        EXPECT_ERROR(Error, "the DXBC is damaged", southpaw::dxbc::link(changed, pixel));
        EXPECT_ERROR(Error, "the DXBC is damaged", southpaw::dxbc::link(Span(sound).first(place), pixel));
    }
}

/// With a right checksum, only the readers' own tests are left. They may throw nothing but Error.
TEST(Link, SurvivesChangedChunks) {
    const auto sound = southpaw::dxbc::read_container(
        for_device("vs_5_0", "float4 list[4]; float4 main(int i : I) : SV_Position { return -list[i]; }"));
    const Words pixel = for_device("ps_4_0", "float main(float a : A) : SV_Target { return a; }");
    std::mt19937 random(5);
    int refused = 0;
    for (int round = 0; round < 1000; ++round) {
        auto chunks = sound;
        Words& words = chunks[2 + random() % 2].words;
        words[random() % words.size()] ^= 1U << random() % 32;
        try {
            southpaw::dxbc::link(southpaw::dxbc::write_container(chunks), pixel);
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 100);
}

} // namespace
} // namespace southpaw::test::dxbc
