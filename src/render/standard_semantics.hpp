#pragma once

#include "render/scene/view.hpp"

#include <southpaw/render/effect.hpp>

namespace southpaw::render {

/// A product of the world, view and projection matrices.
struct MatrixRecipe {
    bool world = false;
    bool view = false;
    bool projection = false;
    bool inverse = false;
    bool transpose = false;

    bool operator==(const MatrixRecipe&) const = default;
};

/// Reads a semantic or a name such as "WorldInverseTranspose", "WorldIT" or "g_mViewProj".
std::optional<MatrixRecipe> matrix_recipe(std::string_view name);

/// A parameter that the scene fills in.
struct StandardUse {
    enum class Value : std::uint8_t { matrix, time, viewport_size, camera_position };

    int parameter = 0;
    Value value = Value::matrix;
    MatrixRecipe recipe;
};

std::vector<StandardUse> find_standard_uses(const hlsl::EffectData& effect);

void set_standard_value(const EffectParameter& parameter, const StandardUse& use, const View& view,
                        const Matrix& world);

} // namespace southpaw::render
