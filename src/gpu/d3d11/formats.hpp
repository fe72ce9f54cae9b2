#pragma once

#include "gpu/d3d11/api.hpp"

namespace southpaw::gpu::d3d11 {

/// A texture that is seen in more than one format must be stored without a type.
struct Formats {
    DXGI_FORMAT stored;
    DXGI_FORMAT read;     ///< By shaders, and as a vertex attribute.
    DXGI_FORMAT attached; ///< As a target.
    DXGI_FORMAT as_srgb;  ///< `read`, or its twin that decodes and encodes.
    DXGI_FORMAT as_bits;  ///< `read`, or its twin that does not.
};

Formats formats_of(Format format);

} // namespace southpaw::gpu::d3d11
