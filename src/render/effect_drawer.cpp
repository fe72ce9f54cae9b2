#include "render/effect_drawer.hpp"

#include "render/built_in_effect.hpp"
#include "render/effect_state.hpp"
#include "shaders/plain_mesh.hpp"

namespace southpaw::render {

EffectDrawer::EffectDrawer(Device& device)
    : context_(device), plain_(built_in_effect(device, shaders::plain_mesh_fx, "plain_mesh.fx")),
      white_(device, Image({1, 1}, Color::white())) {}

void EffectDrawer::draw(const RenderTarget& target, const Effect& effect, const Surface& surface,
                        const View& view, const Matrix& world) {
    EffectState& state = EffectState::of(effect);
    state.set_standard_values(view, world);

    // What a Direct3D program would have set before it began the technique.
    const Material& material = surface.material;
    context_.set_target(target);
    context_.set_state({.raster = {.cull = material.two_sided ? CullMode::none : CullMode::back,
                                   .front_counter_clockwise = world.mirrors()}});
    transform_.set(world * view.view * view.projection);
    diffuse_.set(material.diffuse);
    plain_.set_technique(state.program().direct3d9 ? 1 : 0);
    plain_.apply(context_);
    context_.set_texture(ShaderStage::pixel, 0, material.texture ? material.texture : white_);
    context_.set_sampler(ShaderStage::pixel, 0, material.sampler);

    for ([[maybe_unused]] const hlsl::Pass& pass : effect.passes(context_)) {
        surface.mesh.draw(context_);
    }
}

} // namespace southpaw::render
