#pragma once

#include "render/scene/features.hpp"

#include <southpaw/render/lighting.hpp>
#include <southpaw/render/model.hpp>

namespace southpaw::render {

/// A box in the form that is quickest to cull.
struct Extent {
    explicit Extent(const Box& box) : center(box.center()), half(box.size() / 2.0F) {}
    Extent(Vec3 middle, Vec3 half_size) : center(middle), half(half_size) {}

    /// The least axis-aligned one round this, when it is transformed.
    Extent in(const Matrix& matrix) const {
        return {matrix.transform_point(center),
                abs(matrix[0]) * half.x + abs(matrix[1]) * half.y + abs(matrix[2]) * half.z};
    }

    Vec3 center;
    Vec3 half;
};

/// The queues that a solid instance may go to: the view's for each handedness, then one for each cascade.
enum Lane : std::uint8_t {
    plain_lane,
    mirrored_lane,
    first_shadow_lane,
    lane_count = first_shadow_lane + max_shadow_cascades
};

/// A mesh with a material: what one instanced draw repeats.
struct Surface {
    /// Throws UsageError if a map is of the wrong kind.
    Surface(Mesh shape, Material look, bool skinned = false);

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
    mutable std::array<std::uint32_t, 2> effect_hints{}; ///< The same for its last batch with an effect.
    Material material;
};

/// A Skin, as one mesh uses it.
struct Rig {
    Skin skin;
    /// For each bone, round the vertices that it moves. A skinned vertex is between its bones' boxes.
    std::vector<Box> reach;
    int leading_bone = 0; ///< Says whether the mesh is mirrored.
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
