#include "render/scene/effect_drawer.hpp"

#include "render/built_in_effect.hpp"
#include "shaders/plain_mesh.hpp"

#include <algorithm>
#include <utility>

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
    : device_(device), fixed_(device),
      plain_(built_in_effect(device, shaders::plain_mesh_fx, "plain_mesh.fx")),
      white_(device, Image({1, 1}, Color::white())), classic_(device), modern_(device), context_(device) {
    fixed_.state.stages[0].alpha.op = TextureOp::modulate;
    fixed_.attach(classic_);
    for (int slot = 0; slot < slot_count(SlotClass::sampler); ++slot) {
        classic_.set_sampler(ShaderStage::pixel, slot, classic_sampler());
    }
}

void EffectDrawer::draw(const RenderTarget& target, const View& view, const EffectJob& job,
                        std::vector<InstanceRun>& runs, std::span<const DrawRecord> records,
                        const PosedVertices* posed) {
    job_ = &job;
    is_classic_ = job.workshop->program.is_direct3d9(*job.snapshot->technique);
    const Circumstances now{view, job.surface->material, job.time};
    const Matrix first_world = records.empty() ? Matrix() : records.front().world();
    adopt_values(now, first_world);
    prepare_caller(target, view, first_world);

    // Instances take each pass together, which shows unless their order is of no account.
    const bool may_fold =
        (records.size() > 1 || !runs.empty()) &&
        (job.passes().size() == 1 || (job.snapshot->order == DrawOrder::free && target.depth_texture()));
    if (auto* shaders = may_fold ? job.workshop->instancer.plan(*job.snapshot, job.passes(), now) : nullptr) {
        job.workshop->instancer.pack(records, now, runs);
        draw_together(*shaders, runs);
    } else {
        draw_apart(now, records, posed);
    }
}

void EffectDrawer::adopt_values(const Circumstances& now, const Matrix& world) {
    EffectWorkshop& workshop = *job_->workshop;
    if (std::exchange(workshop.adopted, job_->snapshot) != job_->snapshot) {
        workshop.values = job_->snapshot->values;
    }
    workshop.program.standard.fill(workshop.values, now, world);
    workshop.binder.numbers_changed();
}

void EffectDrawer::prepare_caller(const RenderTarget& target, const View& view, const Matrix& world) {
    const Material& material = job_->surface->material;
    Context& caller = is_classic_ ? classic_ : modern_;
    caller.set_target(target);
    caller.set_state({.raster = {.cull = material.two_sided ? CullMode::none : CullMode::back,
                                 .front_counter_clockwise = job_->mirrored}});
    if (is_classic_) {
        set_fixed_function(view);
    } else {
        transform_.set(world * view.view_projection);
        diffuse_.set(material.diffuse);
        plain_.apply(caller);
    }
    const SamplerState default_sampler = is_classic_ ? classic_sampler() : SamplerState{};
    caller.set_texture(ShaderStage::pixel, 0, material.texture ? material.texture : white_);
    caller.set_sampler(ShaderStage::pixel, 0, material.texture ? material.sampler : default_sampler);
}

void EffectDrawer::set_fixed_function(const View& view) {
    const Surface& surface = *job_->surface;
    const Material& material = surface.material;
    FixedFunctionState& state = fixed_.state;
    state.view = view.view;
    state.projection = view.projection;
    state.material = {material.diffuse, material.lit ? material.diffuse : Color::transparent(),
                      material.specular, material.emissive, material.specular_power};
    state.unlit_tint = material.diffuse;
    state.lighting.diffuse_source =
        MeshBuffers::of(surface.mesh).was_given_colors() ? ColorSource::color0 : ColorSource::material;
}

void EffectDrawer::draw_together(fixed::ShaderVariants& shaders, std::span<const InstanceRun> runs) {
    for (const InstanceRun& run : runs) {
        for (int i = 0; i < std::ssize(job_->passes()); ++i) {
            begin_pass(i, shaders);
            draw_mesh(run.count, nullptr, run.instances);
        }
    }
}

void EffectDrawer::draw_apart(const Circumstances& now, std::span<const DrawRecord> records,
                              const PosedVertices* posed) {
    const std::span<const EffectSnapshot::Pass> passes = job_->passes();
    const bool needs_stand_in =
        !is_classic_ &&
        std::ranges::any_of(passes, [](const EffectSnapshot::Pass& pass) { return pass.vertex_shader < 0; });
    for (const DrawRecord& record : records) {
        const bool is_first = &record == records.data();
        set_record(now, record);
        if (needs_stand_in && !is_first) {
            prepare_caller(modern_.target(), now.view, record.world());
        }
        for (int i = 0; i < std::ssize(passes); ++i) {
            if (is_first || needs_stand_in || passes.size() > 1) {
                begin_pass(i, job_->workshop->program.shaders);
            }
            draw_mesh(1, posed, {});
        }
    }
}

void EffectDrawer::set_record(const Circumstances& now, const DrawRecord& record) {
    EffectWorkshop& workshop = *job_->workshop;
    for (std::size_t i = 0; i < job_->snapshot->recorded; ++i) {
        if (const auto& [place, parameter] = workshop.snapshots.recorded()[i];
            workshop.values.set_by_program[parameter]) {
            store_words(workshop.values, place, &record.recorded(i));
        }
    }
    fixed_.state.world = record.world();
    workshop.program.standard.fill_for_object(workshop.values, now, fixed_.state.world);
    workshop.binder.numbers_changed();
}

void EffectDrawer::begin_pass(int index, fixed::ShaderVariants& shaders) {
    context_ = is_classic_ ? classic_ : modern_;
    job_->workshop->binder.bind(context_, *job_->snapshot->technique, job_->pass.value_or(index),
                                ConstantsLifetime::frame, &shaders);
    context_.set_draw_hook(nullptr); // The binder has found the fixed function, and runs it from now on.
}

void EffectDrawer::draw_mesh(int count, const PosedVertices* posed, const BufferSlice& instances) {
    MeshBuffers& mesh = MeshBuffers::of(job_->surface->mesh);
    EffectBinder& binder = job_->workshop->binder;
    binder.refresh(context_);
    mesh.supply_inputs(context_, posed);
    binder.add_fixed_function(context_);
    if (instances) {
        const std::vector<ShaderSlot>& slots = context_.shader(ShaderStage::vertex).code().slots;
        if (!slots.empty() && slots.back().name == hlsl::instance_buffer_name) {
            context_.set_buffer(ShaderStage::vertex, slots.back().slot, instances);
        }
    }
    mesh.draw_basic(context_, count, posed);
}

} // namespace southpaw::render
