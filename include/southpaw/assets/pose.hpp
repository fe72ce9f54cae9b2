#pragma once

#include <southpaw/assets/model_file.hpp>

#include <memory>
#include <span>

namespace southpaw {

/// A model's nodes and clips, without its meshes. It never changes, and copies share it.
class Skeleton {
public:
    /// Throws UsageError if a parent, a channel or a track breaks its contract.
    explicit Skeleton(const ModelData& model);

    std::span<const ModelNode> nodes() const;
    std::span<const Clip> clips() const;

    /// The first of that name. These throw UsageError, with the nearest names, if there is none.
    int node_index(std::string_view name) const;
    int clip_index(std::string_view name) const;

    /// Whether one is a copy of the other.
    bool operator==(const Skeleton&) const = default;

private:
    friend class Pose;
    struct Shared;

    std::shared_ptr<const Shared> shared_;
};

/// What a clip does outside its duration: it repeats, or stays at its first or last pose.
enum class Playback : std::uint8_t { loop, hold };

/// A transform for each node of a skeleton. Keep one for each character: only making it allocates. Different
/// poses may be used on different threads. An index or a name that does not exist throws UsageError.
class Pose {
public:
    /// At rest, as the file has its nodes.
    explicit Pose(Skeleton skeleton);

    const Skeleton& skeleton() const { return skeleton_; }

    Pose& rest();
    /// Becomes the clip's pose at `time` seconds. What the clip does not move is at rest.
    Pose& sample(int clip, double time, Playback playback = Playback::loop);
    Pose& sample(std::string_view clip, double time, Playback playback = Playback::loop);
    /// Moves `part` of the way, from 0 to 1, to a pose with as many nodes.
    Pose& blend(const Pose& other, float part);

    /// From a node to its parent. Change it to turn a head, say.
    Transform& local(int node);
    const Transform& local(int node) const;

    /// From one node to the model's space: where to draw what a hand holds.
    Matrix node_to_model(int node) const;
    /// The same for every node, in `matrices`, which it resizes.
    void nodes_to_model(std::vector<Matrix>& matrices) const;

private:
    Matrix local_matrix(std::size_t node) const;

    Skeleton skeleton_;
    std::vector<Transform> locals_;
};

/// A skinned mesh as it stands in the model's space, without its weights: for ray tests, bounds and export.
/// Throws UsageError if the mesh has no weights, or if a bone or a node is missing.
MeshData posed_mesh(MeshData mesh, const Skin& skin, std::span<const Matrix> nodes_to_model);

} // namespace southpaw
