#pragma once

#include "render/scene/mesh_buffers.hpp"
#include "render/scene/view.hpp"

#include <southpaw/render/effect.hpp>
#include <southpaw/render/fixed_function.hpp>

namespace southpaw::render {

/// Draws surfaces with users' effects.
class EffectDrawer {
public:
    explicit EffectDrawer(Device& device);

    void draw(const RenderTarget& target, const Effect& effect, const Surface& surface, const View& view,
              const Matrix& world, std::optional<int> only, const PosedVertices* posed);

private:
    void set_fixed_function(const Surface& surface, const View& view, const Matrix& world);

    FixedFunction fixed_;
    Context classic_; ///< For Direct3D 9's techniques.
    Context modern_;
    Effect plain_;
    EffectParameter transform_ = plain_.parameter("WorldViewProjection");
    EffectParameter diffuse_ = plain_.parameter("Diffuse");
    Texture white_;
};

} // namespace southpaw::render
