#pragma once

#include "assets/model/builder.hpp"

namespace southpaw::assets {

/// A skin of the model, and its weights for each vertex of one mesh.
struct Skinning {
    int skin = 0;
    std::vector<BoneWeights> weights;
};

/// Collects how bones pull at the vertices of a mesh, and keeps the four strongest for each.
class WeightTable {
public:
    WeightTable(std::size_t vertex_count, ModelBuilder& builder);

    /// Throws BadContent if there is no such vertex, or the weight is not finite.
    void add(double vertex, std::size_t bone, float weight);

    /// Each adds up to 1. A vertex that no bone pulls follows `spare_bone`.
    std::vector<BoneWeights> finish(std::size_t spare_bone);
    /// Adds the skin to the model. Vertices that no bone pulls follow `node`.
    Skinning finish(Skin skin, int node);

private:
    ModelBuilder& builder_;
    std::vector<BoneWeights> vertices_;
    float heaviest_dropped_ = 0;
};

} // namespace southpaw::assets
