#pragma once

#include "assets/model/builder.hpp"
#include "assets/model/x_syntax.hpp"

namespace southpaw::assets {

/// Adds a clip for each AnimationSet. The builder has the frames already.
void read_x_clips(const XObject& root, ModelBuilder& builder);

} // namespace southpaw::assets
