#pragma once

#include "assets/model/fbx_material.hpp"

#include <functional>

namespace southpaw::assets {

/// Gives the material for a number in a geometry's list of them.
using FbxSlots = std::function<const FbxSurface&(double slot)>;

/// One mesh for each material, by its number in the model. `weights` is empty or has one for each of the
/// geometry's points. Throws BadContent.
std::map<int, MeshData> read_fbx_geometry(const FbxObject& geometry, const FbxSlots& slots,
                                          std::span<const BoneWeights> weights, ModelBuilder& builder);

} // namespace southpaw::assets
