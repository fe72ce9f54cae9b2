#pragma once

#include "assets/model/gltf_data.hpp"

namespace southpaw::assets {

/// How a node uses a primitive.
struct PrimitiveUse {
    Surface surface;
    std::span<const Json> morph_weights;
    std::size_t bone_count = 0; ///< Of its skin, if it has one.
};

/// Whether it has positions, and is made of triangles.
bool has_triangles(const Json& primitive);

/// A primitive that has triangles, with its morph targets at their resting weights. It has bone weights if
/// both it and its node are skinned. Throws as GltfData does.
MeshData read_primitive(const GltfData& data, const Json& primitive, const PrimitiveUse& use,
                        ModelBuilder& builder);

} // namespace southpaw::assets
