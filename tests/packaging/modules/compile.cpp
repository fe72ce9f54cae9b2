#include <southpaw/hlsl/compiler.hpp>

int main() {
    const southpaw::hlsl::EffectData effect = southpaw::hlsl::compile_effect({R"(
        float4 Shade() : COLOR { return 1; }
        technique White { pass { PixelShader = compile ps_2_0 Shade(); } })"});
    return effect.techniques.at(0).name == "White" && effect.shaders.size() == 1 ? 0 : 1;
}
