#pragma once

#include "render/scene/model_parts.hpp"
#include "render/scene/view.hpp"

namespace southpaw::render {

/// All that the GPU is told of one copy of a mesh. It fills one cache line.
struct Instance {
    Instance(const Matrix& world, Color color)
        : columns{{{world[0].x, world[1].x, world[2].x, world[3].x},
                   {world[0].y, world[1].y, world[2].y, world[3].y},
                   {world[0].z, world[1].z, world[2].z, world[3].z}}},
          tint(color) {}

    std::array<Vec4, 3> columns;
    Color tint;
};

/// What decides a draw's state, besides its material.
struct DrawMode {
    bool mirrored = false;
    bool blended = false;

    bool operator==(const DrawMode&) const = default;
};

/// Draws instances with shaders/standard.fx.
class StandardMaterial {
public:
    explicit StandardMaterial(Device& device);

    void set_view(const View& view);
    void draw(Context& context, const Surface& surface, DrawMode mode, const BufferSlice& instances);

private:
    Effect effect_;
    EffectParameter diffuse_ = effect_.parameter("Diffuse");
    EffectParameter specular_ = effect_.parameter("Specular");
    EffectParameter specular_power_ = effect_.parameter("SpecularPower");
    EffectParameter emissive_ = effect_.parameter("Emissive");
    EffectParameter alpha_cutoff_ = effect_.parameter("AlphaCutoff");
    EffectParameter least_alpha_ = effect_.parameter("LeastAlpha");
    EffectParameter map_is_premultiplied_ = effect_.parameter("MapIsPremultiplied");
    EffectParameter map_ = effect_.parameter("DiffuseMap");
    EffectParameter sampler_ = effect_.parameter("DiffuseSampler");
    Texture white_;
    VertexLayout layout_;
};

} // namespace southpaw::render
