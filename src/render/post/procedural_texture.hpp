#pragma once

#include <southpaw/gpu/device.hpp>
#include <southpaw/gpu/texture.hpp>
#include <southpaw/hlsl/effect_data.hpp>

namespace southpaw::render {

/// For a texture parameter whose annotation `Function` names a texture shader: what that function gives for
/// each texel, as D3DXFillTextureTX made it. No texture for any other parameter, or, with a warning, if it
/// cannot be made.
Texture make_procedural_texture(Device& device, const hlsl::EffectData& effect,
                                const hlsl::Parameter& parameter);

} // namespace southpaw::render
