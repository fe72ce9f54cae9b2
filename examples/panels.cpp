// Dear ImGui, the frame's statistics and the graphics dialog, whose choice is saved for the next run.
#include <southpaw/app/imgui.hpp>
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

int main() {
    sp::App app({.title = "Panels", .size = {480, 360}, .gui = true, .settings_name = "southpaw-panels"});
    auto paw = app.load<sp::Model>("paw.x");
    auto tiles = app.load<sp::Texture>("tiles.png");
    sp::Color sky = sp::Color::hex(0x00204d);
    float turn = 0;

    while (auto frame = app.next_frame()) {
        frame->clear(sky);
        frame->scene(sp::Camera::look_at({-1, 3, -6}, {-1, 0.5, 0})).draw(paw, sp::Matrix::rotation_y(turn));

        ImGui::SetNextWindowPos({10, 10}, ImGuiCond_Once);
        ImGui::SetNextWindowSize({210, 170}, ImGuiCond_Once);
        ImGui::Begin("Scene");
        ImGui::ColorEdit3("Sky", &sky.r);
        ImGui::SliderAngle("Turn", &turn);
        ImGui::Image(app.gui().texture_id(tiles), {40, 40});
        ImGui::Text("%.1f ms, %d triangles", frame->stats().frame_ms,
                    static_cast<int>(frame->stats().triangles));
        if (ImGui::Button("Graphics...")) {
            app.show_settings();
        }
        ImGui::End();
    }
}
