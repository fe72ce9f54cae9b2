#include "render/scene/effect_drawer.hpp"

#include "render/built_in_effect.hpp"
#include "render/effect_state.hpp"
#include "render/scene/mesh_buffers.hpp"
#include "shaders/plain_mesh.hpp"

namespace southpaw::render {

namespace {

/// How a new Direct3D 9 device samples.
constexpr SamplerState classic_sampler() {
    SamplerState sampler = SamplerState::of(Filter::point, AddressMode::wrap);
    sampler.max_lod = 0;
    return sampler;
}

} // namespace

EffectDrawer::EffectDrawer(Device& device)
    : fixed_(device), classic_(device), modern_(device),
      plain_(built_in_effect(device, shaders::plain_mesh_fx, "plain_mesh.fx")),
      white_(device, Image({1, 1}, Color::white())) {
    fixed_.state.stages[0].alpha.op = TextureOp::modulate;
    for (int slot = 0; slot < slot_count(SlotClass::sampler); ++slot) {
        classic_.set_sampler(ShaderStage::pixel, slot, classic_sampler());
    }
}

void EffectDrawer::draw(const RenderTarget& target, const Effect& effect, const Surface& surface,
                        const View& view, const Matrix& world, std::optional<int> only,
                        const PosedVertices* posed) {
    EffectState& state = EffectState::of(effect);
    state.set_standard_values(view, world);

    // What a Direct3D program would have set before it began the technique.
    const Material& material = surface.material;
    const bool is_classic = state.program().is_direct3d9(effect.technique());
    Context& context = is_classic ? classic_ : modern_;
    context.set_target(target);
    context.set_state({.raster = {.cull = material.two_sided ? CullMode::none : CullMode::back,
                                  .front_counter_clockwise = world.mirrors()}});
    if (is_classic) {
        set_fixed_function(surface, view, world);
    } else {
        transform_.set(world * view.view * view.projection);
        diffuse_.set(material.diffuse);
        plain_.apply(context);
    }
    const SamplerState default_sampler = is_classic ? classic_sampler() : SamplerState{};
    context.set_texture(ShaderStage::pixel, 0, material.texture ? material.texture : white_);
    context.set_sampler(ShaderStage::pixel, 0, material.texture ? material.sampler : default_sampler);

    MeshBuffers& mesh = MeshBuffers::of(surface.mesh);
    int index = 0;
    for ([[maybe_unused]] const hlsl::Pass& pass : effect.passes(context)) {
        if (only.value_or(index) == index) {
            mesh.supply_inputs(context, posed);
            mesh.draw_basic(context, 1, posed);
        }
        ++index;
    }
}

void EffectDrawer::set_fixed_function(const Surface& surface, const View& view, const Matrix& world) {
    if (classic_.draw_hook() == nullptr) {
        fixed_.attach(classic_);
    }
    const Material& material = surface.material;
    FixedFunctionState& state = fixed_.state;
    state.world = world;
    state.view = view.view;
    state.projection = view.projection;
    state.material = {material.diffuse, material.lit ? material.diffuse : Color::transparent(),
                      material.specular, material.emissive, material.specular_power};
    state.unlit_tint = material.diffuse;
    state.lighting.diffuse_source =
        MeshBuffers::of(surface.mesh).was_given_colors() ? ColorSource::color0 : ColorSource::material;
}

} // namespace southpaw::render
