#pragma once

#include "assets/model/gltf_data.hpp"

namespace southpaw::assets {

/// Adds one of the document's materials, and its maps, to the model. Throws as GltfData does.
Surface add_gltf_surface(const GltfData& data, const Json& source, ModelBuilder& builder);

} // namespace southpaw::assets
