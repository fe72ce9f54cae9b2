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
    explicit Sprites(const SpriteScene& input) : SouthpawEngine(Format::unknown), input_(input) {
        for (const Image& image : input.textures) {
            textures_.emplace_back(device, image);
        }
    }

private:
    void draw_objects(int frame) override {
        for (const SpriteScene::Object& object : input_.objects.in_frame(frame)) {
            canvas_.sprite(
                textures_[object.texture], object.center,
                {.origin = Vec2(SpriteScene::side / 2.0F), .rotation = object.rotation, .tint = object.tint});
        }
    }

    const SpriteScene& input_;
    std::vector<Texture> textures_;
    Canvas canvas_{device, target};
};

class Labels final : public SouthpawEngine {
public:
    explicit Labels(const TextScene& input) : SouthpawEngine(Format::unknown), input_(input) {}

private:
    void draw_objects(int frame) override {
        for (const TextScene::Object& label : input_.objects.in_frame(frame)) {
            canvas_.text(font_, label.text, label.position, {.color = label.color});
        }
    }

    const TextScene& input_;
    Font font_{device, input_.font};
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

constexpr const char* cube_effect = R"(
cbuffer PerObject : register(b0) { row_major float4x4 World; float4 Tint; };
cbuffer PerView : register(b1) { row_major float4x4 ViewProjection; };
Texture2D Picture;
SamplerState Smooth { AddressU = Wrap; AddressV = Wrap; };

struct Fragment { float4 position : SV_Position; float2 uv : TEXCOORD; nointerpolation float4 tint : COLOR; };
Fragment Place(float4 position : POSITION, float2 uv : TEXCOORD) {
    Fragment fragment = {mul(mul(position, World), ViewProjection), uv, Tint};
    return fragment;
}
float4 Shade(Fragment fragment) : SV_Target { return Picture.Sample(Smooth, fragment.uv) * fragment.tint; }

technique10 Cubes {
    pass {
        SetVertexShader(CompileShader(vs_4_0, Place()));
        SetPixelShader(CompileShader(ps_4_0, Shade()));
    }
})";

class Draws final : public SouthpawEngine {
public:
    Draws(const MeshScene& input, bool through_effect)
        : SouthpawEngine(Format::depth24_stencil8), input_(input), through_effect_(through_effect) {
        const MeshData cube = shapes::box();
        context.set_vertex_layout(VertexLayout({{sizeof(Vec3), {{"POSITION", Format::rgb32_float, 0}}},
                                                {sizeof(Vec2), {{"TEXCOORD", Format::rg32_float, 0}}}}));
        context.set_vertices(Buffer(device, bytes_of(cube.positions)), 0);
        context.set_vertices(Buffer(device, bytes_of(cube.texcoords)), 1);
        context.set_indices(
            Buffer(device, bytes_of(std::vector<std::uint16_t>(cube.indices.begin(), cube.indices.end()))),
            IndexType::uint16);
        draw_.count = static_cast<int>(cube.indices.size());
        effect_.set("ViewProjection", input.camera.view() * input.camera.projection(picture_size.aspect()));
        effect_.set("Picture", Texture(device, input.texture));
    }

private:
    void draw_objects(int frame) override {
        if (through_effect_) {
            for ([[maybe_unused]] const hlsl::Pass& pass : effect_.passes(context)) {
                for (const MeshScene::Object& object : input_.objects.in_frame(frame)) {
                    world_.set(object.world);
                    tint_.set(object.color);
                    context.draw_indexed(draw_);
                }
            }
        } else {
            effect_.apply(context);
            for (const MeshScene::Object& object : input_.objects.in_frame(frame)) {
                context.set_constants(ShaderStage::vertex, 0, object);
                context.draw_indexed(draw_);
            }
        }
    }

    const MeshScene& input_;
    bool through_effect_;
    Draw draw_;
    Effect effect_{device, hlsl::compile_effect({cube_effect})};
    EffectParameter world_ = effect_.parameter("World");
    EffectParameter tint_ = effect_.parameter("Tint");
};

} // namespace

std::unique_ptr<Engine> southpaw_draws(const MeshScene& scene) {
    return std::make_unique<Draws>(scene, false);
}

std::unique_ptr<Engine> southpaw_effect_draws(const MeshScene& scene) {
    return std::make_unique<Draws>(scene, true);
}

std::unique_ptr<Engine> southpaw_sprites(const SpriteScene& scene) {
    return std::make_unique<Sprites>(scene);
}

std::unique_ptr<Engine> southpaw_text(const TextScene& scene) {
    return std::make_unique<Labels>(scene);
}

std::unique_ptr<Engine> southpaw_meshes(const MeshScene& scene) {
    return std::make_unique<Meshes>(scene);
}

} // namespace southpaw::bench
