#include "engine.hpp"

#include <southpaw/assets/image_file.hpp>
#include <southpaw/gpu/gpu_timer.hpp>
#include <southpaw/render/canvas.hpp>
#include <southpaw/render/fixed_function.hpp>
#include <southpaw/render/scene.hpp>

namespace southpaw::bench {

namespace {

class SouthpawEngine : public Engine {
public:
    std::string adapter() const override { return device.adapter().name; }

    void draw_frame(int frame) override {
        draw_objects(frame);
        device.end_frame();
    }

    void drain() override { device.finish(); }
    std::optional<Image> picture() override { return target.texture().read(); }

    std::optional<double> gpu_ms(int frame) override {
        GpuTimer timer(device);
        timer.start();
        draw_objects(frame);
        timer.stop();
        device.finish();
        return timer.milliseconds();
    }

    std::optional<std::uint64_t> draws() const override { return device.stats().draws; }

protected:
    explicit SouthpawEngine(Format depth_format = Format::unknown, Size size = picture_size)
        : target(device, {.size = size, .depth_format = depth_format}) {}

    virtual void draw_objects(int frame) = 0;

    std::vector<Texture> upload(const std::vector<Image>& images) {
        std::vector<Texture> textures;
        textures.reserve(images.size());
        for (const Image& image : images) {
            textures.emplace_back(device, image);
        }
        return textures;
    }

    Device device;
    RenderTarget target;
    Context context{device, target};
};

class SouthpawFlat final : public SouthpawEngine {
public:
    explicit SouthpawFlat(const FlatScene& input) : input_(input) {
        if (input.recipe.labels == Lettering::outline) {
            font_ = Font::system(device, "sans-serif", FlatScene::font_size);
        } else if (input.recipe.labels) {
            font_.emplace(device, input.font);
        }
    }

    void paint(const FlatScene::Sprite& sprite) {
        canvas_.sprite(textures_[sprite.texture], sprite.center,
                       {.origin = middle_, .rotation = sprite.rotation, .tint = sprite.tint});
    }

    void paint(const FlatScene::Box& box) {
        const Vec4 area(box.area.x, box.area.y, box.area.width, box.area.height);
        canvas_.rectangle({area.x, area.y, area.z, area.w}, {.color = box.color});
    }

    void paint(const FlatScene::Label& label) {
        canvas_.text(*font_, label.text, label.position, {.color = label.color});
    }

private:
    void draw_objects(int frame) override {
        context.clear(background_color);
        input_.paint(frame, *this);
    }

    const FlatScene& input_;
    Vec2 middle_{static_cast<float>(input_.recipe.side) / 2};
    std::vector<Texture> textures_ = upload(input_.textures);
    std::optional<Font> font_;
    Canvas canvas_{device, target};
};

class MeshEngine : public SouthpawEngine {
public:
    explicit MeshEngine(const MeshScene& scene) : SouthpawEngine(Format::depth24_stencil8), input(scene) {
        for (const MeshData& mesh : input.meshes) {
            meshes.emplace_back(device, mesh);
        }
    }

protected:
    virtual void draw_each(std::span<const MeshScene::Object> objects) = 0;

    const MeshScene& input;
    std::vector<Mesh> meshes;
    std::vector<Texture> textures = upload(input.textures);

private:
    void draw_objects(int frame) final {
        context.clear(background_color);
        draw_each(input.objects.in_frame(frame));
    }
};

class SceneModels : public MeshEngine {
public:
    explicit SceneModels(const MeshScene& wanted) : MeshEngine(wanted) {
        scene.set_camera(input.camera);
        for (const auto [mesh, texture] : input.kinds) {
            models.emplace_back(meshes[mesh], Material{.texture = textures[texture], .lit = false});
        }
    }

protected:
    void draw_each(std::span<const MeshScene::Object> objects) override {
        for (const auto& [world, color, kind] : objects) {
            scene.draw(models[kind], world, color);
        }
    }

    std::vector<Model> models;
    Scene scene{device, target};
};

constexpr const char* tinting_effect = R"(
float4x4 WorldViewProjection : WORLDVIEWPROJECTION;
float4 Tint;
texture Picture;
sampler Smooth = sampler_state { Texture = <Picture>; MinFilter = Linear; MagFilter = Linear; };

void Place(inout float4 position : POSITION, inout float2 uv : TEXCOORD0) {
    position = mul(position, WorldViewProjection);
}
float4 Shade(float2 uv : TEXCOORD0) : COLOR { return tex2D(Smooth, uv) * Tint; }

technique Cubes {
    pass {
        VertexShader = compile vs_2_0 Place();
        PixelShader = compile ps_2_0 Shade();
    }
})";

class SceneEffect final : public SceneModels {
public:
    explicit SceneEffect(const MeshScene& wanted) : SceneModels(wanted) {
        effect_.set("Picture", textures[0]);
    }

private:
    void draw_each(std::span<const MeshScene::Object> objects) override {
        for (const auto& [world, color, kind] : objects) {
            tint_.set(color);
            scene.draw(models[kind], effect_, world);
        }
    }

    Effect effect_{device, hlsl::compile_effect({tinting_effect})};
    EffectParameter tint_ = effect_.parameter("Tint");
};

class Characters final : public SceneModels {
public:
    using SceneModels::SceneModels;

private:
    void draw_each(std::span<const MeshScene::Object> objects) override {
        for (const MeshScene::Object& object : objects) {
            scene.draw(character_, pose_.sample(0, object.world[3].z), object.world, object.color);
        }
    }

    Model character_{device, make_character()};
    Pose pose_{character_.skeleton()};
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

class Draws final : public MeshEngine {
public:
    explicit Draws(const MeshScene& wanted) : MeshEngine(wanted) {
        const MeshData& cube = input.meshes[0];
        context.set_vertex_layout(VertexLayout({{sizeof(Vec3), {{"POSITION", Format::rgb32_float, 0}}},
                                                {sizeof(Vec2), {{"TEXCOORD", Format::rg32_float, 0}}}}));
        context.set_vertices(Buffer(device, bytes_of(cube.positions)), 0);
        context.set_vertices(Buffer(device, bytes_of(cube.texcoords)), 1);
        context.set_indices(Buffer(device, bytes_of(short_indices(cube))), IndexType::uint16);
        draw_.count = static_cast<int>(cube.indices.size());
        effect_.set("ViewProjection", input.view_projection());
        effect_.set("Picture", textures[0]);
    }

private:
    void draw_each(std::span<const MeshScene::Object> objects) override {
        if (input.recipe.route == MeshRoute::parameters) {
            for ([[maybe_unused]] const hlsl::Pass& pass : effect_.passes(context)) {
                for (const MeshScene::Object& object : objects) {
                    world_.set(object.world);
                    tint_.set(object.color);
                    context.draw_indexed(draw_);
                }
            }
        } else {
            effect_.apply(context);
            for (const MeshScene::Object& object : objects) {
                context.set_constants(ShaderStage::vertex, 0, object);
                context.draw_indexed(draw_);
            }
        }
    }

    Draw draw_;
    Effect effect_{device, hlsl::compile_effect({cube_effect})};
    EffectParameter world_ = effect_.parameter("World");
    EffectParameter tint_ = effect_.parameter("Tint");
};

class FixedDraws final : public MeshEngine {
public:
    explicit FixedDraws(const MeshScene& wanted) : MeshEngine(wanted) {
        fixed_.attach(context);
        context.set_sampler(ShaderStage::pixel, 0, SamplerState::of(Filter::linear, AddressMode::wrap));
    }

private:
    void draw_each(std::span<const MeshScene::Object> objects) override {
        for (const auto& [world, color, kind] : objects) {
            fixed_.state.world = world;
            fixed_.state.unlit_tint = color;
            fixed_.state.alpha_test.enabled = !fixed_.state.alpha_test.enabled; // Every pixel passes.
            context.set_texture(ShaderStage::pixel, 0, textures[input.kinds[kind].texture]);
            meshes[0].draw(context);
        }
    }

    FixedFunction fixed_{device,
                         {.view = input.camera.view(),
                          .projection = input.camera.projection(picture_size.aspect()),
                          .alpha_test = {.compare = Compare::greater}}};
};

std::unique_ptr<Engine> southpaw_meshes(const MeshScene& scene) {
    switch (scene.recipe.route) {
    case MeshRoute::scene: break;
    case MeshRoute::direct3d9_effect: return start<SceneEffect>(scene);
    case MeshRoute::constants:
    case MeshRoute::parameters: return start<Draws>(scene);
    case MeshRoute::fixed_function: return start<FixedDraws>(scene);
    case MeshRoute::skinned: return start<Characters>(scene);
    }
    return start<SceneModels>(scene);
}

constexpr const char* stream_effect = R"(
struct Fragment { float4 position : SV_Position; float4 color : COLOR; };
Fragment Place(float4 position : POSITION, float4 color : COLOR) {
    Fragment fragment = {position, color};
    return fragment;
}
float4 Shade(Fragment fragment) : SV_Target { return fragment.color; }

technique10 Plain {
    pass {
        SetVertexShader(CompileShader(vs_4_0, Place()));
        SetPixelShader(CompileShader(ps_4_0, Shade()));
    }
})";

class SouthpawStream final : public SouthpawEngine {
public:
    explicit SouthpawStream(const StreamScene& input) : input_(input) {}

private:
    void draw_objects(int frame) override {
        context.clear(background_color);
        effect_.apply(context);
        for (const StreamScene::Batch& batch : input_.batches.in_frame(frame)) {
            context.draw_vertices(batch);
        }
    }

    const StreamScene& input_;
    Effect effect_{device, hlsl::compile_effect({stream_effect})};
};

class SouthpawUpload final : public SouthpawEngine {
public:
    explicit SouthpawUpload(const TransferScene& input) : image_(input.image) {}

    std::optional<Image> picture() override { return texture_.read(); }

private:
    void draw_objects(int /*frame*/) override {
        texture_.write({.rect = {0, 0, image_.size().width, image_.size().height}}, image_.bytes());
    }

    const Image& image_;
    Texture texture_{device, image_.desc()};
};

class SouthpawReadBack final : public SouthpawEngine {
public:
    explicit SouthpawReadBack(const TransferScene& input)
        : SouthpawEngine(Format::unknown, input.image.size()) {}

    std::optional<double> gpu_ms(int /*frame*/) override { return std::nullopt; }

private:
    void draw_objects(int /*frame*/) override {
        context.clear(background_color);
        target.texture().read();
    }
};

std::unique_ptr<Engine> southpaw_transfer(const TransferScene& scene) {
    return scene.direction == Transfer::upload ? start<SouthpawUpload>(scene)
                                               : start<SouthpawReadBack>(scene);
}

class SouthpawImages final : public ImageLoader {
public:
    explicit SouthpawImages(const FileScene& input) : input_(input) {}

    std::string adapter() const override { return "no GPU"; }
    void draw_frame(int /*frame*/) override { load_image(input_.file()); }
    std::optional<Image> picture() override { return to_rgba8(load_image(input_.file())); }

private:
    const FileScene& input_;
};

class SouthpawFiles final : public SouthpawEngine {
public:
    explicit SouthpawFiles(const FileScene& input) : file_(input.file()), sort_(input.sort()) {}

    std::optional<Image> picture() override { return std::nullopt; }
    std::optional<double> gpu_ms(int /*frame*/) override { return std::nullopt; }

private:
    void draw_objects(int /*frame*/) override {
        if (sort_ == FileSort::font) {
            Font::load(device, file_);
        } else if (sort_ == FileSort::model) {
            Model::load(device, file_);
        } else {
            Effect::load(device, file_);
        }
    }

    std::filesystem::path file_;
    FileSort sort_;
};

std::unique_ptr<Engine> southpaw_file(const FileScene& scene) {
    return scene.sort() == FileSort::image ? start<SouthpawImages>(scene) : start<SouthpawFiles>(scene);
}

} // namespace

Player southpaw_player() {
    return {"southpaw",        start<SouthpawFlat>, southpaw_meshes, start<SouthpawStream>,
            southpaw_transfer, southpaw_file};
}

} // namespace southpaw::bench
