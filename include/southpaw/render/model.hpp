#pragma once

#include <southpaw/assets/pose.hpp>
#include <southpaw/render/material.hpp>
#include <southpaw/render/mesh.hpp>

#include <functional>

namespace southpaw {

namespace render {
struct ModelParts;
}

/// Meshes with their materials and places. Copies share them, and draws of one model are folded together. It
/// belongs to its device's thread.
class Model {
public:
    /// Throws UsageError if a map is not flat, or the environment map is not a cube.
    explicit Model(const Mesh& mesh, const Material& material = {});
    /// If the data is that of a `file`, its textures are read from there again after a lost device, and keep
    /// no copy in main memory. Throws UsageError if the data refers to a part that it does not have.
    Model(Device& device, ModelData data, const std::filesystem::path& file = {});

    /// Reads any file that load_model_data does. Throws FileError; warnings go to the device's log.
    static Model load(Device& device, const std::filesystem::path& file, const ModelOptions& options = {});

    /// The same meshes and skeleton, with a copy of each material as `change` leaves it.
    Model with_materials(const std::function<void(Material&)>& change) const;

    /// Its nodes and clips. `Pose pose(model.skeleton())` animates it; the members that take a pose throw
    /// UsageError for one with another number of nodes.
    const Skeleton& skeleton() const;

    /// At rest.
    const Box& bounds() const;
    /// It visits every skinned vertex.
    Box bounds(const Pose& pose) const;

    /// The nearest hit on the model as `world` places it, in the ray's space. Both sides of a triangle count.
    std::optional<RayHit> hit(const Ray& ray, const Matrix& world = {}) const;
    std::optional<RayHit> hit(const Ray& ray, const Pose& pose, const Matrix& world = {}) const;

    /// For reloading: this and all its copies become `fresh`. Where an older pose no longer fits, it shows
    /// the model at rest.
    void replace(const Model& fresh) const;
    /// How many copies there are.
    long use_count() const { return parts_.use_count(); }

private:
    friend render::ModelParts;

    explicit Model(std::shared_ptr<render::ModelParts> parts) : parts_(std::move(parts)) {}

    std::shared_ptr<render::ModelParts> parts_;
};

} // namespace southpaw
