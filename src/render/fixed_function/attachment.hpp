#pragma once

#include "render/fixed_function/pipeline.hpp"

namespace southpaw::render::fixed {

/// The hook by which a FixedFunction follows a context's draws. Effects find the caller's state through it.
class Attachment final : public DrawHook {
public:
    Attachment(Device& device, const FixedFunctionState& initial) : state(initial), pipeline(device) {}

    /// Null if the context has no FixedFunction.
    static Attachment* of(const Context& context) { return dynamic_cast<Attachment*>(context.draw_hook()); }

    FixedFunctionState state;
    Pipeline pipeline;

private:
    void before_draw(Context& context) override { pipeline.prepare(context, state, nullptr); }
};

} // namespace southpaw::render::fixed
