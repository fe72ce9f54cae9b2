#pragma once

#include "assets/model/builder.hpp"

namespace southpaw::assets {

// Each takes the content of builder.file(), and throws BadContent or FileError.

void read_x(ByteView content, ModelBuilder& builder);
void read_obj(ByteView content, ModelBuilder& builder);
/// Either the JSON or the binary form.
void read_gltf(ByteView content, ModelBuilder& builder);

} // namespace southpaw::assets
