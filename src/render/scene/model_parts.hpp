#pragma once

#include "render/scene/features.hpp"
#include "render/scene/rows.hpp"

#include <southpaw/render/lighting.hpp>
#include <southpaw/render/model.hpp>

namespace southpaw::render {

/// The queues that a solid instance may go to: the view's for each handedness, then one for each cascade.
enum Lane : std::uint8_t {
    plain_lane,
    mirrored_lane,
    first_shadow_lane,
    lane_count = first_shadow_lane + max_shadow_cascades
};

/// A mesh with a material: what one instanced draw repeats.
struct Surface : std::enable_shared_from_this<Surface> {
    /// Equal ones are one object, so that their draws fold. Throws UsageError if a map is of the wrong kind.
    static std::shared_ptr<const Surface> of(const Mesh& mesh, const Material& material,
                                             bool skinned = false);

    Surface(Mesh shape, Material look, bool skinned);
    ~Surface();
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;

    /// Notes that let a scene find and size the surface's batches without a search. They are only hints, and
    /// the scene checks them.
    struct BatchHint {
        std::uint32_t index = 0;
        std::uint32_t instances = 0;
    };

    Mesh mesh;
    Extent extent{mesh.bounds()};
    bool blends; ///< Whatever the tint.
    bool casts_shadow;
    Features features;
    mutable std::array<BatchHint, lane_count> hints{};
    mutable std::uint32_t blended_hint = 0;
    std::size_t material_hash;
    Material material;
};

/// A Skin, as one mesh uses it.
struct Rig {
    Skin skin;
    /// The bones that move any vertex, each with a box round those. A skinned vertex is between its bones'
    /// boxes.
    std::vector<std::pair<std::size_t, Extent>> moving_bones;
};

struct Placement {
    std::shared_ptr<const Surface> surface;
    bool is_plain = true; ///< At rest, it has neither a transform nor a rig. That is common, and quick.
    int node = 0;
    std::shared_ptr<const Rig> rig;
};

/// The content of a Model.
struct ModelParts {
    static const ModelParts& of(const Model& model) { return *model.parts_; }

    /// From each node to the model's space, in `matrices`. Throws UsageError if the pose does not fit.
    void place_nodes(const Pose& pose, std::vector<Matrix>& matrices) const;

    std::vector<Placement> placements;
    Skeleton skeleton;
    std::vector<Matrix> rest; ///< From each node to the model's space.
    Box bounds;
    bool was_replaced = false;
};

} // namespace southpaw::render
