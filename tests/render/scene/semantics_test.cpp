// The values that a scene gives an effect.
#include "render/scene/scene_fixture.hpp"
#include "support/files.hpp"

#include <southpaw/assets/image_file.hpp>

#include <fmt/core.h>

namespace southpaw::test {
namespace {

constexpr const char* shows_value = R"(
    float4 Place(float4 p : POSITION) : POSITION { return float4(p.xy * 2, 0, 1); }
    float4 Shade() : COLOR { return float4((float3)(VALUE), 1); }
    technique T { pass { VertexShader = compile vs_3_0 Place(); PixelShader = compile ps_3_0 Shade(); } })";

std::vector<double> numbers_of(const Matrix& matrix) {
    return {&matrix[0].x, &matrix[0].x + 16};
}

void expect_near(const std::vector<double>& actual, const std::vector<double>& expected) {
    ASSERT_EQ(actual.size(), expected.size());
    for (std::size_t i = 0; i < actual.size(); ++i) {
        EXPECT_NEAR(actual[i], expected[i], 2e-4) << "at " << i;
    }
}

TEST_F(Scenes, EveryProductOfTheMatricesIsBoundInEveryForm) {
    const Camera camera{.position = {1, 2, -3}, .forward = {0.2F, -0.3F, 1}, .near_z = 1, .far_z = 9};
    scene.set_camera(camera);
    const Matrix world =
        Matrix::scaling({2, -1, 3}) * Matrix::yaw_pitch_roll(1, 2, 3) * Matrix::translation({3, 1, 2});
    const Matrix view = camera.view();
    const Matrix projection = camera.projection(1);
    for (const auto& [name, product] : {std::pair("World", world),
                                        {"View", view},
                                        {"Projection", projection},
                                        {"WorldView", world * view},
                                        {"ViewProjection", view * projection},
                                        {"WorldViewProjection", world * view * projection}}) {
        SCOPED_TRACE(name);
        const Effect all = effect(
            fmt::format("float4x4 a : {0}; row_major float4x4 b : {0}Inverse; float4x4 c : {0}Transpose;"
                        "float4x4 d : {0}InverseTranspose; technique T {{ pass {{}} }}",
                        name));
        scene.bind(all, world);
        expect_near(all.parameter("a").numbers(), numbers_of(product));
        expect_near(all.parameter("b").numbers(), numbers_of(product.inverse()));
        expect_near(all.parameter("c").numbers(), numbers_of(product.transposed()));
        expect_near(all.parameter("d").numbers(), numbers_of(product.inverse().transposed()));
    }
}

TEST_F(Scenes, LightsAndFogAreBoundBySemanticsAndBySasAddresses) {
    const Effect lit = effect(R"(
        struct Light { float3 Color; float3 Position; float Range; };
        Light Points[2] < string SasBindAddress = "Sas.PointLight[*]"; >;
        int Count < string SasBindAddress = "Sas.NumPointLights"; >;
        float3 Sun < string SasBindAddress = "Sas.DirectionalLight[0].Direction"; >;
        float Now < string SasBindAddress = "Sas.Time.Now"; >;
        float4x4 View < string SasBindAddress = "Sas.Camera.WorldToView"; >;
        float3 Lamp : POSITION < string Object = "PointLight1"; string Space = "Object"; > = {7, 8, 9};
        float3 Around : Ambient = 0.07; float Haze : FogDensity; float2 Ends : FogEnd = 5;
        technique T { pass {} })");
    scene.bind(lit);
    expect_near(lit.parameter("Lamp").numbers(), {7, 8, 9});
    expect_near(lit.parameter("Around").numbers(), {0.07, 0.07, 0.07});

    scene.set_time(3);
    scene.set_fog(Fog::exp(Color::white(), 0.25F));
    scene.set_lighting({.sun_direction = Vec3(0, -2, 0), .ambient = {0, 0.5F, 0}});
    scene.set_lamps({Lamp::point({1, 2, 3}, {1, 0, 0}, 10, 2), Lamp::directional({1, 0, 0}, Color::white()),
                     Lamp::point({4, 5, 6}, {0, 0, 1}, 20), Lamp::point({}, {}, 1)});
    scene.bind(lit, Matrix::translation({1, 0, 0}));
    for (const auto& [name, numbers] : std::initializer_list<std::pair<const char*, std::vector<double>>>{
             {"Points", {2, 0, 0, 1, 2, 3, 10, 0, 0, 1, 4, 5, 6, 20}},
             {"Count", {2}},
             {"Sun", {0, -1, 0}},
             {"Now", {3}},
             {"View", numbers_of(scene.camera().view())},
             {"Lamp", {3, 5, 6}},
             {"Around", {0, 0.5, 0}},
             {"Haze", {0.25}},
             {"Ends", {5, 5}}}) {
        SCOPED_TRACE(name);
        expect_near(lit.parameter(name).numbers(), numbers);
    }
}

TEST_F(Scenes, AMaterialsValuesReplaceInitialisersButNotWhatTheProgramSets) {
    const Effect shown =
        effect("float3 Paint : Diffuse = {0, 1, 0};\n#define VALUE Paint\n" + std::string(shows_value));
    const auto color_with = [&](const Material& material) {
        scene.draw(wall(material), shown);
        return take_picture().at(8, 8);
    };
    EXPECT_EQ(color_with({.diffuse = {1, 0, 0}}), red);
    EXPECT_EQ(color_with({}), green);
    shown.set("Paint", Color{0, 0, 1});
    EXPECT_EQ(color_with({.diffuse = {1, 0, 0}}), blue);
}

TEST_F(Scenes, ResourceNamesAreFoundBesideTheEffectAndGiveWayToTheMaterial) {
    const TempFolder folder;
    std::filesystem::create_directory(folder / "Maps");
    save_png(Image({2, 2}, green), folder / "Maps/Grass.png");
    const auto color_with = [&](const std::string& file, const Material& material) {
        const std::string source = "texture Map : Diffuse < string ResourceName = \"" + file + R"("; >;
            sampler Nearest = sampler_state { Texture = <Map>; };
            #define VALUE tex2D(Nearest, 0.5))" +
                                   '\n' + shows_value;
        scene.draw(wall(material), Effect::load(device, folder.write("test.fx", source)));
        return take_picture().at(8, 8);
    };
    EXPECT_EQ(color_with("maps\\\\grass.PNG", {}), green);
    EXPECT_EQ(color_with("Maps/Grass.png", {.texture = texel(red)}), red);
}

} // namespace
} // namespace southpaw::test
