#include "render/fixed_function/attachment.hpp"

#include <southpaw/render/fixed_function.hpp>

namespace southpaw {

FixedFunction::FixedFunction(Device& device, const FixedFunctionState& initial)
    : attachment_(std::make_shared<render::fixed::Attachment>(device, initial)), state(attachment_->state) {}

FixedFunction::~FixedFunction() = default;

void FixedFunction::attach(Context& context) {
    context.remove_shader(ShaderStage::vertex);
    context.remove_shader(ShaderStage::geometry);
    context.remove_shader(ShaderStage::pixel);
    context.set_draw_hook(attachment_);
}

void FixedFunction::detach(Context& context) {
    if (render::fixed::Attachment::of(context) != nullptr) {
        render::fixed::Pipeline::vacate(context);
        context.set_draw_hook(nullptr);
    }
}

} // namespace southpaw
