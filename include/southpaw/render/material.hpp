#pragma once

#include <southpaw/assets/model_file.hpp>
#include <southpaw/gpu/texture.hpp>

namespace southpaw {

/// How the standard material shades a mesh. What is left as it is here costs nothing.
struct Material {
    Color diffuse = Color::white(); ///< Multiplies the texture, the vertex colours and the tint of the draw.
    Texture texture;
    Color specular = Color::black();
    float specular_power = 16;
    Color emissive = Color::black(); ///< It shows without light. The tint of the draw multiplies it.
    bool lit = true;                 ///< If not, the surface has its diffuse colour whatever the light.
    bool two_sided = false;
    /// With `opaque`, the alpha of the texture and of the vertices is ignored. A diffuse colour or a tint
    /// with alpha below 1 blends in any case.
    Transparency transparency = Transparency::opaque;
    float alpha_cutoff = 0.5F;
    SamplerState sampler = SamplerState::of(Filter::linear, AddressMode::wrap); ///< For all flat maps.

    Texture normal_map; ///< In tangent space. Its blue is not read, so two channels are enough.
    /// Multiplies the map's x and y, which then point the way that u and v grow. Make y negative for a map
    /// whose green points up.
    Vec2 normal_scale{1, 1};
    Texture specular_map; ///< Multiplies `specular` and `reflection`.
    Texture emissive_map; ///< Multiplies `emissive`.
    /// How much it mirrors when seen head on; it mirrors more at a glancing angle.
    Color reflection = Color::black();
    Texture environment_map; ///< The cube that it mirrors. With none, it mirrors the scene's sky.

    bool additive = false;    ///< It is blended, and adds to what is behind it: for glows and flames.
    bool casts_shadow = true; ///< What is blended casts none.
    bool fogged = true;
    std::string name; ///< As in the model's file.

    bool operator==(const Material&) const = default;
};

} // namespace southpaw
