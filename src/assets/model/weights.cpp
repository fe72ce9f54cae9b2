#include "assets/model/weights.hpp"

#include <algorithm>

namespace southpaw::assets {

namespace {

std::uint16_t bone_number(std::size_t bone) {
    constexpr std::size_t max_bones = 1 << 16;
    if (bone >= max_bones) {
        refuse("a skin has more than the limit of {} bones", max_bones);
    }
    return static_cast<std::uint16_t>(bone);
}

bool is_unweighted(const BoneWeights& vertex) {
    return vertex.weights[0] == 0;
}

} // namespace

WeightTable::WeightTable(std::size_t vertex_count, ModelBuilder& builder)
    : builder_(builder), vertices_(vertex_count, {.weights = Vec4(0)}) {}

void WeightTable::add(double vertex, std::size_t bone, float weight) {
    if (!is_index(vertex, vertices_.size())) {
        refuse("is damaged: a bone moves vertex {} of a mesh that has {}", vertex, vertices_.size());
    }
    if (!std::isfinite(weight)) {
        refuse("is damaged: the weight of a bone is not a finite number");
    }
    BoneWeights& kept = vertices_[static_cast<std::size_t>(vertex)];
    std::uint16_t number = bone_number(bone);
    for (int i = 0; i < 4; ++i) {
        if (weight > kept.weights[i]) {
            std::swap(weight, kept.weights[i]);
            std::swap(number, kept.bones[i]);
        }
    }
    heaviest_dropped_ = std::max(heaviest_dropped_, weight);
}

std::vector<BoneWeights> WeightTable::finish(std::size_t spare_bone) {
    constexpr float noticeable = 0.05F;
    if (heaviest_dropped_ > noticeable) {
        builder_.warn("some vertices have more than four bones; only the four strongest are kept");
    }
    for (BoneWeights& vertex : vertices_) {
        if (is_unweighted(vertex)) {
            vertex = {.bones = {bone_number(spare_bone)}};
        } else {
            const glm::dvec4 wide(vertex.weights);
            vertex.weights = wide / (wide.x + wide.y + wide.z + wide.w);
        }
    }
    return std::move(vertices_);
}

Skinning WeightTable::finish(Skin skin, int node) {
    const std::size_t spare_bone = skin.bones.size();
    if (std::ranges::any_of(vertices_, is_unweighted)) {
        skin.bones.push_back({node});
    }
    return {builder_.add_skin(std::move(skin)), finish(spare_bone)};
}

} // namespace southpaw::assets
