#pragma once

#include "gpu/draw_state.hpp"

namespace southpaw::gpu {

/// Direct3D 11 has no fans, so they are drawn as lists. These are the 32-bit indices of the list, in
/// transient memory, for a draw of at least three vertices whose ranges have been checked.
BufferSlice fan_as_list(const DrawState& state, const Draw& draw, bool indexed);

} // namespace southpaw::gpu
