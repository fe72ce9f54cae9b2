#include "world_painter.hpp"

#include <algorithm>

namespace southpaw::demo {

namespace {

constexpr Color haze = Color::hex(0xf0a08c);
constexpr float haze_density = 0.0028F;

Vec3 to_sun() {
    return normalize(Vec3(0.58F, 0.25F, 0.78F));
}

Lighting dusk(std::optional<Shadows> shadows) {
    return {.sun_direction = -to_sun(),
            .sun = Color::hex(0xffc08a),
            .sun_intensity = 2.6F,
            .ambient = Color::hex(0x7a80b8),
            .ground = Color::hex(0x84606c),
            .shadows = shadows,
            .response = LightResponse::filmic};
}

Camera mirrored(Camera camera) {
    camera.position.y *= -1;
    camera.forward.y *= -1;
    camera.up *= Vec3(-1, 1, -1);
    return camera;
}

} // namespace

WorldPainter::WorldPainter(Device& device, const Level& level)
    : device_(device), level_(level), art_(device), swarm_(level),
      post_(device, {art_.bloom}, {.format = Format::rgba16_float}), clearer_(device) {
    art_.water.set("ToSun", to_sun());
    art_.water.set("Haze", haze);
    art_.water.set("HazeDensity", haze_density / 2);
}

void WorldPainter::paint(Frame& frame, const Camera& camera, float time, const Game* game) {
    const bool is_high = detail == Detail::high;
    const Sky evening{.zenith = Color::hex(0x1c2460), .horizon = haze, .sun_size = radians(3)};
    gather_lamps(game);
    Scene& scene = frame.scene(mirrored(camera));
    scene.set_time(time);
    scene.set_fog(Fog::exp(haze, haze_density));
    scene.set_lamps(lamps_);

    prepare(mirror_, frame, is_high ? 2 : 4);
    scene.set_target(mirror_);
    scene.set_lighting(dusk(std::nullopt));
    if (is_high) {
        draw_world(scene, time, game);
    }
    scene.draw_sky(evening);

    if (is_high) {
        scene.set_target(frame.target());
        post_.begin(scene);
    } else {
        prepare(small_view_, frame, 2);
        scene.set_target(small_view_);
    }
    scene.set_camera(camera);
    scene.set_lighting(
        dusk(is_high ? Shadows{.distance = 90} : Shadows{.distance = 20, .cascades = 1, .resolution = 512}));
    draw_world(scene, time, game);
    scene.draw_sky(evening);
    art_.water.set("Reflection", mirror_.texture());
    scene.draw(art_.lake, art_.water);
    if (game != nullptr) {
        draw_held_paw(scene, *game);
    }

    if (is_high) {
        post_.apply(scene);
    } else {
        const Size small = small_view_.size();
        frame.canvas().sprite(small_view_.texture(), {0, 0},
                              {.scale = frame.canvas().size() / Vec2(small.width, small.height)});
    }
}

void WorldPainter::prepare(RenderTarget& target, const Frame& frame, int divisor) {
    const Size whole = frame.target().size();
    const Size size{whole.width / divisor + 1, whole.height / divisor + 1};
    if (!target || target.size() != size) {
        target = RenderTarget(
            device_, {.size = size, .format = detail == Detail::high ? Format::rgba16_float : Format::rgba8});
    }
    clearer_.set_target(target);
    clearer_.clear(Color::black());
}

void WorldPainter::gather_lamps(const Game* game) {
    lamps_.clear();
    if (detail == Detail::low) {
        return;
    }
    lamps_ = level_.lamps;
    for (const Spark& bolt : game != nullptr ? game->bolts() : std::span<const Spark>()) {
        lamps_.push_back(Lamp::point(bolt.position, Color::hex(0x60d0ff), 7, 3));
    }
}

void WorldPainter::draw_world(Scene& scene, float time, const Game* game) const {
    for (const Prop& prop : level_.props) {
        scene.draw(art_.model(prop.shape), prop.world, prop.color);
    }
    const Matrix hover =
        Matrix::scaling(1.25F) * Matrix::translation(level_.monument + Vec3(0, 0.3F * std::sin(time), 0));
    scene.draw(art_.paw,
               Matrix::rotation_z(0.15F) * Matrix::rotation_y(0.4F * std::sin(time / 3) - 0.35F) * hover);
    for (const float ring : {0.0F, 1.0F}) {
        const Matrix tilt =
            Matrix::yaw_pitch_roll(time * (0.2F - 0.35F * ring) + 2 * ring, 1.1F - 0.7F * ring, 0);
        scene.draw(art_.ring, Matrix::scaling(5.8F + 0.6F * ring) * tilt * hover);
    }
    swarm_.draw(scene, art_, time, detail == Detail::high ? 1 : 2);
    if (game != nullptr) {
        draw_game(scene, *game);
    }
}

void WorldPainter::draw_game(Scene& scene, const Game& game) const {
    for (const Wisp& wisp : game.wisps()) {
        scene.draw(art_.crystal, art_.wisp,
                   Matrix::scaling(Vec3(0.7F, 1.2F, 0.7F) * Wisp::radius) *
                       Matrix::rotation_y(game.time() * 2) * Matrix::translation(wisp.position));
    }
    for (const Spark& bolt : game.bolts()) {
        scene.draw(art_.spark, Matrix::scaling(0.25F) * Matrix::translation(bolt.position));
    }
    for (const Spark& shard : game.shards()) {
        scene.draw(art_.spark, Matrix::scaling(0.12F * shard.life) * Matrix::translation(shard.position));
    }
}

/// The left one, of course. It is so small and near that it never pokes through a wall.
void WorldPainter::draw_held_paw(Scene& scene, const Game& game) const {
    const Vec3 place(-0.13F, -0.09F + 0.002F * std::sin(game.time() * 3), 0.22F - 0.03F * game.recoil());
    scene.draw(art_.held_paw, Matrix::scaling(0.0065F) *
                                  Matrix::yaw_pitch_roll(0.3F, 0.7F - 0.5F * game.recoil(), -0.3F) *
                                  Matrix::translation(place) * scene.camera().view().inverse());
}

} // namespace southpaw::demo
