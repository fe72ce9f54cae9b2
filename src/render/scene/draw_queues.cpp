#include "render/scene/draw_queues.hpp"

namespace southpaw::render {

namespace {

Rows placed_in(const Rows& world, const ModelParts& model, const Placement& placement, const Matrix* nodes) {
    if (nodes == nullptr && placement.is_plain) {
        return world;
    }
    return Rows(nodes != nullptr ? nodes[placement.node] : model.rest[placement.node]) * world;
}

} // namespace

template <class Make>
void DrawQueues::add_caster(const Surface& surface, const Extent& extent, Make make) {
    cascades_.for_each_reached(extent, [&](int cascade) {
        Instance* place = solid.add(surface, first_shadow_lane + cascade, 0);
        *place = make();
    });
}

template <class Make>
void DrawQueues::add_instance(const Surface& surface, const Extent& extent, const Rows& world, float alpha,
                              Make make) {
    const bool blends = surface.blends || alpha < 1;
    if (view_.culler.sees(extent)) {
        if (blends) {
            blended.add(surface, make(), world.mirrors(), view_.depth_of(extent));
        } else {
            Instance* place =
                solid.add(surface, world.mirrors() ? mirrored_lane : plain_lane, effects.epoch());
            *place = make();
        }
    }
    if (!blends && casts_shadow(surface)) {
        add_caster(surface, extent, make);
    }
}

void DrawQueues::add(const ModelParts& model, const Matrix* nodes, const Matrix& world, const Color& tint) {
    const Rows rows(world);
    for (const Placement& placement : model.placements) {
        const Surface& surface = *placement.surface;
        if (placement.rig) {
            const Extent extent =
                bones.place(*placement.rig, nodes != nullptr ? nodes : model.rest.data(), rows);
            add_instance(surface, extent, rows, tint.a, [&] { return Instance(bones.keep(), tint); });
        } else {
            const Rows placed = placed_in(rows, model, placement, nodes);
            add_instance(surface, surface.extent.in(placed), placed, tint.a,
                         [&] { return Instance(placed, tint); });
        }
    }
}

void DrawQueues::add(const EffectQueue::Request& request, const ModelParts& model, const Matrix* nodes,
                     const Matrix& world) {
    const Rows rows(world);
    for (const Placement& placement : model.placements) {
        if (placement.rig) {
            add_skinned(request, placement, nodes != nullptr ? nodes : model.rest.data(), rows);
        } else {
            add_rigid(request, *placement.surface, placed_in(rows, model, placement, nodes));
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
    lines.clear();
}

} // namespace southpaw::render
