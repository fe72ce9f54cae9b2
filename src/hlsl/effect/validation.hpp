#pragma once

#include <southpaw/hlsl/effect_data.hpp>

namespace southpaw::hlsl {

/// Tests every index, size and enumerator that the users of an effect rely on. Throws FileError.
void validate(const EffectData& effect, const std::filesystem::path& file);

} // namespace southpaw::hlsl
