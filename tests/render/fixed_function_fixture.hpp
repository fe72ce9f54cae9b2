#pragma once

#include "support/gpu_test.hpp"

#include <southpaw/render/effect.hpp>
#include <southpaw/render/fixed_function.hpp>

namespace southpaw::test {

inline const Vec4 color0{0.8F, 0.6F, 0.4F, 0.5F};
inline const Vec4 color1{0.1F, 0.2F, 0.3F, 0.25F};

inline Rgba8 bytes(Vec4 color) {
    return Color{color.r, color.g, color.b, color.a};
}

/// Fixed function on a quad that faces the eye at a depth of 0.5, and fills the target if nothing moves it.
class FixedFunctionTest : public GpuTest {
protected:
    struct Vertex {
        Vec4 position;
        Vec3 normal{0, 0, -1};
        Vec4 diffuse = color0;
        Vec4 specular = color1;
        Vec2 top_left{0.25F, 0.25F};
        Vec2 top_right{0.75F, 0.25F};
        float size = 6;
    };

    FixedFunctionTest() {
        fixed.attach(context);
        declare({{"POSITION", &Vertex::position},
                 {"NORMAL", &Vertex::normal},
                 {"COLOR0", &Vertex::diffuse},
                 {"COLOR1", &Vertex::specular},
                 {"TEXCOORD0", &Vertex::top_left},
                 {"TEXCOORD1", &Vertex::top_right}});
        context.set_topology(Topology::triangle_strip);
        context.set_sampler(ShaderStage::pixel, 0, SamplerState::of(Filter::point, AddressMode::wrap));
        context.set_sampler(ShaderStage::pixel, 1, SamplerState::of(Filter::point, AddressMode::wrap));
    }

    void declare(std::vector<VertexAttribute> attributes) {
        context.set_vertex_layout(VertexLayout::of<Vertex>(std::move(attributes)));
    }
    void bind(int stage, Image image) {
        context.set_texture(ShaderStage::pixel, stage, Texture(device, std::move(image)));
    }
    void use_one_point() {
        context.set_topology(Topology::points);
        vertices = {{{0, 0, 0.5F, 1}}};
    }

    void draw() {
        context.set_vertices(device.upload(bytes_of(vertices)));
        context.draw({.count = static_cast<int>(vertices.size())});
    }
    Image drawn() {
        context.clear(Color::black());
        draw();
        return picture();
    }
    Effect effect_of(const std::string& source) {
        return {device, hlsl::compile_effect({source, "test.fx"})};
    }
    Image drawn(const Effect& effect) {
        context.clear(Color::black());
        for ([[maybe_unused]] const hlsl::Pass& pass : effect.passes(context)) {
            draw();
        }
        return picture();
    }
    /// In Direct3D 9, this pixel's centre is that of the target.
    Rgba8 middle() { return drawn().at(8, 8); }

    std::vector<Vertex> vertices{
        {{-1, 1, 0.5F, 1}}, {{1, 1, 0.5F, 1}}, {{-1, -1, 0.5F, 1}}, {{1, -1, 0.5F, 1}}};
    FixedFunction fixed{device, FixedFunctionState::direct3d9()};
    FixedFunctionState& state = fixed.state;
};

} // namespace southpaw::test
