#pragma once

#include "assets/model/builder.hpp"

#include <functional>

namespace southpaw::assets {

/// A material, and the texture coordinates that it wants.
struct Surface {
    int material = 0;
    unsigned texcoord_set = 0;
    /// Applied to (u, v, 0), with v upwards.
    Matrix texcoord_transform;
};

/// One right-handed model for Assimp to read. Assimp sees no file but these, so it neither searches for any
/// nor meets a path that it cannot spell.
struct AssimpJob {
    std::string main_file; ///< Its ending chooses the format.
    std::map<std::string, ByteView> files;
    Shading shading = Shading::smooth;
    /// If set, it replaces the materials that Assimp reads.
    std::function<Surface(const std::string& name)> surface_by_name;
    /// Otherwise this adds the image that such a material names.
    std::function<int(const std::string& name)> image_by_name;
    /// If set, it gives the name to show for one that was made up to be unique.
    std::function<std::string(const std::string& name)> original_node_name;
};

void import_with_assimp(const AssimpJob& job, ModelBuilder& builder);

} // namespace southpaw::assets
