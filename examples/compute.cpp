// A compute shader paints ripples into a texture.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

const sp::hlsl::Source source{R"(
    float Time;
    RWTexture2D<unorm float4> Picture;

    [numthreads(8, 8, 1)]
    void main(uint2 at : SV_DispatchThreadID) {
        float wave = cos(distance(at, float2(160, 180)) / 6 - Time) + cos(distance(at, float2(320, 180)) / 6 - Time);
        Picture[at] = float4(lerp(float3(0, 0.1, 0.3), float3(0.4, 0.9, 1), wave / 4 + 0.5), 1);
    }
)"};

int main() {
    sp::App app({.title = "Compute", .size = {480, 360}, .resizable = false});
    const sp::Shader ripples(app.device(), sp::hlsl::compile_shader(source, {.profile = "cs_5_0"}));
    const sp::Texture picture(app.device(), {.size = {480, 360}, .alpha = sp::AlphaMode::opaque},
                              {.writable = true});

    while (auto frame = app.next_frame()) {
        sp::Context& context = frame->context();
        context.set_shader(ripples);
        context.set_constants(sp::ShaderStage::compute, 0, 4 * frame->time());
        context.set_writable(sp::ShaderStage::compute, 0, picture);
        context.dispatch(480 / 8, 360 / 8);
        frame->canvas().sprite(picture, {0, 0});
    }
}
