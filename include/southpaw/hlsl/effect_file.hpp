#pragma once

#include <southpaw/hlsl/compiler.hpp>

namespace southpaw::hlsl {

/// Reads a precompiled effect, or compiles HLSL, whichever the file holds. Throws FileError or CompileError.
/// Macros cannot change a precompiled effect, so giving any is an error. One that lacks any of
/// `options.forms` is compiled again, from the text that it holds.
EffectData load_effect(const std::filesystem::path& file, const Options& options = {});

} // namespace southpaw::hlsl
