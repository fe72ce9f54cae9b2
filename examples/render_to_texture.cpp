// A model is drawn into a texture, which then covers a cube.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

int main() {
    sp::App app({.title = "Render to texture", .size = {480, 360}});
    auto paw = app.load<sp::Model>("paw.x");
    const sp::RenderTarget picture(app.device(), {.size = {256, 256}});
    sp::Scene studio(app.device(), picture);
    studio.set_camera(sp::Camera::framing(paw.bounds(), 1));
    const sp::Model cube(sp::Mesh(app.device(), sp::shapes::box()),
                         {.texture = picture.texture(), .lit = false});

    while (auto frame = app.next_frame()) {
        studio.clear(sp::Color::hex(0x1440a8));
        studio.draw(paw, sp::Matrix::rotation_y(2 * frame->time()));

        frame->scene(sp::Camera::look_at({1.2F, 1.2F, -2}, {0, 0, 0}))
            .draw(cube, sp::Matrix::rotation_y(frame->time() / 2));
    }
}
