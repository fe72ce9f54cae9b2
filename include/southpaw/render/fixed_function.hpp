#pragma once

#include <southpaw/core/fixed_function_state.hpp>
#include <southpaw/gpu/context.hpp>

namespace southpaw {

namespace render::fixed {
class Attachment;
}

/// Direct3D 9's fixed-function pipeline. Attach it to a context once; each draw then uses `state` as it is at
/// that moment. It keeps the shaders that it has compiled, so keep it for as long as the program draws with
/// it.
class FixedFunction {
    std::shared_ptr<render::fixed::Attachment> attachment_; ///< Contexts share it, so it may outlive this.

public:
    explicit FixedFunction(Device& device, const FixedFunctionState& initial = {});
    ~FixedFunction();
    FixedFunction(const FixedFunction&) = delete;
    FixedFunction& operator=(const FixedFunction&) = delete;

    /// Replaces the context's shaders. A shader that is set afterwards takes over its own stage, and an
    /// effect's passes set their states on top of `state`. Slots b11 to b13 are used.
    void attach(Context& context);
    /// Leaves the context with no fixed function, and with none of its shaders.
    static void detach(Context& context);

    /// A state that has no meaning throws UsageError from the draw.
    FixedFunctionState& state;
};

} // namespace southpaw
