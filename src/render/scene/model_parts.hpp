#pragma once

#include <southpaw/render/model.hpp>

namespace southpaw::render {

/// A mesh with a material: what one instanced draw repeats.
struct Surface {
    Surface(Mesh shape, Material look) : mesh(std::move(shape)), material(std::move(look)) {}

    Mesh mesh;
    Material material;
    Vec3 center = mesh.bounds().center();

    /// Notes that let a scene find and size the surface's batches without a search: one for each handedness.
    /// They are only hints, and the scene checks them.
    struct BatchHint {
        std::size_t index = 0;
        std::size_t instances = 0;
    };
    mutable std::array<BatchHint, 2> hints{};
};

struct Placement {
    std::shared_ptr<const Surface> surface;
    std::optional<Matrix> transform; ///< Nothing for the identity, which is common and saves a product.

    Matrix in(const Matrix& world) const { return transform ? *transform * world : world; }
};

/// The content of a Model.
struct ModelParts {
    std::vector<Placement> placements;
    Box bounds;
};

} // namespace southpaw::render
