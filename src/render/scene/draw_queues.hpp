#pragma once

#include "render/scene/bone_palette.hpp"
#include "render/scene/effect_queue.hpp"

namespace southpaw::render {

/// All that a scene has waiting. It sends each part of a model to the queues of the pictures that it may show
/// in: the view's and the shadow maps. What a plain draw runs through is inline.
class DrawQueues {
public:
    DrawQueues(Device& device, const View& view, const ShadowCascades& cascades)
        : solid(device), blended(device), view_(view), cascades_(cascades) {}

    /// `nodes` lead from each node to the model's space. With none, the model is at rest.
    void add(const ModelParts& model, const Matrix* nodes, const Matrix& world, const Color& tint) {
        for (const Placement& placement : model.placements) {
            if (placement.is_plain && nodes == nullptr) [[likely]] {
                add_rigid(*placement.surface, Rows(world), tint);
            } else {
                add_placed(placement, nodes != nullptr ? nodes : model.rest.data(), world, tint);
            }
        }
    }
    void add(const EffectQueue::Request& request, const ModelParts& model, const Matrix* nodes,
             const Matrix& world);

    /// A rough measure of the memory in use.
    std::size_t size() const { return solid.size() + blended.size() + effects.size() + bones.size(); }
    void clear();

    SolidQueue solid;
    BlendedQueue blended;
    EffectQueue effects{solid, blended};
    BonePalette bones;

private:
    void add_rigid(const Surface& surface, const Rows& world, const Color& tint) {
        add_instance(surface, surface.extent.in(world), world, tint.a, [&] { return Instance(world, tint); });
    }
    void add_placed(const Placement& placement, const Matrix* nodes, const Matrix& world, const Color& tint);
    void add_rigid(const EffectQueue::Request& request, const Surface& surface, const Rows& world);
    void add_skinned(const EffectQueue::Request& request, const Placement& placement, const Matrix* nodes,
                     const Rows& world);

    /// `make` gives the Instance, which is then built where it belongs.
    void add_instance(const Surface& surface, const Extent& extent, const Rows& world, float alpha,
                      const auto& make) {
        const bool is_solid = !(alpha < 1) && !surface.blends;
        if (view_.culler.sees(extent)) {
            if (is_solid) [[likely]] {
                Instance* place =
                    solid.add(surface, world.mirrors() ? mirrored_lane : plain_lane, effects.epoch());
                *place = make();
            } else {
                blended.add(surface, make(), world.mirrors(), view_.depth_of(extent));
            }
        }
        if (is_solid && casts_shadow(surface)) {
            add_caster(surface, extent, make);
        }
    }

    bool casts_shadow(const Surface& surface) const { return cascades_.count() > 0 && surface.casts_shadow; }

    void add_caster(const Surface& surface, const Extent& extent, const auto& make) {
        cascades_.for_each_reached(extent, [&](int cascade) {
            Instance* place = solid.add(surface, first_shadow_lane + cascade, 0);
            *place = make();
        });
    }

    const View& view_;
    const ShadowCascades& cascades_;
};

} // namespace southpaw::render
