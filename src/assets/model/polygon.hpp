#pragma once

#include "assets/model/builder.hpp"

namespace southpaw::assets {

inline constexpr std::size_t max_polygon_corners = 4096; ///< Cutting a concave one is quadratic.

/// Adds the triangles of the polygon whose corners are the mesh's last `corners` positions. It may be
/// concave, and its triangles wind as it does. Throws BadContent if it has too many corners.
void add_polygon(MeshData& mesh, std::size_t corners, ModelBuilder& builder);

} // namespace southpaw::assets
