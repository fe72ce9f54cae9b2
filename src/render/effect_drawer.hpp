#pragma once

#include "render/model_parts.hpp"
#include "render/view.hpp"

namespace southpaw::render {

/// Draws surfaces with users' effects.
class EffectDrawer {
public:
    explicit EffectDrawer(Device& device);

    void draw(const RenderTarget& target, const Effect& effect, const Surface& surface, const View& view,
              const Matrix& world);

private:
    Context context_;
    Effect plain_;
    EffectParameter transform_ = plain_.parameter("WorldViewProjection");
    EffectParameter diffuse_ = plain_.parameter("Diffuse");
    Texture white_;
};

} // namespace southpaw::render
