// Two texture stages: a wall, and a light map that wanders over it.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

int main() {
    sp::App app({.title = "Texture stages", .size = {480, 360}});
    const sp::Mesh wall(app.device(), sp::shapes::screen());
    auto tiles = app.load<sp::Texture>("tiles.png");
    auto light = app.load<sp::Texture>("light.png");
    sp::FixedFunction fixed(app.device());
    fixed.state.stages[1] = {.color = {sp::TextureOp::modulate_2x}, .coordinates = {.set = 0, .count = 2}};

    while (auto frame = app.next_frame()) {
        fixed.attach(frame->context());
        fixed.state.stages[1].coordinates.transform[2].x = 0.3F * std::sin(frame->time());
        frame->context().set_texture(sp::ShaderStage::pixel, 0, tiles);
        frame->context().set_texture(sp::ShaderStage::pixel, 1, light);
        wall.draw(frame->context());
    }
}
