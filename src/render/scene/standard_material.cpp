#include "render/scene/standard_material.hpp"

#include "render/built_in_effect.hpp"
#include "render/scene/mesh_buffers.hpp"
#include "shaders/standard.hpp"

#include <cstddef>

namespace southpaw::render {

namespace {

constexpr int instance_stream = 1;

VertexLayout instanced_layout() {
    const VertexStream instances{.stride = sizeof(Instance),
                                 .attributes = {{"WORLD0", Format::rgba32_float, 0},
                                                {"WORLD1", Format::rgba32_float, sizeof(Vec4)},
                                                {"WORLD2", Format::rgba32_float, 2 * sizeof(Vec4)},
                                                {"TINT", Format::rgba32_float, offsetof(Instance, tint)}},
                                 .per_instance = true};
    return VertexLayout({MeshBuffers::basic_stream(), instances});
}

} // namespace

StandardMaterial::StandardMaterial(Device& device)
    : effect_(built_in_effect(device, shaders::standard_fx, "standard.fx")),
      white_(device, Image({1, 1}, Color::white())), layout_(instanced_layout()) {}

void StandardMaterial::set_view(const View& view) {
    effect_.set("ViewProjection", view.view * view.projection);
    effect_.set("Eye", view.eye);
    effect_.set("ToSun", view.to_sun);
    effect_.set("SunColor", view.sun);
    effect_.set("Ambient", view.ambient);
}

void StandardMaterial::draw(Context& context, const Surface& surface, DrawMode mode,
                            const BufferSlice& instances) {
    const Material& material = surface.material;
    const Texture& texture = material.texture ? material.texture : white_;

    diffuse_.set(material.diffuse);
    specular_.set(material.specular);
    specular_power_.set(material.specular_power);
    emissive_.set(material.emissive);
    alpha_cutoff_.set(material.transparency == Transparency::cut_out ? material.alpha_cutoff : 0);
    least_alpha_.set(material.transparency == Transparency::blended ? 0 : 1);
    map_is_premultiplied_.set(texture.desc().alpha == AlphaMode::premultiplied ? 1 : 0);
    map_.set(texture);
    sampler_.set(material.sampler);

    RenderState state{.raster = {.cull = material.two_sided ? CullMode::none : CullMode::back,
                                 .front_counter_clockwise = mode.mirrored}};
    if (mode.blended) {
        state.blend = BlendState::alpha();
        state.depth.write = false;
    }
    context.set_state(state);

    constexpr int lit_techniques = 3;
    const Transparency transparency = mode.blended ? Transparency::blended : material.transparency;
    effect_.set_technique((material.lit ? lit_techniques : 0) + static_cast<int>(transparency));
    effect_.apply(context);

    context.set_vertex_layout(layout_);
    context.set_vertices(instances, instance_stream);
    MeshBuffers::of(surface.mesh).draw_basic(context, static_cast<int>(instances.size() / sizeof(Instance)));
}

} // namespace southpaw::render
