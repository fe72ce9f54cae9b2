#include "render/scene/line_drawer.hpp"

#include "core/at_scope_exit.hpp"
#include "core/misuse.hpp"
#include "render/built_in_effect.hpp"
#include "shaders/lines.hpp"

#include <southpaw/gpu/device.hpp>

#include <cmath>

namespace southpaw::render {

void check_line(const Line& line) {
    if (!std::isfinite(length(line.to - line.from))) {
        misuse("an end of the line is not a finite point");
    }
    if (!(line.width > 0) || std::isinf(line.width)) {
        misuse("a line's width must be above 0 and finite, not {}", line.width);
    }
}

LineDrawer::LineDrawer(Device& device)
    : device_(device), effect_(built_in_effect(device, shaders::lines_fx, "lines.fx")), context_(device) {
    context_.set_vertex_layout(VertexLayout(
        {{.stride = sizeof(Line),
          .attributes =
              {{"FROM", &Line::from}, {"TO", &Line::to}, {"WIDTH", &Line::width}, {"COLOR", &Line::color}},
          .per_instance = true}}));
    context_.set_topology(Topology::triangle_strip);
    context_.set_state({.blend = BlendState::alpha(), .raster = {.cull = CullMode::none}});
}

void LineDrawer::draw(std::span<const Line> lines, const RenderTarget& target, const View& view) {
    context_.set_target(target);
    const AtScopeExit let_go([this] { context_.set_target({}); });
    effect_.set("View", view.view);
    effect_.set("Projection", view.projection);
    effect_.set("HalfSize", Vec2(view.size.width, view.size.height) / 2.0F);
    effect_.set("Near", view.camera.near_z);
    effect_.apply(context_);
    context_.set_vertices(device_.upload(bytes_of(lines)));
    context_.draw({.count = 4, .instances = static_cast<int>(lines.size())});
}

} // namespace southpaw::render
