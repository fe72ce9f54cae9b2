#include "render/scene/standard_material.hpp"

#include "render/scene/mesh_buffers.hpp"
#include "render/scene/standard_constants.hpp"

#include <algorithm>
#include <utility>

namespace southpaw::render {

namespace {

using StandardEntryPoint = StandardShaders::Entry;

Features features_of(const View& view, const ShadowCascades& cascades) {
    using namespace feature;
    const LightResponse response = view.lighting.response;
    // These go by all the lamps, and not by those in view, so that turning round compiles nothing.
    return when(!view.lamps.empty(), lamps) |
           when(std::ranges::count(view.lamps, LightType::spot, &Lamp::type) > 0, spots) |
           when(cascades.count() > 0, shadows) | when(response != LightResponse::direct, linear_light) |
           when(response == LightResponse::filmic, filmic) |
           when(view.fog.mode == FogMode::linear, linear_fog) | when(view.fog.mode == FogMode::exp, exp_fog) |
           when(view.fog.mode == FogMode::exp2, exp2_fog);
}

template <class Constants>
void set_in_both_stages(Context& context, Device& device, const Constants& constants) {
    const BufferSlice slice = device.upload(std::as_bytes(std::span(&constants, 1)), BufferUse::constants);
    context.set_constant_buffer(ShaderStage::vertex, Constants::slot, slice);
    context.set_constant_buffer(ShaderStage::pixel, Constants::slot, slice);
}

void set_map(Context& context, MapSlot slot, const Texture& texture, TexelDecoding decoding = {}) {
    context.set_texture(ShaderStage::pixel, static_cast<int>(slot), texture, decoding);
}

void set_map_sampler(Context& context, SamplerSlot slot, const SamplerState& sampler) {
    context.set_sampler(ShaderStage::pixel, static_cast<int>(slot), sampler);
}

} // namespace

StandardMaterial::StandardMaterial(Device& device, const View& view, const ShadowCascades& cascades)
    : device_(device), view_(view), cascades_(cascades), layout_(MeshBuffers::streams()) {
    context_.set_vertex_layout(layout_);
    set_map_sampler(context_, SamplerSlot::shadow, {.compare = Compare::less_equal, .max_lod = 0});

    // What is nearer to the sun than a map reaches is flattened onto it, and still casts.
    caster_context_.set_vertex_layout(layout_);
    caster_context_.set_state(
        {.raster = {.cull = CullMode::none, .depth_clip = false, .slope_scaled_depth_bias = 1}});
}

void StandardMaterial::begin(const RenderTarget& target, const BufferSlice& bones) {
    context_.set_target(target);
    bones_ = bones;
    setup_.reset();
    cascade_ = -1;
    if (cascades_.count() > 0) {
        prepare_shadow_map();
    }
    if (constants_are_stale_) {
        send_view();
        constants_are_stale_ = false;
    }
}

void StandardMaterial::prepare_shadow_map() {
    const int side = view_.lighting.shadows->resolution;
    const Size size{side * cascades_.count(), side};
    if (!shadow_map_ || shadow_map_.size() != size) {
        shadow_map_ =
            RenderTarget(device_, {.size = size, .format = Format::unknown, .depth_format = Format::depth16});
        caster_context_.set_target(shadow_map_);
        set_map(context_, MapSlot::shadow, shadow_map_.depth_texture());
        forget_casters();
    }
    if (std::exchange(casters_frame_, device_.frame_number()) != device_.frame_number()) {
        caster_context_.clear({.depth = 1.0F});
    }
}

void StandardMaterial::send_view() {
    view_features_ = features_of(view_, cascades_);
    const ViewConstants constants(view_, cascades_);
    context_.set_constants(ShaderStage::vertex, ViewConstants::slot, constants);
    context_.set_constants(ShaderStage::pixel, ViewConstants::slot, constants);
    if (!view_.lamps.empty()) {
        lamps_.fill(view_);
        context_.set_constants(ShaderStage::pixel, lamps_slot, lamps_.constants());
    }
}

void StandardMaterial::send_material(Context& context, const Material& material, Features features) const {
    set_in_both_stages(context, device_, MaterialConstants(view_, material));
    set_map_sampler(context, SamplerSlot::maps, material.sampler);
    const TexelDecoding colors =
        (features & feature::linear_light) != 0 ? TexelDecoding::srgb : TexelDecoding::none;
    const auto set_if = [&](Features wanted, MapSlot slot, const Texture& texture, TexelDecoding decoding) {
        if ((features & wanted) != 0) {
            set_map(context, slot, texture, decoding);
        }
    };
    set_if(feature::texture, MapSlot::diffuse, material.texture, colors);
    set_if(feature::normal_map, MapSlot::normal, material.normal_map, {});
    set_if(feature::specular_map, MapSlot::specular, material.specular_map, colors);
    set_if(feature::emissive_map, MapSlot::emissive, material.emissive_map, colors);
    if ((features & feature::environment_map) != 0) {
        set_map(context, MapSlot::environment,
                material.environment_map ? material.environment_map : view_.sky->cube, colors);
    }
}

void StandardMaterial::draw_instances(Context& context, const Surface& surface, Features features,
                                      const BufferSlice& instances) const {
    MeshBuffers& mesh = MeshBuffers::of(surface.mesh);
    if ((features & feature::normal_map) != 0) {
        context.set_vertices(mesh.tangents(), tangent_stream);
    }
    if ((features & feature::skinned) != 0) {
        context.set_vertices(mesh.weights(), weight_stream);
        context.set_buffer(ShaderStage::vertex, bones_slot, bones_);
    }
    context.set_buffer(ShaderStage::vertex, instances_slot, instances);
    mesh.draw_basic(context, static_cast<int>(instances.size() / sizeof(Instance)));
}

void StandardMaterial::draw_casters(int cascade, const Surface& surface, const BufferSlice& instances) {
    Context& context = caster_context_;
    if (std::exchange(cascade_, cascade) != cascade) {
        const auto side = static_cast<float>(shadow_map_.size().height);
        context.set_viewport(Viewport{side * static_cast<float>(cascade), 0, side, side});
        context.set_constants(ShaderStage::vertex, caster_slot, cascades_.projection(cascade));
    }
    const Features features = surface.features & feature::of_casters;
    context.set_shader(shaders_.get(StandardEntryPoint::place_caster, features));
    if ((features & feature::cut_out) != 0) {
        context.set_shader(shaders_.get(StandardEntryPoint::cut_caster, features));
        send_material(context, surface.material, features);
    } else {
        context.remove_shader(ShaderStage::pixel);
    }
    draw_instances(context, surface, features, instances);
}

void StandardMaterial::draw(const Surface& surface, DrawMode mode, const BufferSlice& instances) {
    using feature::when;
    const Material& material = surface.material;
    const bool mirrors_cube = (surface.features & feature::reflection) != 0 && view_.sky && view_.sky->cube;
    const Features features = surface.features | when(mode.blended, feature::blended) |
                              when(mirrors_cube, feature::environment_map) |
                              when(material.lit, view_features_ & ~feature::any_fog) |
                              when(material.fogged, view_features_ & feature::any_fog);
    set_up(surface, mode, features);
    draw_instances(context_, surface, features, instances);
}

void StandardMaterial::set_up(const Surface& surface, DrawMode mode, Features features) {
    const Material& material = surface.material;
    const std::optional<Setup> last = std::exchange(setup_, std::nullopt);
    const bool same_shaders = last && last->features == features;
    if (!same_shaders) {
        context_.set_shader(shaders_.get(StandardEntryPoint::place, features));
        context_.set_shader(shaders_.get(StandardEntryPoint::shade, features));
    }
    if (!same_shaders || last->mode != mode || last->surface->material.two_sided != material.two_sided) {
        RenderState state{.raster = {.cull = material.two_sided ? CullMode::none : CullMode::back,
                                     .front_counter_clockwise = mode.mirrored}};
        if (mode.blended) {
            state.blend = material.additive ? BlendState::add() : BlendState::alpha();
            state.depth.write = false;
        }
        context_.set_state(state);
    }
    if (!same_shaders || last->surface->material_hash != surface.material_hash ||
        last->surface->material != material) {
        send_material(context_, material, features);
    }
    setup_ = {&surface, mode, features};
}

void StandardMaterial::draw_sky() {
    setup_.reset();
    context_.set_state({.depth = {.write = false}});
    context_.set_shader(shaders_.get(StandardEntryPoint::place_sky, 0));
    context_.set_shader(
        shaders_.get(StandardEntryPoint::shade_sky,
                     feature::when(static_cast<bool>(view_.sky->cube), feature::environment_map)));
    set_map(context_, MapSlot::environment, view_.sky->cube);
    context_.draw({.count = 3});
}

} // namespace southpaw::render
