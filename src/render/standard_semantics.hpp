#pragma once

#include <southpaw/core/fixed_function_state.hpp>
#include <southpaw/hlsl/instancing.hpp>

// Finds the parameters of an effect that a scene fills in. standard_values.hpp gives them their values.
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

enum class Quantity : std::uint8_t {
    matrix,
    time,
    viewport_size,
    camera_position,
    clipping_depths,
    ambient,
    fog_color,
    fog_start,
    fog_end,
    fog_density,
    // Of a light.
    light_position,
    light_direction,
    light_color,
    light_range,
    light_inner_angle,
    light_outer_angle,
    light_count,
    // Of a material.
    diffuse,
    specular,
    emissive,
    specular_power,
    opacity,
};

/// The n-th of a scene's lights of one type, or of any.
struct LightChoice {
    std::optional<LightType> type;
    int index = 0; ///< For a count, the most that the effect has room for.
};

enum class Space : std::uint8_t { world, view, object };

/// A scalar, vector or matrix: a parameter, or a part of one.
struct StandardUse {
    bool depends_on_world() const { return recipe.world || space == Space::object; }

    Quantity quantity = Quantity::matrix;
    MatrixRecipe recipe;
    std::optional<LightChoice> light; ///< For a matrix too, if it is that of a light's frustum.
    Space space = Space::world;

    int parameter = 0;
    const hlsl::ParameterType* type = nullptr;
    std::vector<hlsl::UniformRegister> registers;
    /// Its initialiser stays until the scene or the material has something other than its own defaults.
    bool has_initializer = false;
};

/// They point into `effect`.
std::vector<StandardUse> find_standard_uses(const hlsl::EffectData& effect);

/// A texture parameter that takes one of a material's maps, or else a file.
struct TextureUse {
    enum class Map : std::uint8_t { none, diffuse, normal, specular, emissive, environment };

    int parameter = 0;
    Map map = Map::none;
    std::string file;
    ResourceShape shape = ResourceShape::none; ///< As the shaders read it.
};

std::vector<TextureUse> find_texture_uses(const hlsl::EffectData& effect);

} // namespace southpaw::render
