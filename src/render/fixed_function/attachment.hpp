#pragma once

#include "render/fixed_function/pipeline.hpp"

namespace southpaw::render::fixed {

/// The hook by which a FixedFunction follows a context's draws. Effects find the caller's state through it.
class Attachment final : public DrawHook, ShaderAdapter {
public:
    Attachment(Device& device, const FixedFunctionState& followed) : state(followed), pipeline(device) {}

    /// Null if the context has no FixedFunction.
    static Attachment* of(const Context& context) { return dynamic_cast<Attachment*>(context.draw_hook()); }

    const FixedFunctionState& state;
    Pipeline pipeline;

private:
    void before_draw(Context& context) override;
    const Shader& with_clipping(const Shader& vertex) override;
    const Shader& with_finish(const Shader& pixel, FinishKey finish) override;
};

} // namespace southpaw::render::fixed
