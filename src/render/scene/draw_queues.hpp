#pragma once

#include "render/scene/bone_palette.hpp"
#include "render/scene/effect_queue.hpp"
#include "render/scene/line_drawer.hpp"

namespace southpaw::render {

/// All that a scene has waiting. It sends each part of a model to the queues of the pictures that it may show
/// in: the view's and the shadow maps.
class DrawQueues {
public:
    DrawQueues(Device& device, const View& view, const ShadowCascades& cascades)
        : solid(device), blended(device), effects(view, solid, blended), view_(view), cascades_(cascades) {}

    /// `nodes` lead from each node to the model's space. With none, the model is at rest.
    void add(const ModelParts& model, const Matrix* nodes, const Matrix& world, const Color& tint);
    void add(const EffectQueue::Request& request, const ModelParts& model, const Matrix* nodes,
             const Matrix& world);

    /// These do the same for one more copy of a simple model, inline and with no loop. They give false,
    /// having added nothing, for any other draw.
    SOUTHPAW_ALWAYS_INLINE bool add_quickly(const ModelParts& model, const Matrix& world, const Color& tint) {
        const Surface* surface = simple_surface(model);
        if (surface == nullptr || surface->blends || tint.a < 1) {
            return false;
        }
        const Rows rows(world);
        if (!is_in_view(rows.point(surface->extent.center))) {
            return !view_.culler.sees(surface->extent.in(rows));
        }
        Instance* place =
            rows.mirrors() ? nullptr : solid.add_to_open_run(*surface, plain_lane, effects.epoch());
        if (place != nullptr) [[likely]] {
            *place = Instance(rows, tint);
        }
        return place != nullptr;
    }
    SOUTHPAW_ALWAYS_INLINE bool add_quickly(const ModelParts& model, EffectState& effect,
                                            const Matrix& world) {
        const Surface* surface = simple_surface(model);
        const Rows rows(world);
        return surface != nullptr && is_in_view(rows.point(surface->extent.center)) &&
               effects.add_to_last_batch(effect, *surface, rows, view_.time);
    }

    /// A rough measure of the memory in use.
    std::size_t size() const {
        return solid.size() + blended.size() + effects.size() + bones.size() + lines.size();
    }
    void clear();

    SolidQueue solid;
    BlendedQueue blended;
    EffectQueue effects;
    BonePalette bones;
    std::vector<Line> lines;

private:
    /// The model's only one, if that needs neither a node's transform nor a shadow.
    const Surface* simple_surface(const ModelParts& model) const {
        const bool is_simple =
            model.placements.size() == 1 && model.placements[0].is_plain && cascades_.count() == 0;
        return is_simple ? model.placements[0].surface.get() : nullptr;
    }
    /// Or a little nearer than the near plane.
    bool is_in_view(Float4 point) const {
        const Float4 clip = Rows(view_.view_projection).point(point);
        return !any_below(clip.spread<3>(), magnitude(clip));
    }
    bool casts_shadow(const Surface& surface) const { return cascades_.count() > 0 && surface.casts_shadow; }

    /// `make` gives the Instance, which is then built where it belongs.
    template <class Make>
    void add_instance(const Surface& surface, const Extent& extent, const Rows& world, float alpha,
                      Make make);
    template <class Make>
    void add_caster(const Surface& surface, const Extent& extent, Make make);
    void add_rigid(const EffectQueue::Request& request, const Surface& surface, const Rows& world);
    void add_skinned(const EffectQueue::Request& request, const Placement& placement, const Matrix* nodes,
                     const Rows& world);

    const View& view_;
    const ShadowCascades& cascades_;
};

} // namespace southpaw::render
