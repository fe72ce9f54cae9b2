#include "render/effect_drawer.hpp"

#include "render/built_in_effect.hpp"
#include "render/effect_state.hpp"
#include "shaders/plain_mesh.hpp"

namespace southpaw::render {

EffectDrawer::EffectDrawer(Device& device)
    : fixed_(device), context_(device),
      plain_(built_in_effect(device, shaders::plain_mesh_fx, "plain_mesh.fx")),
      white_(device, Image({1, 1}, Color::white())) {
    fixed_.state.stages[0].alpha.op = TextureOp::modulate;
}

void EffectDrawer::draw(const RenderTarget& target, const Effect& effect, const Surface& surface,
                        const View& view, const Matrix& world) {
    EffectState& state = EffectState::of(effect);
    state.set_standard_values(view, world);

    // What a Direct3D program would have set before it began the technique.
    const Material& material = surface.material;
    context_.set_target(target);
    context_.set_state({.raster = {.cull = material.two_sided ? CullMode::none : CullMode::back,
                                   .front_counter_clockwise = world.mirrors()}});
    if (state.program().is_direct3d9(effect.technique())) {
        set_fixed_function(material, view, world);
    } else {
        FixedFunction::detach(context_);
        transform_.set(world * view.view * view.projection);
        diffuse_.set(material.diffuse);
        plain_.apply(context_);
    }
    context_.set_texture(ShaderStage::pixel, 0, material.texture ? material.texture : white_);
    context_.set_sampler(ShaderStage::pixel, 0, material.sampler);

    for ([[maybe_unused]] const hlsl::Pass& pass : effect.passes(context_)) {
        surface.mesh.draw(context_);
    }
}

void EffectDrawer::set_fixed_function(const Material& material, const View& view, const Matrix& world) {
    if (context_.draw_hook() == nullptr) {
        fixed_.attach(context_);
    }
    FixedFunctionState& state = fixed_.state;
    state.world = world;
    state.view = view.view;
    state.projection = view.projection;
    state.material = {material.diffuse, material.diffuse, material.specular, material.emissive,
                      material.specular_power};
    state.unlit_tint = material.diffuse;
}

} // namespace southpaw::render
