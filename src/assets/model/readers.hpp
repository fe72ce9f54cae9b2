#pragma once

#include "assets/model/builder.hpp"

namespace southpaw::assets {

// Each takes the content of builder.file(), in any form that its format has, and throws BadContent or
// FileError.

void read_x(ByteView content, ModelBuilder& builder);
void read_obj(ByteView content, ModelBuilder& builder);
void read_gltf(ByteView content, ModelBuilder& builder);
void read_fbx(ByteView content, ModelBuilder& builder);

} // namespace southpaw::assets
