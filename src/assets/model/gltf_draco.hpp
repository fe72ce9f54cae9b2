#pragma once

#include "assets/model/gltf_data.hpp"

namespace southpaw::assets {

inline constexpr const char* draco_extension = "KHR_draco_mesh_compression";

struct DracoPrimitive {
    std::size_t vertex_count = 0;
    std::vector<double> indices;
    std::map<std::string, std::vector<double>> attributes; ///< Not yet normalised.
};

/// Takes a primitive's extension. Throws as GltfData does.
DracoPrimitive decode_draco(const GltfData& data, const Json& extension, ModelBuilder& builder);

} // namespace southpaw::assets
