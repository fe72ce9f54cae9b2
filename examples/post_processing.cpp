// Bloom and a vignette, over a scene that is brighter than white.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

int main() {
    sp::App app({.title = "Post-processing", .size = {480, 360}});
    auto paw = app.load<sp::Model>("paw.x");
    const sp::Model ring(sp::Mesh(app.device(), sp::shapes::torus(1.9F, 0.04F, 96)),
                         {.diffuse = sp::Color::black(), .emissive = {0.8F, 3, 6}});
    sp::PostChain post(app.device(),
                       {app.load<sp::Effect>("bloom.fx"), app.load<sp::Effect>("vignette.hlsl")},
                       {.format = sp::Format::rgba16_float});

    while (auto frame = app.next_frame()) {
        sp::Scene& scene = frame->scene(sp::Camera::look_at({0, 2, -6}, {0, 0, 0}));
        post.begin(scene, sp::Color::rgb(40, 30, 80));
        scene.draw(paw, sp::Matrix::rotation_y(frame->time()));
        scene.draw(ring, sp::Matrix::rotation_z(0.3F));
        post.apply(scene);
    }
}
