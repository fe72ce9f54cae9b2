#pragma once

#include "render/scene/effect_instancer.hpp"

namespace southpaw::render {

/// What scenes keep for an EffectProgram. Only one scene has draws waiting at a time, so they all share it.
struct EffectWorkshop {
    explicit EffectWorkshop(EffectProgram& owner) : program(owner) {}

    static EffectWorkshop& of(EffectProgram& program) {
        if (!program.workshop) [[unlikely]] {
            program.workshop = std::make_shared<EffectWorkshop>(program);
        }
        return *program.workshop;
    }

    /// The batch is over, and nothing that it used is kept alive.
    void give_back() {
        snapshots.give_back();
        values.release_objects();
        adopted = nullptr;
    }

    EffectProgram& program;
    EffectSnapshots snapshots{program};
    EffectInstancer instancer{program, snapshots};

    /// What draws are made with: a snapshot's values, with the standard ones and a record's on top.
    EffectValues values{program.data};
    const EffectSnapshot* adopted = nullptr;
    EffectBinder binder{program, values};
};

} // namespace southpaw::render
