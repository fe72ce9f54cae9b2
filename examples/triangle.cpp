// A triangle with plain shaders, bound by slot as in Direct3D 11.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

const sp::hlsl::Source source{R"(
    cbuffer Placement : register(b0) { row_major float4x4 Transform; };
    struct Fragment { float4 position : SV_Position; float4 color : COLOR; };

    Fragment Place(float4 position : POSITION, float4 color : COLOR) {
        Fragment fragment = {mul(position, Transform), color};
        return fragment;
    }
    float4 Shade(Fragment fragment) : SV_Target { return fragment.color; }
)"};

int main() {
    sp::App app({.title = "Triangle", .size = {480, 360}});
    const sp::Shader place(app.device(), sp::hlsl::compile_shader(source, {"Place", "vs_4_0"}));
    const sp::Shader shade(app.device(), sp::hlsl::compile_shader(source, {"Shade", "ps_4_0"}));
    const std::vector<sp::VertexColor> corners{
        {{0, 0.8F, 0}, {255, 0, 0}}, {{0.7F, -0.4F, 0}, {0, 255, 0}}, {{-0.7F, -0.4F, 0}, {0, 0, 255}}};

    while (auto frame = app.next_frame()) {
        sp::Context& context = frame->context();
        context.set_shader(place);
        context.set_shader(shade);
        const sp::Matrix square_pixels = sp::Matrix::scaling({1 / frame->size().aspect(), 1, 1});
        context.set_constants(sp::ShaderStage::vertex, 0,
                              sp::Matrix::rotation_z(frame->time()) * square_pixels);
        context.draw_vertices(corners);
    }
}
