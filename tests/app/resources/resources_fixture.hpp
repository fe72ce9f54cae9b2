#pragma once

#include "support/files.hpp"
#include "support/gpu_test.hpp"

#include <southpaw/app/resources.hpp>
#include <southpaw/assets/image_file.hpp>
#include <southpaw/render/canvas.hpp>
#include <southpaw/render/scene.hpp>

#include <thread>

namespace southpaw::test {

/// Resources that look in a folder of the test's, and a canvas and a scene to show them with.
class ResourcesTest : public testing::Test {
protected:
    explicit ResourcesTest(bool validation = true) : device(collecting_device(validation)) {
        resources.add_folder(folder.path());
    }
    ~ResourcesTest() override { EXPECT_THAT(messages, testing::IsEmpty()); }

    /// Each saving is a second later than the one before, however coarse the file system's clock is.
    void save(std::string_view name, std::string_view content) {
        std::filesystem::last_write_time(folder.write(name, content), time_ += std::chrono::seconds(1));
    }
    void save(std::string_view name, const Image& image) {
        save_png(image, folder / "draft.png");
        save(name, content_of(folder / "draft.png"));
    }

    /// font.fnt, whose 'A' is all of the 4×4 page.png.
    void save_font(const std::string& place, Rgba8 color) {
        save(place + "page.png", Image({4, 4}, color));
        save(place + "font.fnt",
             "info face=a size=4\ncommon lineHeight=4 base=4 pages=1\npage id=0 file=\"page.png\"\n"
             "char id=65 x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=4 page=0\n");
    }
    /// wall.obj, a square that shows skin.png by way of wall.mtl.
    void save_model(const std::string& place, const Image& skin) {
        save(place + "skin.png", skin);
        save(place + "wall.mtl", "newmtl m\nKd 1 1 1\nmap_Kd skin.png\n");
        save(place + "wall.obj", "mtllib wall.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
                                 "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\nf 4/4 3/3 2/2 1/1\n");
    }
    /// An effect that covers the target with `expression`.
    static std::string covering_effect(const std::string& declarations, const std::string& expression) {
        return declarations + R"(
            float4 Cover(uint id : SV_VertexID) : SV_Position { return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1); }
            float4 Shade() : SV_Target { return )" +
               expression + R"(; }
            technique11 Main { pass { SetVertexShader(CompileShader(vs_4_0, Cover()));
                                      SetPixelShader(CompileShader(ps_4_0, Shade())); } })";
    }

    /// Each clears the target, draws, and gives one pixel.
    Rgba8 shown(const Texture& texture) {
        return pixel_after({0, 0}, [&] { canvas.sprite(texture, {0, 0}); });
    }
    Rgba8 shown(const Font& font) {
        return pixel_after({1, 1}, [&] { canvas.text(font, "A", {0, 0}); });
    }
    Rgba8 shown(const Model& model) {
        return pixel_after(
            {8, 8}, [&] { draw(model.with_materials([](Material& material) { material.lit = false; })); });
    }
    Rgba8 shown(const Effect& effect) {
        return pixel_after({8, 8}, [&] { draw(effect); });
    }

    void draw(const Model& model) {
        scene.set_camera(Camera::look_at({0, 0, -5}, {0, 0, 0}));
        scene.draw(model);
    }
    void draw(const Effect& effect) {
        for ([[maybe_unused]] const hlsl::Pass& pass : effect.passes(context)) {
            context.draw({.count = 3});
        }
    }

    /// Updates, as a program's frames would, for up to 20 s.
    bool update_until(const std::function<bool()>& is_done) {
        for (int frame = 0; frame < 10'000 && !is_done(); ++frame) {
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
            resources.update();
        }
        return is_done();
    }

    /// Whatever is left here fails the test.
    std::vector<std::string> take_messages() { return std::exchange(messages, {}); }

    std::vector<std::string> messages; ///< The warnings and errors in the device's log.
    TempFolder folder;
    Device device;
    RenderTarget target{device, {.size = {16, 16}}};
    Context context{device, target};
    Canvas canvas{device, target};
    Scene scene{device, target};
    Resources resources{device};

private:
    DeviceDesc collecting_device(bool validation) {
        return {.validation = validation && strict_device().validation,
                .log = Log([this](LogLevel level, std::string_view message) {
                    if (level != LogLevel::info) {
                        messages.emplace_back(message);
                    }
                })};
    }

    Rgba8 pixel_after(std::array<int, 2> place, const std::function<void()>& draw) {
        context.clear(Color::black());
        draw();
        return target.texture().read().at(place[0], place[1]);
    }

    std::filesystem::file_time_type time_ = std::filesystem::file_time_type::clock::now();
};

} // namespace southpaw::test
