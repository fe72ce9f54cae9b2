#include "engine.hpp"

#include <southpaw/render/canvas.hpp>
#include <southpaw/render/scene.hpp>
#include <southpaw/render/shapes.hpp>

namespace southpaw::bench {

namespace {

class SouthpawEngine : public Engine {
public:
    std::string adapter() const override { return device.adapter().name; }

    void draw_frame(int frame) override {
        context.clear(Color::rgb(background.r, background.g, background.b));
        draw_objects(frame);
        device.end_frame();
    }

    void drain() override { device.finish(); }
    Image picture() override { return target.texture().read(); }

protected:
    explicit SouthpawEngine(Format depth_format)
        : target(device, {.size = picture_size, .depth_format = depth_format}) {}

    virtual void draw_objects(int frame) = 0;

    Device device;
    RenderTarget target;
    Context context{device, target};
};

class Sprites final : public SouthpawEngine {
public:
    explicit Sprites(const SpriteScene& input) : SouthpawEngine(Format::unknown), input_(input) {}

private:
    void draw_objects(int frame) override {
        for (const SpriteScene::Object& object : input_.objects.in_frame(frame)) {
            canvas_.sprite(
                texture_, object.center,
                {.origin = Vec2(SpriteScene::side / 2.0F), .rotation = object.rotation, .tint = object.tint});
        }
    }

    const SpriteScene& input_;
    Texture texture_{device, input_.texture};
    Canvas canvas_{device, target};
};

class Meshes final : public SouthpawEngine {
public:
    explicit Meshes(const MeshScene& input) : SouthpawEngine(Format::depth24_stencil8), input_(input) {
        scene_.set_camera(input.camera);
    }

private:
    void draw_objects(int frame) override {
        for (const MeshScene::Object& object : input_.objects.in_frame(frame)) {
            scene_.draw(cube_, object.world, object.color);
        }
    }

    const MeshScene& input_;
    Model cube_{Mesh(device, shapes::box()), {.texture = Texture(device, input_.texture), .lit = false}};
    Scene scene_{device, target};
};

} // namespace

std::unique_ptr<Engine> southpaw_sprites(const SpriteScene& scene) {
    return std::make_unique<Sprites>(scene);
}

std::unique_ptr<Engine> southpaw_meshes(const MeshScene& scene) {
    return std::make_unique<Meshes>(scene);
}

} // namespace southpaw::bench
