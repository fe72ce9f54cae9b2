#pragma once

#include <southpaw/hlsl/effect_data.hpp>

// An effect as a file that needs no source and no compiling. docs/effects.md describes it.
namespace southpaw::hlsl {

/// Of the files that encode_effect writes. decode_effect reads this and every earlier one.
inline constexpr std::uint32_t precompiled_version = 2;

/// Whether the content starts as a precompiled effect does, which no HLSL text can.
bool is_precompiled(std::span<const std::byte> content);

/// The same effect always gives the same bytes.
Bytes encode_effect(const EffectData& effect);

/// `file` names the content in errors. Throws FileError if it is cut short, damaged or of a later version.
EffectData decode_effect(std::span<const std::byte> content, const std::filesystem::path& file);

} // namespace southpaw::hlsl
