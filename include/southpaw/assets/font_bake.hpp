#pragma once

#include <southpaw/assets/font_file.hpp>
#include <southpaw/core/log.hpp>

namespace southpaw {

/// Lengths are pixels.
struct BakeOptions {
    int size = 32;          ///< Of the em, from 1 to 1,024.
    std::string characters; ///< UTF-8, in any order. Empty means printable ASCII. The space is always added.
    int outline = 0;        ///< The thickness of a black line round each white glyph, up to 64.
    int padding = 0;        ///< Clear texels round each glyph, for a glow or shadow added later, up to 64.
    int page_side = 2048;   ///< The most that a page measures, from 16 to 16,384.
    int face = 0;           ///< Which one of a collection.
};

/// Draws characters of a TrueType or OpenType file into a bitmap font, with their kerning. Those that it
/// lacks are left out, with a warning. Throws FileError, or UsageError if the options cannot be met.
FontData bake_font(const std::filesystem::path& file, const BakeOptions& options = {}, const Log& log = {});

} // namespace southpaw
