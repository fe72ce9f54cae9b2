#pragma once

namespace southpaw::gpu {

/// By how much the shift to Direct3D 9's pixel centres falls short of half a pixel, so that a sample exactly
/// between two texels takes the later one, as it did there.
inline constexpr float direct3d9_centre_bias = 1.0F / 128;

} // namespace southpaw::gpu
