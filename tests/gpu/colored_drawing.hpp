#pragma once

#include "support/gpu_test.hpp"

#include <southpaw/gpu/vertex_types.hpp>

namespace southpaw::test {

/// Draws coloured vertices that are already in clip space.
class ColoredDrawing : public GpuTest {
protected:
    using Vertices = std::vector<VertexColor>;

    ColoredDrawing() {
        context.set_shader(compile("vs_4_0", R"(
            void main(float4 color : Color, float4 position : POSITION, out float4 o : SV_Position, out float4 c : COLOR) {
                o = position;
                c = color;
            })"));
        context.set_shader(compile(
            "ps_4_0", "float4 main(float4 p : SV_Position, float4 c : COLOR) : SV_Target { return c; }"));
        context.set_vertex_layout(VertexColor::layout());
    }

    /// A clockwise triangle over the whole target.
    static Vertices covering(Rgba8 color, float depth = 0.5F) {
        return {{{-1, 1, depth}, color}, {{3, 1, depth}, color}, {{-1, -3, depth}, color}};
    }

    void draw(const Vertices& vertices) { context.draw_vertices(vertices); }
    void fill(Rgba8 color, float depth = 0.5F) { draw(covering(color, depth)); }
    Rgba8 middle() const { return picture().at(8, 8); }
};

} // namespace southpaw::test
