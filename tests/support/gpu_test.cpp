#include "support/gpu_test.hpp"

#include <southpaw/hlsl/compiler.hpp>

namespace southpaw::test {

DeviceDesc strict_device() {
#ifdef _WIN32
    // Wine has neither Vulkan's layers nor Direct3D's. Where they are installed, set SOUTHPAW_VALIDATION=1.
    constexpr bool has_layers = false;
#else
    constexpr bool has_layers = true;
#endif
    return {.validation = has_layers,
            .log = Log([](LogLevel /*level*/, std::string_view message) { ADD_FAILURE() << message; })};
}

Shader GpuTest::compile(std::string_view profile, std::string_view source) {
    return {device,
            hlsl::compile_shader({std::string(source), "test.hlsl"}, {.profile = std::string(profile)})};
}

void GpuTest::use_pixel_shader(std::string_view source) {
    context.set_shader(compile("vs_4_0", R"(
        void main(uint id : SV_VertexID, out float4 position : SV_Position, out float2 uv : TEXCOORD0) {
            uv = float2(id == 1 ? 2 : 0, id == 2 ? 2 : 0);
            position = float4(uv * float2(2, -2) + float2(-1, 1), 0.5, 1);
        })"));
    context.set_shader(compile("ps_5_0", source));
}

} // namespace southpaw::test
