// A textured cube, with fixed function.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

int main() {
    sp::App app({.title = "Textured cube", .size = {480, 360}});
    const sp::Mesh cube(app.device(), sp::shapes::box());
    auto tiles = app.load<sp::Texture>("tiles.png");
    auto camera = sp::Camera::look_at({1.2F, 1.2F, -2}, {0, 0, 0});
    sp::FixedFunction fixed(app.device(), {.view = camera.view()});

    while (auto frame = app.next_frame()) {
        fixed.attach(frame->context());
        fixed.state.world = sp::Matrix::rotation_y(frame->time());
        fixed.state.projection = camera.projection(frame->size().aspect());
        frame->context().set_texture(sp::ShaderStage::pixel, 0, tiles);
        cube.draw(frame->context());
    }
}
