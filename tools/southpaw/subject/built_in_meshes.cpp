#include "subject/built_in_meshes.hpp"

#include "subject/model_content.hpp"

#include <southpaw/assets/image_edit.hpp>
#include <southpaw/render/shapes.hpp>

namespace southpaw::tool {

namespace {

/// A quad over the whole target, with identity matrices.
class ScreenContent final : public Content {
public:
    void draw(Frame& frame, const Shot& /*shot*/) override {
        Canvas& canvas = frame.canvas();
        canvas.rectangle({0, 0, canvas.size().x, canvas.size().y});
    }
    bool has_surface() const override { return true; }
    void draw_pass(Scene& scene, const Effect& effect, int pass) const override {
        scene.draw_screen(effect, pass);
    }
};

void add_object(ModelData& model, MeshData mesh, const MaterialData& material = {},
                const Matrix& place = {}) {
    const int index = static_cast<int>(model.meshes.size());
    model.meshes.push_back(std::move(mesh));
    model.materials.push_back(material);
    model.nodes.push_back({.transform = place, .parts = {{.mesh = index, .material = index}}});
}

/// Hues, highlights, edges, fine detail and depth: something for any post effect to work on.
void arrange_still_life(ModelData& model) {
    constexpr int tile = 32;
    Image& tiles = model.images.emplace_back(Size{2 * tile, 2 * tile}, Rgba8(225, 220, 210));
    fill(tiles, {0, 0, tile, tile}, Rgba8(96, 102, 116));
    fill(tiles, {tile, tile, tile, tile}, Rgba8(96, 102, 116));
    const auto glossy = [](std::uint32_t color) {
        return MaterialData{.diffuse = Color::hex(color), .specular = Color::white(), .specular_power = 40};
    };
    add_object(model, shapes::plane(Vec2(3.2F), Vec2(4)), {.texture = 0}, Matrix::translation({0, -0.5F, 0}));
    add_object(model, shapes::sphere(0.55F), glossy(0xe8442e), Matrix::translation({0.2F, 0.05F, -0.1F}));
    add_object(model, shapes::box(Vec3(0.8F)), glossy(0x2f86f0),
               Matrix::rotation_y(0.3F) * Matrix::translation({-0.95F, -0.1F, -0.35F}));
    add_object(model, shapes::cone(0.42F, 1.3F), glossy(0x3cc060),
               Matrix::translation({0.95F, 0.15F, 0.85F}));
    add_object(model, shapes::torus(0.32F, 0.13F), glossy(0xffc230),
               Matrix::translation({0.85F, -0.37F, -0.95F}));
    add_object(model, shapes::sphere(0.16F), {.lit = false}, Matrix::translation({-0.15F, -0.34F, -1.1F}));
}

} // namespace

std::unique_ptr<Content> make_built_in_mesh(Device& device, std::string_view name) {
    if (name == "screen") {
        return std::make_unique<ScreenContent>();
    }
    ModelData model;
    if (name == "sphere") {
        add_object(model, shapes::sphere(1, 64));
    } else if (name == "cube") {
        add_object(model, shapes::box(Vec3(2)));
    } else if (name == "plane") {
        add_object(model, shapes::plane(Vec2(2), Vec2(1), 64)); // Cut up, for shaders that move vertices.
    } else if (name == "torus") {
        add_object(model, shapes::torus(0.7F, 0.3F, 64));
    } else if (name == "still-life") {
        arrange_still_life(model);
        return std::make_unique<ModelContent>(device, std::move(model),
                                              Box{{-1, -0.85F, -1}, {1, 0.45F, 0.8F}});
    } else {
        return nullptr;
    }
    return std::make_unique<ModelContent>(device, std::move(model));
}

} // namespace southpaw::tool
