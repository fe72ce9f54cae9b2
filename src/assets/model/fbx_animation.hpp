#pragma once

#include "assets/model/builder.hpp"
#include "assets/model/fbx_document.hpp"

#include <array>

namespace southpaw::assets {

/// What FBX animates: a translation, Euler angles in degrees, and a scale.
using FbxMotion = std::array<Vec3, 3>;

/// The pivots, offsets and fixed rotations between which a model's motion acts.
class FbxJoint {
public:
    /// `parent` is null for an outermost model.
    FbxJoint(const FbxProperties& model, const FbxJoint* parent);

    const FbxMotion& rest() const { return rest_; }
    Transform transform(const FbxMotion& motion) const;

private:
    FbxMotion rest_;
    int rotation_order_ = 0;
    Quaternion before_;
    Quaternion after_;
    Vec3 rotation_pivot_;
    Vec3 rotation_offset_;
    Vec3 scaling_pivot_;
    Vec3 scaling_offset_;
    Vec3 undone_scale_{1};
};

/// What moves a model's geometry, and not its children.
Transform geometric_transform(const FbxProperties& model);

struct FbxNode {
    int node = 0;
    FbxJoint joint;
};

using FbxNodes = std::map<const FbxObject*, FbxNode>; ///< By their models.

/// Adds a clip for an AnimationStack, if it moves any node. Throws BadContent.
void add_fbx_clip(const FbxObject& stack, const FbxNodes& nodes, ModelBuilder& builder);

} // namespace southpaw::assets
