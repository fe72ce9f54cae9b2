#pragma once

#include <southpaw/assets/font_file.hpp>

namespace southpaw::assets {

/// Reads the pages that the descriptor in `file` names, into the form that FontData::pages promises. Throws
/// BadContent, or FileError for a damaged page.
FontData with_pages(FontDescriptor descriptor, const std::filesystem::path& file,
                    std::optional<GlyphKind> kind);

} // namespace southpaw::assets
