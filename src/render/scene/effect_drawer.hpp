#pragma once

#include "render/scene/effect_workshop.hpp"
#include "render/scene/mesh_buffers.hpp"

#include <southpaw/render/effect.hpp>
#include <southpaw/render/fixed_function.hpp>

namespace southpaw::render {

/// What some draws with a user's effect have in common.
struct EffectJob {
    /// The passes that it runs.
    std::span<const EffectSnapshot::Pass> passes() const {
        return pass ? std::span(snapshot->passes).subspan(*pass, 1) : snapshot->passes;
    }

    EffectWorkshop* workshop;
    const EffectSnapshot* snapshot;
    const Surface* surface;
    std::optional<int> pass;
    float time;
    bool mirrored;

    bool operator==(const EffectJob&) const = default;
};

/// Draws surfaces with users' effects: many at once where that gives the same picture, and else one by one.
class EffectDrawer {
public:
    explicit EffectDrawer(Device& device);

    /// `runs` holds any draws that became instances before the records were made. It is added to.
    void draw(const RenderTarget& target, const View& view, const EffectJob& job,
              std::vector<InstanceRun>& runs, std::span<const DrawRecord> records,
              const PosedVertices* posed);

private:
    void adopt_values(const Circumstances& now, const Matrix& world);
    void prepare_caller(const RenderTarget& target, const View& view, const Matrix& world);
    void set_fixed_function(const View& view);
    void draw_together(fixed::ShaderVariants& shaders, std::span<const InstanceRun> runs);
    void draw_apart(const Circumstances& now, std::span<const DrawRecord> records,
                    const PosedVertices* posed);
    void set_record(const Circumstances& now, const DrawRecord& record);
    void begin_pass(int index, fixed::ShaderVariants& shaders);
    void draw_mesh(int count, const PosedVertices* posed, const BufferSlice& instances);

    Device& device_;
    FixedFunction fixed_;
    Effect plain_;
    EffectParameter transform_ = plain_.parameter("WorldViewProjection");
    EffectParameter diffuse_ = plain_.parameter("Diffuse");
    Texture white_;

    /// What a Direct3D program would have set before it began a technique: one of Direct3D 9, or a later one.
    Context classic_;
    Context modern_;
    Context context_; ///< One of those, with a pass on top.

    const EffectJob* job_ = nullptr;
    bool is_classic_ = false;
};

} // namespace southpaw::render
