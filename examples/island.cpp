// The game that docs/tutorial.md builds. Steer with the arrows, and gather rings.
#include <southpaw/southpaw.hpp>
namespace sp = southpaw;

struct Island {
    static constexpr float radius = 6;

    explicit Island(sp::Device& device)
        : model(sp::Mesh(device, sp::shapes::cylinder(radius, 1)), {.diffuse = sp::Color::hex(0x80b060)}) {}

    void draw(sp::Scene& scene) const {
        scene.set_lighting({.sun_direction = sp::Vec3(2, -2, 1),
                            .shadows = sp::Shadows{.distance = 25, .cascades = 1, .resolution = 1024}});
        scene.draw(model, sp::Matrix::translation({0, -0.5F, 0}));
    }

    sp::Model model;
};

struct Ball {
    explicit Ball(sp::Device& device)
        : model(sp::Mesh(device, sp::shapes::sphere(0.5F)),
                {.diffuse = sp::Color::hex(0xe04030), .specular = sp::Color::white()}) {}

    bool has_fallen() const { return sp::length(position) > Island::radius; }
    sp::Vec3 ahead() const { return {std::sin(heading), 0, std::cos(heading)}; }

    void update(const sp::Frame& frame) {
        float turn = frame.gamepad().left_stick.x;
        turn += frame.keys().held(sp::Key::right) ? 1.0F : 0.0F;
        turn -= frame.keys().held(sp::Key::left) ? 1.0F : 0.0F;
        heading += 4 * turn * frame.delta();
        position += (has_fallen() ? sp::Vec3(0, -9, 0) : ahead() * speed) * frame.delta();
    }

    void draw(sp::Scene& scene) const {
        scene.draw(model, sp::Matrix::translation(position + sp::Vec3(0, 0.5F, 0)));
        scene.draw_line(position, position + ahead() * 2.5F, sp::Color::white(), 2);
    }

    sp::Model model;
    sp::Vec3 position{0, 0, 0};
    float heading = 0;
    float speed = 3;
};

struct Ring {
    explicit Ring(sp::Device& device)
        : model(sp::Mesh(device, sp::shapes::torus(0.6F, 0.15F)), {.diffuse = sp::Color::hex(0xffd040)}) {}

    void update(Ball& ball) {
        if (sp::length(position - ball.position) < 1) {
            position = sp::Matrix::rotation_y(sp::radians(137.5F)).transform_point(position);
            ball.speed += 0.3F;
            ++score;
        }
    }

    void draw(sp::Scene& scene, float time) const {
        scene.draw(model, sp::Matrix::rotation_x(sp::pi / 2) * sp::Matrix::rotation_y(3 * time) *
                              sp::Matrix::translation(position + sp::Vec3(0, 0.8F, 0)));
    }

    sp::Model model;
    sp::Vec3 position{0, 0, 4};
    int score = 0;
};

void draw_score(sp::Canvas& canvas, int score, bool is_over) {
    canvas.text("Rings: " + std::to_string(score), {16, 12});
    if (is_over) {
        const sp::Vec2 middle = canvas.size() / 2.0F;
        canvas.rectangle(sp::RectF::around(middle, {300, 56}),
                         {.color = sp::Color::black().with_alpha(0.6F), .radius = 12});
        canvas.text("Splash! Space starts again", middle, {.anchor = {0.5F, 0.5F}});
    }
}

int main() {
    sp::App app({.title = "Island", .size = {640, 360}, .samples = 4});
    const Island island(app.device());
    Ball ball(app.device());
    Ring ring(app.device());

    while (auto frame = app.next_frame()) {
        if (frame->keys().pressed(sp::Key::escape)) {
            app.quit();
        }
        if (ball.has_fallen() && frame->keys().pressed(sp::Key::space)) {
            ball = Ball(app.device());
            ring = Ring(app.device());
        }
        ball.update(*frame);
        ring.update(ball);

        frame->clear(sp::Color::hex(0x2a6f97));
        sp::Scene& scene = frame->scene(sp::Camera::look_at({0, 9, -11}, {0, -1, 0}));
        island.draw(scene);
        ball.draw(scene);
        ring.draw(scene, frame->time());
        draw_score(frame->canvas(), ring.score, ball.has_fallen());
    }
}
