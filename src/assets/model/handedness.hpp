#pragma once

#include <southpaw/assets/model_file.hpp>

#include <span>

namespace southpaw::assets {

/// Negates z throughout a right-handed model, and makes its front faces clockwise. It looks as it did.
void make_left_handed(ModelData& model, std::span<const Matrix> nodes_to_model);

} // namespace southpaw::assets
