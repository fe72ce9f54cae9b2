#include "render/scene/draw_queues.hpp"

namespace southpaw::render {

void DrawQueues::add_placed(const Placement& placement, const Matrix* nodes, const Matrix& world,
                            const Color& tint) {
    const Rows rows(world);
    if (!placement.rig) {
        add_rigid(*placement.surface, Rows(nodes[placement.node]) * rows, tint);
        return;
    }
    add_instance(*placement.surface, bones.place(*placement.rig, nodes, rows), rows, tint.a,
                 [&] { return Instance(bones.keep(), tint); });
}

void DrawQueues::add(const EffectQueue::Request& request, const ModelParts& model, const Matrix* nodes,
                     const Matrix& world) {
    const Rows rows(world);
    const Matrix* placed = nodes != nullptr ? nodes : model.rest.data();
    for (const Placement& placement : model.placements) {
        if (placement.rig) {
            add_skinned(request, placement, placed, rows);
        } else {
            const bool is_plain = placement.is_plain && nodes == nullptr;
            add_rigid(request, *placement.surface, is_plain ? rows : Rows(placed[placement.node]) * rows);
        }
    }
}

void DrawQueues::add_rigid(const EffectQueue::Request& request, const Surface& surface, const Rows& world) {
    const EffectSnapshot& snapshot = effects.add(request, surface, world, nullptr);
    if (casts_shadow(surface) && snapshot.casts_shadow && !request.pass) {
        add_caster(surface, surface.extent.in(world), [&] { return Instance(world, Color::white()); });
    }
}

void DrawQueues::add_skinned(const EffectQueue::Request& request, const Placement& placement,
                             const Matrix* nodes, const Rows& world) {
    const Surface& surface = *placement.surface;
    const Extent extent = bones.place(*placement.rig, nodes, Rows(Matrix()));
    const PosedSurface posed{MeshBuffers::of(surface.mesh).posed(bones.placed()), extent};
    const EffectSnapshot& snapshot = effects.add(request, surface, world, &posed);
    if (casts_shadow(surface) && snapshot.casts_shadow && !request.pass) {
        add_caster(surface, bones.place(*placement.rig, nodes, world),
                   [&] { return Instance(bones.keep(), Color::white()); });
    }
}

void DrawQueues::clear() {
    solid.clear();
    blended.clear();
    effects.clear();
    bones.clear();
}

} // namespace southpaw::render
