#pragma once

#include <southpaw/assets/font_file.hpp>

namespace southpaw::assets {

/// Reads a page into the form that FontData::pages promises. Throws FileError.
Image load_page(const std::filesystem::path& file, const FontDescriptor& descriptor);

} // namespace southpaw::assets
