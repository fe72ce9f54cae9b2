// A cube under two of fixed function's lights.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

int main() {
    sp::App app({.title = "Lit cube", .size = {480, 360}});
    const sp::Mesh cube(app.device(), sp::shapes::box());
    auto camera = sp::Camera::look_at({1.2F, 1.2F, -2}, {0, 0, 0});
    sp::FixedFunction fixed(app.device(),
                            {.view = camera.view(), .lighting = {.ambient = {0.1F, 0.1F, 0.1F}}});
    fixed.state.lights[0] = sp::FixedLight::directional({0, -0.8F, 0.6F}, {1, 0.7F, 0.3F});
    fixed.state.lights[1] = sp::FixedLight::point({1.5F, 0, 0.5F}, {0, 0.4F, 1});

    while (auto frame = app.next_frame()) {
        fixed.attach(frame->context());
        fixed.state.world = sp::Matrix::rotation_y(frame->time());
        fixed.state.projection = camera.projection(frame->size().aspect());
        cube.draw(frame->context());
    }
}
