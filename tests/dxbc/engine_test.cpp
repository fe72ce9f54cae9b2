#include "dxbc/writing.hpp"
#include "render/fixed_function/keys.hpp"
#include "support/files.hpp"

#include <algorithm>
#include <random>
#include <set>

// The engine's own shaders, in specialisations picked at random.
namespace southpaw::test::dxbc {
namespace {

using Macros = std::vector<hlsl::Define>;

class EngineShaders : public testing::Test {
protected:
    static hlsl::Source source(std::string_view name) {
        return hlsl::Source::load(source_folder() / "shaders" / name);
    }

    static Words compile(const hlsl::Source& text, const hlsl::EntryPoint& entry, const Macros& macros) {
        const hlsl::Options options{.defines = macros, .row_major = true, .forms = ShaderForms::dxbc};
        Words code = hlsl::compile_shader(text, entry, options).dxbc;
        EXPECT_EQ(faults(code), "") << entry.name;
        return code;
    }

    std::string below(unsigned limit) { return std::to_string(random_() % limit); }

    /// Each macro HAS_… that the text names, on or off.
    Macros features(const std::string& text) {
        std::set<std::string> names;
        for (std::size_t at = text.find("HAS_"); at != std::string::npos; at = text.find("HAS_", at + 1)) {
            names.insert(text.substr(at, text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_2", at) - at));
        }
        Macros macros;
        for (const std::string& name : names) {
            macros.push_back({name, below(2)});
        }
        return macros;
    }

    hlsl::Define key(std::size_t bytes) {
        hlsl::Define macro{"KEY", below(2)};
        while (--bytes > 0) {
            macro.value += ',' + below(3);
        }
        return macro;
    }

private:
    std::mt19937 random_{11};
};

TEST_F(EngineShaders, Canvas) {
    for (int round = 0; round < 8; ++round) {
        Macros macros = features(source("canvas.fx").text);
        macros.push_back({"SHADING", std::to_string(round / 2)});
        macros.push_back({"SLOTS", round % 2 == 0 ? "1" : "8"});
        const Words pixel = compile(source("canvas.fx"), {"Shade", "ps_5_0"}, macros);
        macros.push_back({"VERTEX_STAGE"});
        linked(compile(source("canvas.fx"), {"BuildCorner", "vs_5_0"}, macros), pixel);
    }
}

TEST_F(EngineShaders, StandardMaterial) {
    const hlsl::Source standard = source("standard.fx");
    const std::string text =
        standard.text + source("standard_inputs.fxh").text + source("standard_lighting.fxh").text;
    for (int round = 0; round < 8; ++round) {
        Macros macros = features(text);
        const auto join = [&](const char* vertex, const char* pixel) {
            linked(compile(standard, {vertex, "vs_5_0"}, macros),
                   compile(standard, {pixel, "ps_5_0"}, macros));
        };
        join("Place", "Shade");
        join("PlaceSky", "ShadeSky");
        std::ranges::find(macros, "HAS_CUT_OUT", &hlsl::Define::name)->value = "1";
        join("PlaceCaster", "CutCaster");
    }
}

TEST_F(EngineShaders, FixedFunction) {
    const hlsl::Source text = source("fixed_function.fx");
    for (int round = 0; round < 8; ++round) {
        Macros macros{{"SIZES_POINTS", below(2)}, {"CLIPS", below(2)}};
        const auto with = [&](Macros more) {
            more.insert(more.end(), macros.begin(), macros.end());
            return more;
        };
        const Words vertex = compile(text, {"Place", "vs_3_0"},
                                     with({{"VERTEX_STAGE"}, key(sizeof(render::fixed::VertexKey))}));
        const Words points = compile(
            text, {"Expand", "gs_4_0"},
            with({{"POINT_STAGE"}, {"COPIED(X)", "X(COLOR0)"}, {"SPRITE_COORDINATES(X)", "X(TEXCOORD0)"}}));
        const Words pixel =
            compile(text, {"Shade", "ps_3_0"}, {key(sizeof(render::fixed::PixelKey)), {"SHADING", ""}});
        linked(vertex, pixel);
        linked(vertex, linked(points, pixel));
    }
}

} // namespace
} // namespace southpaw::test::dxbc
