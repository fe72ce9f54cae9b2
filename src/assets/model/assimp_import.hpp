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
    /// The job's materials are only names, each a number that this understands. Any other is the default.
    std::function<Surface(std::size_t number)> add_surface;
    /// If set, it gives the name to show for one that was made up to be unique.
    std::function<std::string(const std::string& name)> original_node_name;
};

void import_with_assimp(const AssimpJob& job, ModelBuilder& builder);

} // namespace southpaw::assets
