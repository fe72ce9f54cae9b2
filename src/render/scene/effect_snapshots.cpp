#include "render/scene/effect_snapshots.hpp"

#include "core/hash.hpp"

#include <algorithm>
#include <cstring>

namespace southpaw::render {

namespace {

constexpr std::size_t most_registers_of_a_parameter = 4;
constexpr std::size_t most_recorded_registers = 12;
constexpr int most_snapshots_compared = 8;

std::size_t hash_of_textures(const EffectValues& values) {
    std::size_t hash = 0;
    for (const std::vector<ObjectValue>& elements : values.objects) {
        for (const ObjectValue& object : elements) {
            hash = object.texture ? hash_of(hash, object.texture->identity()) : hash;
        }
    }
    return hash;
}

DrawOrder order_for(const RenderState& state) {
    const auto blends = [](const TargetBlend& target) {
        return target.enabled && (target.color != BlendEquation() || target.alpha != BlendEquation());
    };
    const auto replaces = [&](const TargetBlend& target) {
        return target.write_mask == 0xF && !blends(target);
    };
    const DepthState& depth = state.depth;
    if (state.stencil.test || !depth.test ||
        (depth.compare != Compare::less && depth.compare != Compare::less_equal)) {
        return DrawOrder::as_called;
    }
    if (const TargetBlend& first = state.blend.targets[0]; blends(first) && first.write_mask != 0) {
        return DrawOrder::by_depth;
    }
    return depth.write && std::ranges::all_of(state.blend.targets, replaces) ? DrawOrder::free
                                                                             : DrawOrder::as_called;
}

bool writes_resources(const hlsl::EffectData& effect, int shader) {
    return shader >= 0 && std::ranges::count(effect.shaders[shader].code.slots, SlotClass::write,
                                             &ShaderSlot::slot_class) > 0;
}

} // namespace

EffectSnapshots::EffectSnapshots(const EffectProgram& program)
    : program_(program), in_states_(hlsl::registers_in_states(program.data)),
      first_recorded_(program.data.parameters.size(), SIZE_MAX) {
    for (const hlsl::Parameter& parameter : program.data.parameters) {
        registers_.push_back(parameter.buffer ? hlsl::registers_of(parameter.type, parameter.type.elements,
                                                                   *parameter.buffer, parameter.offset)
                                              : std::vector<hlsl::UniformRegister>());
    }
}

const EffectSnapshot& EffectSnapshots::update(EffectState& state) {
    DrawNotes& notes = state.draw_notes();
    const EffectSnapshot* last = notes.snapshot;
    const bool is_of_this_batch = last != nullptr && last->generation == notes.generation;
    bool has_changed = !is_of_this_batch;
    for (const int parameter : notes.changed) {
        if (is_of_this_batch && !is_recorded(*last, parameter) &&
            differs(last->values, state.values(), parameter)) {
            try_recording(parameter);
            has_changed = true;
        }
    }
    if (has_changed) {
        notes.snapshot = &take(state);
        notes.generation = notes.snapshot->generation;
        notes.recorded = 0;
        for (const auto& [place, parameter] : recorded_) {
            const bool has_bit = parameter < 64 && is_recorded(*notes.snapshot, parameter);
            notes.recorded |= has_bit ? std::uint64_t{1} << parameter : 0;
        }
    }
    notes.changed.clear();
    return *notes.snapshot;
}

bool EffectSnapshots::differs(const EffectValues& a, const EffectValues& b, int parameter) const {
    const auto register_differs = [&](const hlsl::UniformRegister& place) {
        for (std::size_t word = 0; word < 4; ++word) {
            const std::size_t at = place.index * sizeof(Vec4) + word * 4;
            if ((place.words >> word & 1) != 0 &&
                std::memcmp(&a.buffers[place.buffer][at], &b.buffers[place.buffer][at], 4) != 0) {
                return true;
            }
        }
        return false;
    };
    return a.set_by_program[parameter] != b.set_by_program[parameter] ||
           a.objects[parameter] != b.objects[parameter] ||
           std::ranges::any_of(registers_[parameter], register_differs);
}

void EffectSnapshots::try_recording(int parameter) {
    const std::vector<hlsl::UniformRegister>& places = registers_[parameter];
    if (places.empty() || places.size() > most_registers_of_a_parameter ||
        recorded_.size() + places.size() > most_recorded_registers ||
        first_recorded_[parameter] != SIZE_MAX ||
        std::ranges::any_of(places, [&](const auto& place) { return steers_states(place); })) {
        return;
    }
    first_recorded_[parameter] = recorded_.size();
    for (const hlsl::UniformRegister& place : places) {
        recorded_.push_back({place, parameter});
    }
}

const EffectSnapshot& EffectSnapshots::take(const EffectState& state) {
    if (taken_ == pool_.size()) {
        pool_.push_back(std::make_unique<EffectSnapshot>(EffectSnapshot{state.values()}));
    }
    EffectSnapshot& made = *pool_[taken_];
    made.technique = &state.technique();
    made.values = state.values();
    made.recorded = recorded_.size();
    const Vec4 zero(0);
    for (const auto& [place, parameter] : recorded_) {
        if (made.values.set_by_program[parameter]) {
            store_words(made.values, place, &zero);
        }
    }

    // Programs go back and forth between their textures.
    made.bucket = hash_of_textures(made.values) % buckets_.size();
    made.older = buckets_[made.bucket];
    const EffectSnapshot* earlier = made.older;
    for (int i = 0; earlier != nullptr && i < most_snapshots_compared; ++i, earlier = earlier->older) {
        if (earlier->technique == made.technique && earlier->recorded == made.recorded &&
            earlier->values == made.values) {
            return *earlier;
        }
    }
    classify(made);
    buckets_[made.bucket] = &made;
    ++taken_;
    return made;
}

void EffectSnapshots::classify(EffectSnapshot& snapshot) const {
    snapshot.passes.clear();
    hlsl::PassState state{RenderState()};
    for (const hlsl::Pass& pass : snapshot.technique->passes) {
        state.apply(program_.data, pass, snapshot.values.buffers);
        const RenderState render = state.render_state();
        EffectSnapshot::Pass made{state.shader(ShaderStage::vertex), state.shader(ShaderStage::geometry),
                                  state.shader(ShaderStage::pixel)};
        made.writes_resources = writes_resources(program_.data, made.vertex_shader) ||
                                writes_resources(program_.data, made.pixel_shader);
        made.order = made.writes_resources ? DrawOrder::as_called : order_for(render);
        made.stays_in_its_triangles = render.raster.fill == FillMode::solid && render.raster.depth_clip &&
                                      render.raster.depth_bias == 0 && made.geometry_shader < 0 &&
                                      !made.writes_resources;
        snapshot.passes.push_back(made);
    }

    bool follows_world = false;
    bool states_follow_world = false;
    for (const StandardUse& use : program_.standard.uses()) {
        if (use.depends_on_world() && !snapshot.values.set_by_program[use.parameter]) {
            follows_world = true;
            states_follow_world |= steers_states(use.registers.front());
        }
    }
    // If the program brings its own matrices, there is no telling where the mesh is.
    const auto is_placed = [&](const EffectSnapshot::Pass& pass) {
        return follows_world || pass.vertex_shader < 0;
    };
    const auto all_passes_go = [&](DrawOrder order) {
        return !states_follow_world &&
               std::ranges::count(snapshot.passes, order, &EffectSnapshot::Pass::order) ==
                   std::ssize(snapshot.passes);
    };
    snapshot.order = all_passes_go(DrawOrder::free) ? DrawOrder::free
                     : all_passes_go(DrawOrder::by_depth) && std::ranges::all_of(snapshot.passes, is_placed)
                         ? DrawOrder::by_depth
                         : DrawOrder::as_called;
    snapshot.casts_shadow = std::ranges::any_of(snapshot.passes, [&](const EffectSnapshot::Pass& pass) {
        return pass.order == DrawOrder::free && is_placed(pass);
    });
}

void EffectSnapshots::give_back() {
    // One more than were taken may have been filled, and then found to be a repeat.
    for (std::size_t i = 0; i < pool_.size() && i <= taken_; ++i) {
        buckets_[pool_[i]->bucket] = nullptr;
        ++pool_[i]->generation;
        pool_[i]->values.release_objects();
    }
    taken_ = 0;
}

} // namespace southpaw::render
