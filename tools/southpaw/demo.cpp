#include "commands.hpp"
#include "window_setup.hpp"

#include <southpaw/southpaw.hpp>

#include <fmt/core.h>

#include <cmath>

namespace southpaw::tool {

namespace {

constexpr int field_radius = 38; ///< In columns.

Color mix(Color from, Color to, float part) {
    return {std::lerp(from.r, to.r, part), std::lerp(from.g, to.g, part), std::lerp(from.b, to.b, part)};
}

/// A tile with a bright rim, for the columns.
Image rimmed_tile() {
    constexpr int side = 64;
    Image tile({side, side}, Color::white());
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const int from_edge = std::min({x, y, side - 1 - x, side - 1 - y});
            tile.at(x, y) =
                mix(Color::white(), Color::hex(0xc4c4c4), std::min(static_cast<float>(from_edge) / 5, 1.0F));
        }
    }
    return with_mips(std::move(tile));
}

Image soft_spot() {
    constexpr int side = 64;
    Image spot({side, side}, Color::white());
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float nearness = std::max(0.0F, 1 - length((Vec2(x, y) + 0.5F) / (side / 2.0F) - 1.0F));
            spot.at(x, y) = Color::white().with_alpha(nearness * nearness * nearness * 2);
        }
    }
    return spot;
}

/// A paw print over a sea of columns. Everything in it is made here.
class Demo {
public:
    explicit Demo(Device& device) {
        const Material glaze{
            .specular = {0.9F, 0.85F, 0.7F}, .specular_power = 60, .emissive = {0.16F, 0.05F, 0}};
        assets_.emplace(
            Assets{.column = Model(Mesh(device, shapes::box()), {.texture = Texture(device, rimmed_tile())}),
                   .pad = Model(Mesh(device, shapes::sphere(1)), glaze),
                   .spark = Texture(device, soft_spot()),
                   .title = Font::built_in(device, 96),
                   .caption = Font::built_in(device, 26)});
    }

    void draw(Frame& frame, float time) {
        frame.clear(night_);
        const Matrix turn = Matrix::rotation_x(0.3F) * Matrix::rotation_y(0.25F * std::sin(time / 5) - 0.2F);
        const Vec3 focus(0, 4.6F, 0);
        Scene& scene = frame.scene(Camera::look_at(focus + turn.transform_direction({0, 0, -30}), focus,
                                                   turn.transform_direction({0, 1, 0})));
        scene.set_lighting({.sun = {0.8F, 0.76F, 0.7F}, .ambient = {0.36F, 0.38F, 0.46F}});
        const int columns = draw_sea(scene, time);
        draw_paw(scene, time);
        draw_overlay(frame, time, columns);
    }

private:
    struct Assets {
        Model column;
        Model pad;
        Texture spark;
        Font title;
        Font caption;
    };

    int draw_sea(Scene& scene, float time) const {
        int count = 0;
        for (int z = -field_radius / 2; z <= field_radius; ++z) {
            for (int x = -field_radius; x <= field_radius; ++x) {
                const float distance = length(Vec2(x, z));
                const float fade = 1 - distance / field_radius;
                if (fade <= 0) {
                    continue;
                }
                const float wave = 0.5F + 0.5F * std::cos(distance * 0.62F - time * 1.6F);
                const Color lit = mix(mix(Color::hex(0x1440a8), Color::hex(0x35e0e0), wave),
                                      Color::hex(0xffc070), std::pow(fade, 7.0F));
                const Matrix world =
                    Matrix::scaling({0.86F, 3, 0.86F}) * Matrix::translation({x, wave * 2.2F * fade - 3, z});
                scene.draw(assets_->column, world, mix(night_, lit, std::min(1.0F, fade * 1.5F)));
                ++count;
            }
        }
        return count;
    }

    void draw_paw(Scene& scene, float time) const {
        struct Lobe {
            Vec2 center;
            Vec2 radii;
            float lean;
        };
        constexpr std::array lobes{
            Lobe{{0, -0.7F}, {1.55F, 1.65F}, 0},        Lobe{{-1.15F, -1.6F}, {1.5F, 1.15F}, 0.6F},
            Lobe{{1.15F, -1.6F}, {1.5F, 1.15F}, -0.6F}, Lobe{{-3.05F, 0.75F}, {0.85F, 1.2F}, 0.5F},
            Lobe{{-1.2F, 2.6F}, {0.92F, 1.35F}, 0.17F}, Lobe{{1.2F, 2.6F}, {0.92F, 1.35F}, -0.17F},
            Lobe{{3.05F, 0.75F}, {0.85F, 1.2F}, -0.5F}};
        const Matrix paw = Matrix::rotation_z(0.18F) * Matrix::rotation_x(0.15F) *
                           Matrix::rotation_y(0.5F * std::sin(time * 0.7F)) *
                           Matrix::translation({0, 6.4F + 0.3F * std::sin(time * 1.6F), 0});
        for (const Lobe& lobe : lobes) {
            const Matrix place = Matrix::scaling({lobe.radii, 0.8F}) * Matrix::rotation_z(lobe.lean) *
                                 Matrix::translation({lobe.center, 0});
            scene.draw(assets_->pad, place * paw, Color::hex(0xff9a2e));
        }
    }

    void draw_overlay(Frame& frame, float time, int columns) const {
        Canvas& canvas = frame.canvas();
        const Vec2 size(frame.size().width, frame.size().height);
        constexpr int sparks = 160;
        for (int i = 0; i < sparks; ++i) {
            // Multiples of irrational numbers spread evenly, and need no state.
            const auto spread = [i](float step, float shift = 0) {
                return glm::fract(static_cast<float>(i) * step + shift);
            };
            const float age = spread(0.5698F, time * (0.03F + 0.04F * spread(0.414F)));
            const Vec2 place(spread(0.7549F) + 0.01F * std::sin(time + age * 9), 0.8F * (1 - age));
            canvas.sprite(
                assets_->spark, place * size,
                {.origin = {32, 32},
                 .scale = Vec2(0.08F + 0.3F * std::pow(spread(0.2361F), 3.0F)),
                 .tint = Color::hex(i % 3 == 0 ? 0xffc070 : 0x70d8ff).with_alpha(0.8F * std::sin(age * pi))});
        }
        canvas.text(assets_->title, "Southpaw", {40, 24});
        canvas.text(assets_->caption, fmt::format("{} columns, one call each", columns), {46, 122},
                    {.color = Color::hex(0x9fc4ee)});
    }

    Color night_ = Color::hex(0x061230);
    std::optional<Assets> assets_;
};

} // namespace

int run_demo(const PictureArguments& arguments) {
    App app(app_desc(arguments));
    Demo demo(app.device());
    while (Frame* frame = app.next_frame()) {
        obey_window_keys(frame->keys(), app);
        demo.draw(*frame, static_cast<float>(arguments.time) + frame->time());
    }
    return 0;
}

} // namespace southpaw::tool
