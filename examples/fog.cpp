// Two rows of cubes that fade into fog.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

int main() {
    sp::App app({.title = "Fog", .size = {480, 360}});
    const sp::Mesh cube(app.device(), sp::shapes::box());
    auto tiles = app.load<sp::Texture>("tiles.png");
    const sp::Color haze = sp::Color::rgb(200, 210, 220);
    sp::FixedFunction fixed(
        app.device(),
        {.fog = {.enabled = true, .color = haze, .pixel_mode = sp::FogMode::exp, .density = 0.08F}});

    while (auto frame = app.next_frame()) {
        frame->clear(haze);
        fixed.attach(frame->context());
        fixed.state.projection = sp::Camera().projection(frame->size().aspect());
        frame->context().set_texture(sp::ShaderStage::pixel, 0, tiles);
        for (int i = 0; i < 40; ++i) {
            const float distance = 2.0F * static_cast<float>(i) + 4 - std::fmod(frame->time(), 4.0F);
            fixed.state.world = sp::Matrix::translation({i % 2 == 0 ? -1.2F : 1.2F, -0.5F, distance});
            cube.draw(frame->context());
        }
    }
}
