#pragma once

#include "subject/content.hpp"

namespace southpaw::tool {

/// Adds the rows for a model, an image or a font to the present ImGui window.
void show_content_rows(Content& content);

/// "+X" for a cube's face, and a number for anything else.
std::string layer_name(const ImageDesc& image, int layer);

} // namespace southpaw::tool
