#include "core/misuse.hpp"
#include "render/fixed_function/attachment.hpp"

#include <southpaw/render/fixed_function.hpp>

namespace southpaw {

namespace render::fixed {

void Attachment::before_draw(Context& context) {
    const Shader none;
    const auto own = [&](ShaderStage stage) -> const Shader& {
        const Shader& shader = context.shader(stage);
        return is_fixed_function(shader) ? none : shader;
    };
    pipeline.prepare(context, state,
                     {own(ShaderStage::vertex), own(ShaderStage::geometry), own(ShaderStage::pixel)}, *this);
}

const Shader& Attachment::with_clipping(const Shader& vertex) {
    misuse("{} is in no effect's pass, so clip planes cannot apply to it", vertex.code().name);
}

const Shader& Attachment::with_finish(const Shader& pixel, FinishKey finish) {
    misuse("{} is in no effect's pass, so {} cannot apply to it", pixel.code().name,
           finish.flat                     ? "flat shading"
           : finish.fog != FogSource::none ? "fog"
                                           : "the alpha test");
}

} // namespace render::fixed

FixedFunction::FixedFunction(Device& device, const FixedFunctionState& initial)
    : state(initial), attachment_(std::make_unique<render::fixed::Attachment>(device, state)) {}

FixedFunction::~FixedFunction() = default;

void FixedFunction::attach(Context& context) {
    attachment_->pipeline.occupy_vertex_stage(context);
    context.remove_shader(ShaderStage::geometry);
    context.remove_shader(ShaderStage::pixel);
    context.set_draw_hook(attachment_.get());
}

void FixedFunction::detach(Context& context) {
    if (render::fixed::Attachment::of(context) != nullptr) {
        render::fixed::Pipeline::vacate(context);
        context.set_draw_hook(nullptr);
    }
}

} // namespace southpaw
