#include "assets/model/handedness.hpp"

#include <utility>

namespace southpaw::assets {

namespace {

void reflect(Vec3& vector) {
    vector.z = -vector.z;
}

void reflect(Vec4& tangent) {
    tangent *= Vec4(1, 1, -1, -1);
}

void reflect(Quaternion& q) {
    q = {-q.x, -q.y, q.z, q.w};
}

void reflect(Matrix& matrix) {
    const Matrix mirror = Matrix::scaling({1, 1, -1});
    matrix = mirror * matrix * mirror;
}

template <class T>
void reflect(std::vector<T>& values) {
    for (T& value : values) {
        reflect(value);
    }
}

/// The skinned meshes whose winding their bones reverse already.
std::vector<bool> mirrored_by_bones(const ModelData& model, std::span<const Matrix> nodes_to_model) {
    std::vector<bool> mirrored(model.meshes.size());
    for (const ModelNode& node : model.nodes) {
        for (const ModelPart& part : node.parts) {
            if (part.skin) {
                const Bone& bone =
                    model.skins[*part.skin].bones[model.meshes[part.mesh].bone_weights[0].bones[0]];
                mirrored[part.mesh] = (bone.inverse_bind * nodes_to_model[bone.node]).mirrors();
            }
        }
    }
    return mirrored;
}

} // namespace

void make_left_handed(ModelData& model, std::span<const Matrix> nodes_to_model) {
    const std::vector<bool> keeps_winding = mirrored_by_bones(model, nodes_to_model);
    for (std::size_t i = 0; i < model.meshes.size(); ++i) {
        MeshData& mesh = model.meshes[i];
        reflect(mesh.positions);
        reflect(mesh.normals);
        reflect(mesh.tangents);
        for (std::size_t corner = 0; !keeps_winding[i] && corner < mesh.indices.size(); corner += 3) {
            std::swap(mesh.indices[corner + 1], mesh.indices[corner + 2]);
        }
    }
    for (ModelNode& node : model.nodes) {
        reflect(node.transform);
        if (node.rest) {
            reflect(node.rest->rotation);
            reflect(node.rest->translation);
        }
    }
    for (Skin& skin : model.skins) {
        for (Bone& bone : skin.bones) {
            reflect(bone.inverse_bind);
        }
    }
    for (Clip& clip : model.clips) {
        for (Channel& channel : clip.channels) {
            reflect(channel.rotation.values);
            reflect(channel.translation.values);
        }
    }
}

} // namespace southpaw::assets
