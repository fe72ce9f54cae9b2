#pragma once

#include "subject/content.hpp"

namespace southpaw::tool {

/// What `--mesh` takes beside a file.
inline constexpr auto built_in_meshes =
    std::to_array<std::string_view>({"sphere", "cube", "plane", "torus", "still-life", "screen"});

/// Null for any other name.
std::unique_ptr<Content> make_built_in_mesh(Device& device, std::string_view name);

} // namespace southpaw::tool
