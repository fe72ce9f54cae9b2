#pragma once

#include <southpaw/core/image.hpp>
#include <southpaw/hlsl/effect_data.hpp>

namespace southpaw::render {

/// What the annotations of a texture parameter ask of a render target.
struct TargetTexture {
    ImageDesc desc;
    bool lacks_alpha = false; ///< Its alpha must read as 1, although `desc.format` has one.
};

/// Throws FileError.
TargetTexture describe_target(const hlsl::EffectData& effect, const hlsl::Parameter& parameter, bool is_depth,
                              Size viewport);

/// The same for a flat or volume texture that a function fills, with one level.
ImageDesc describe_procedural(const hlsl::EffectData& effect, const hlsl::Parameter& parameter,
                              Size usual_size);

} // namespace southpaw::render
