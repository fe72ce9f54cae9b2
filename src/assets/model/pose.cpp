#include "assets/model/geometry.hpp"
#include "core/misuse.hpp"

#include <southpaw/assets/pose.hpp>
#include <southpaw/core/names.hpp>

#include <algorithm>
#include <cmath>

namespace southpaw {

struct Skeleton::Shared {
    std::vector<ModelNode> nodes;
    std::vector<Clip> clips;
    std::vector<Transform> rest;
};

namespace {

std::size_t checked_index(int index, std::size_t count, std::string_view kind) {
    if (static_cast<std::size_t>(index) >= count) {
        misuse("there is no {} {}: the model has {}", kind, index, count);
    }
    return index;
}

template <class T>
int index_by_name(std::span<const T> items, std::string_view name, std::string_view kind) {
    const auto found = std::ranges::find(items, name, &T::name);
    if (found == items.end()) {
        std::vector<std::string_view> names(items.size());
        std::ranges::transform(items, names.begin(), &T::name);
        misuse("the model has no {} called '{}'{}", kind, printable(name),
               printable(suggest_names(name, names)));
    }
    return static_cast<int>(found - items.begin());
}

template <class T>
void check_track(const Track<T>& track, const Clip& clip) {
    const std::size_t wanted = track.times.size() * (track.interpolation == Interpolation::cubic ? 3 : 1);
    if (track.values.size() != wanted) {
        misuse("a track of clip '{}' has {} values, and its times call for {}", printable(clip.name),
               track.values.size(), wanted);
    }
    if (!std::ranges::is_sorted(track.times)) {
        misuse("the times of a track of clip '{}' are out of order", printable(clip.name));
    }
}

template <class T>
void sample_track(const Track<T>& track, float time, T& value) {
    if (!track.times.empty()) {
        value = track.at(time);
    }
}

} // namespace

Skeleton::Skeleton(const ModelData& model) {
    Shared shared{model.nodes, model.clips};
    for (const ModelNode& node : model.nodes) {
        if (node.parent && static_cast<std::size_t>(*node.parent) >= shared.rest.size()) {
            misuse("the parent of node {} is {}, which is not an earlier node", shared.rest.size(),
                   *node.parent);
        }
        shared.rest.push_back(node.rest ? *node.rest : Transform::from_matrix(node.transform));
    }
    for (const Clip& clip : model.clips) {
        for (const Channel& channel : clip.channels) {
            checked_index(channel.node, model.nodes.size(), "node");
            check_track(channel.scale, clip);
            check_track(channel.rotation, clip);
            check_track(channel.translation, clip);
        }
    }
    shared_ = std::make_shared<const Shared>(std::move(shared));
}

std::span<const ModelNode> Skeleton::nodes() const {
    return shared_->nodes;
}

std::span<const Clip> Skeleton::clips() const {
    return shared_->clips;
}

int Skeleton::node_index(std::string_view name) const {
    return index_by_name(nodes(), name, "node");
}

int Skeleton::clip_index(std::string_view name) const {
    return index_by_name(clips(), name, "clip");
}

Pose::Pose(Skeleton skeleton) : skeleton_(std::move(skeleton)), locals_(skeleton_.shared_->rest) {}

Pose& Pose::rest() {
    locals_ = skeleton_.shared_->rest;
    return *this;
}

Pose& Pose::sample(int clip, double time, Playback playback) {
    const Clip& played = skeleton_.clips()[checked_index(clip, skeleton_.clips().size(), "clip")];
    if (!std::isfinite(time)) {
        misuse("a clip cannot be sampled at the time {}", time);
    }
    const double duration = played.duration;
    const bool loops = playback == Playback::loop && duration > 0;
    const auto moment = static_cast<float>(loops ? time - duration * std::floor(time / duration)
                                                 : std::max(std::min(time, duration), 0.0));
    rest();
    for (const Channel& channel : played.channels) {
        Transform& transform = locals_[channel.node];
        sample_track(channel.scale, moment, transform.scale);
        sample_track(channel.rotation, moment, transform.rotation);
        sample_track(channel.translation, moment, transform.translation);
    }
    return *this;
}

Pose& Pose::sample(std::string_view clip, double time, Playback playback) {
    return sample(skeleton_.clip_index(clip), time, playback);
}

Pose& Pose::blend(const Pose& other, float part) {
    if (other.locals_.size() != locals_.size()) {
        misuse("a pose of {} nodes cannot blend with one of {}", locals_.size(), other.locals_.size());
    }
    if (part >= 1) {
        locals_ = other.locals_;
    } else if (part > 0) {
        for (std::size_t i = 0; i < locals_.size(); ++i) {
            locals_[i] = southpaw::blend(locals_[i], other.locals_[i], part);
        }
    }
    return *this;
}

Transform& Pose::local(int node) {
    return locals_[checked_index(node, locals_.size(), "node")];
}

const Transform& Pose::local(int node) const {
    return locals_[checked_index(node, locals_.size(), "node")];
}

Matrix Pose::local_matrix(std::size_t node) const {
    // A node at rest keeps the file's own matrix, and so any shear.
    const Skeleton::Shared& shared = *skeleton_.shared_;
    return locals_[node] == shared.rest[node] ? shared.nodes[node].transform : locals_[node].matrix();
}

Matrix Pose::node_to_model(int node) const {
    Matrix matrix = local_matrix(checked_index(node, locals_.size(), "node"));
    const std::span<const ModelNode> nodes = skeleton_.nodes();
    for (auto parent = nodes[node].parent; parent; parent = nodes[*parent].parent) {
        matrix = matrix * local_matrix(*parent);
    }
    return matrix;
}

void Pose::nodes_to_model(std::vector<Matrix>& matrices) const {
    const std::span<const ModelNode> nodes = skeleton_.nodes();
    matrices.resize(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        matrices[i] = nodes[i].parent ? local_matrix(i) * matrices[*nodes[i].parent] : local_matrix(i);
    }
}

MeshData posed_mesh(MeshData mesh, const Skin& skin, std::span<const Matrix> nodes_to_model) {
    const auto fits = [&](const auto& values) { return values.size() == mesh.positions.size(); };
    if (!fits(mesh.bone_weights) || !(mesh.normals.empty() || fits(mesh.normals)) ||
        !(mesh.tangents.empty() || fits(mesh.tangents))) {
        misuse(
            "a mesh to pose needs bone weights for each position, and as many normals and tangents or none");
    }
    std::vector<Matrix> bones;
    bones.reserve(skin.bones.size());
    for (const Bone& bone : skin.bones) {
        bones.push_back(bone.inverse_bind *
                        nodes_to_model[checked_index(bone.node, nodes_to_model.size(), "node")]);
    }
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const BoneWeights& pull = mesh.bone_weights[vertex];
        Matrix sum(Vec4(0), Vec4(0), Vec4(0), Vec4(0));
        for (int i = 0; i < 4; ++i) {
            const Matrix& bone = bones[checked_index(pull.bones[i], bones.size(), "bone")];
            for (int row = 0; row < 4; ++row) {
                sum[row] += bone[row] * pull.weights[i];
            }
        }
        assets::transform_vertex(mesh, vertex, sum);
    }
    mesh.bone_weights = {};
    return mesh;
}

} // namespace southpaw
