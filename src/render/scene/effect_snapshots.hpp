#pragma once

#include "render/effect_state.hpp"

namespace southpaw::render {

/// When a draw with an effect takes its turn.
enum class DrawOrder : std::uint8_t {
    free,      ///< Every pass writes depth and whole colours, and nothing else, so draws may change places.
    by_depth,  ///< Every pass blends, behind a depth test. It comes after what is solid, from back to front.
    as_called, ///< It has some other business, such as the stencil.
};

/// An effect as it stood for some of the draws of a batch, but for the parameters that each draw records.
struct EffectSnapshot {
    /// What a pass's states come to.
    struct Pass {
        int vertex_shader; ///< As hlsl::PassState has them.
        int geometry_shader;
        int pixel_shader;
        bool writes_resources;
        DrawOrder order;
        bool stays_in_its_triangles;
    };

    EffectValues values;
    const hlsl::Technique* technique = nullptr;
    std::size_t recorded = 0;     ///< How many of EffectSnapshots::recorded() each draw records.
    std::uint64_t generation = 0; ///< It changes when the snapshot is given back.

    std::size_t bucket = 0;
    const EffectSnapshot* older = nullptr; ///< The one before it in its bucket.

    std::vector<Pass> passes;
    DrawOrder order = DrawOrder::as_called;
    bool casts_shadow = false;
};

/// Lets draws wait although the program goes on changing an effect. A parameter that is seen to change from
/// one draw to the next is recorded with each from then on; any other change takes a new snapshot.
class EffectSnapshots {
public:
    struct Recorded {
        hlsl::UniformRegister place;
        int parameter;
    };

    explicit EffectSnapshots(const EffectProgram& program);

    /// The effect's last snapshot, if that plainly still holds. With none, call `update`.
    const EffectSnapshot* current(EffectState& state) const {
        DrawNotes& notes = state.draw_notes();
        if (notes.snapshot == nullptr || notes.snapshot->generation != notes.generation) {
            return nullptr;
        }
        for (const int parameter : notes.changed) {
            if (!is_recorded(*notes.snapshot, parameter)) {
                return nullptr;
            }
        }
        notes.changed.clear();
        return notes.snapshot;
    }
    const EffectSnapshot& update(EffectState& state);

    /// It only ever grows at its end.
    std::span<const Recorded> recorded() const { return recorded_; }
    /// Whether any state of the effect is computed from the register.
    bool steers_states(const hlsl::UniformRegister& place) const { return place.is_among(in_states_); }

    /// The batch is over.
    void give_back();
    std::size_t taken() const { return taken_; }

private:
    bool is_recorded(const EffectSnapshot& snapshot, int parameter) const {
        return first_recorded_[parameter] < snapshot.recorded && snapshot.values.set_by_program[parameter];
    }
    bool differs(const EffectValues& a, const EffectValues& b, int parameter) const;
    void try_recording(int parameter);
    const EffectSnapshot& take(const EffectState& state);
    void classify(EffectSnapshot& snapshot) const;

    const EffectProgram& program_;
    std::vector<hlsl::UniformRegister> in_states_;
    std::vector<std::vector<hlsl::UniformRegister>> registers_; ///< By parameter.
    std::vector<Recorded> recorded_;
    std::vector<std::size_t> first_recorded_; ///< By parameter; past any count for one that is not recorded.
    std::vector<std::unique_ptr<EffectSnapshot>> pool_;
    std::size_t taken_ = 0;
    std::array<const EffectSnapshot*, 512> buckets_{}; ///< The newest, by a hash of their textures.
};

} // namespace southpaw::render
