#include "support/files.hpp"
#include "support/gpu_test.hpp"

#include <southpaw/assets/image_file.hpp>
#include <southpaw/hlsl/compiler.hpp>
#include <southpaw/render/canvas.hpp>
#include <southpaw/render/post_chain.hpp>
#include <southpaw/render/scene_file.hpp>
#include <southpaw/render/shapes.hpp>
#include <southpaw/render/texture_file.hpp>

namespace southpaw::test {
namespace {

class SceneFileTest : public GpuTest {
protected:
    SceneFileTest() {
        std::filesystem::copy(source_folder() / "tests/render/scene_file/version1", folder.path());
    }

    /// The text starts at line 2.
    SceneFile load(const std::string& text) {
        return SceneFile::load(device, folder.write("a.toml", "version = 1\n" + text));
    }

    Image drawn(const std::string& text, double time = 0) {
        load(text).draw(target, time);
        return picture();
    }

    Model shape(MeshData mesh, const Material& material = {}) {
        return Model(Mesh(device, std::move(mesh)), material);
    }

    /// What version1/scene.toml says, at half a second.
    void draw_version1_by_calls(const RenderTarget& into) {
        const Texture tiles = load_texture(device, folder / "tiles.png", {.mips = true});
        Scene scene(device, into);
        scene.set_camera({{0, 3, -7}, {0, -2.5F, 7}, {0.1F, 1, 0}, radians(50), 0.5F, 40});
        scene.set_lighting({Vec3(1, -2, 1),
                            Color::hex(0xfff0d0),
                            0.8F,
                            {0.3F, 0.3F, 0.4F},
                            Color{0.2F, 0.1F, 0},
                            Shadows{20, 1, 128},
                            LightResponse::linear,
                            1.25F});
        scene.set_lamps({Lamp::point({-2, 1, -2}, {1, 0, 0}, 4, 2),
                         {.type = LightType::spot,
                          .position = {2, 3, -2},
                          .inner_angle = radians(10),
                          .outer_angle = radians(40)}});
        scene.set_fog(Fog::linear(Color::hex(0x808080), 6, 30));
        const Effect dim = Effect::load(device, folder / "dim.hlsl");
        dim.parameter("Level").set(0.75);
        PostChain post(device, {dim}, {.format = Format::rgba16_float});
        post.begin(scene, Color::hex(0x102030));
        scene.draw_sky({{}, {0, 0, 1}, Color::hex(0x80c0ff), Color::hex(0x204020), radians(5)});

        scene.draw(
            shape(shapes::plane({12, 10}, {3, 3}),
                  {.texture = tiles, .sampler = SamplerState::of(Filter::point, AddressMode::mirror)}));
        scene.draw(shape(shapes::box({1, 2, 0.5F})),
                   Matrix::rotation_z(radians(30)) * Matrix::rotation_x(radians(10)) *
                       Matrix::rotation_y(radians(65)) * Matrix::translation({-3, 1, 0}),
                   Color::hex(0x40ff40).with_alpha(128.0F / 255));
        scene.draw(shape(shapes::sphere(0.75F, 12), {.diffuse = Color::hex(0xc04000),
                                                     .specular = Color::white(),
                                                     .specular_power = 8,
                                                     .emissive = {0, 0, 0.5F},
                                                     .reflection = Color::hex(0x404040)}),
                   Matrix::scaling({1, 1.5F, 1}) * Matrix::translation({3, 1, 0}));
        const Model flag = Model::load(device, folder / "flag.x").with_materials([](Material& material) {
            material.two_sided = true;
            material.lit = material.casts_shadow = material.fogged = false;
        });
        scene.draw(flag, Pose(flag.skeleton()).sample("wave", 1.25), Matrix::scaling(2));
        const Effect paint = Effect::load(device, folder / "paint.fx", {.defines = {{"GAIN", "0.5"}}});
        paint.set_technique("Painted");
        paint.parameter("Paint").set(Vec3(1, 1, 0));
        paint.parameter("Shift").set(Vec3(0, 0, 0.5F));
        paint.parameter("Pattern").set(tiles);
        scene.draw(shape(shapes::torus(0.6F, 0.25F, 8)), paint, Matrix::translation({0, 0.3F, -2}));
        post.apply(scene);

        Canvas canvas(device, into);
        canvas.sprite(tiles, {156, 116},
                      {.source = {0, 0, 2, 1},
                       .origin = {2, 1},
                       .scale = Vec2(12),
                       .rotation = radians(15),
                       .tint = Rgba8(255, 255, 255, 192)});
        canvas.text(Font::built_in(device, 16), "One two three", {4, 2},
                    {.color = Color::hex(0xffff80), .layout = {70, TextAlign::center, 1.25F}});
    }

    TempFolder folder;
};

TEST_F(SceneFileTest, AVersion1FileDrawsWhatTheSameCallsDo) {
    SceneFile file = SceneFile::load(device, folder / "scene.toml");
    ASSERT_EQ(file.size(), (Size{160, 120}));
    EXPECT_EQ(file.focus(), Vec3(0, 0.5F, 0));
    const RenderTarget actual(device, {.size = *file.size()});
    const RenderTarget expected(device, {.size = *file.size()});
    file.draw(actual, 3); // It must leave no trace in the next.
    file.draw(actual, 0.5);
    draw_version1_by_calls(expected);
    EXPECT_TRUE(matches(actual.texture().read(), expected.texture().read(), 2));
    EXPECT_GT(count_pixels(actual.texture().read(), Rgba8(191, 191, 191)), 100) << "the flag, dimmed";
}

TEST_F(SceneFileTest, WithNoCameraAllObjectsAreInView) {
    const Image seen = drawn(R"(background = [0, 0, 1]
        object = [{ shape = "box", position = [5001, 0, 0], tint = "#ff0000", material = "flat" },
                  { shape = "cone", position = [4999, 0, 0], tint = "#00ff00", material = "flat" }]
        material.flat.lit = false)");
    EXPECT_GT(count_pixels(seen, red), 9);
    EXPECT_GT(count_pixels(seen, green), 4);
    EXPECT_EQ(seen.at(8, 0), blue);
    EXPECT_EQ(count_pixels(drawn(""), black), 256);
}

TEST_F(SceneFileTest, ACameraSeesAsFarAsTheObjectsLie) {
    EXPECT_EQ(drawn(R"(camera.position = [0, 0, -3000]
        object = [{ shape = "box", size = 900, material.lit = false }])")
                  .at(8, 8),
              white);
}

TEST_F(SceneFileTest, SpritesKeepTheirShareOfATargetOfAnotherSize) {
    const Image seen = drawn(R"(size = [4, 4]
        sprite = [{ image = "tiles.png", anchor = [1, 0] }])");
    EXPECT_EQ(count_pixels(seen, black), 256 - 64);
    EXPECT_EQ(seen.at(8, 0), red);
    EXPECT_EQ(seen.at(15, 7), white);
}

TEST_F(SceneFileTest, ObjectsWithOneEffectKeepTheirOwnParameters) {
    const auto box = [](const std::string& x, const std::string& shift) {
        return "[[object]]\nshape = 'box'\neffect = 'paint.fx'\ndefines.GAIN = 1\nposition = [" + x +
               ", 0, 0]\nparameters = { Pattern = 'tiles.png', Shift = " + shift + " }\n";
    };
    const Image seen = drawn("camera = { position = [0, 0, -5], orthographic_height = 2 }\n" +
                             box("-0.5", "[1, 0, 0]") + box("0.5", "'#00ff00'"));
    EXPECT_EQ(seen.at(4, 8), red);
    EXPECT_EQ(seen.at(12, 8), green);
}

TEST_F(SceneFileTest, ItReadsAsWindowsSavesIt) {
    save_png(four_colors(), folder.write("données/My Art/Tiles.png", ""));
    SceneFile::load(device,
                    folder.write("données/a.toml",
                                 "\xEF\xBB\xBFversion = 1\r\n[[sprite]]\r\nimage = '.\\my art\\TILES.PNG'"))
        .draw(target);
    EXPECT_EQ(picture().at(1, 0), green);
}

TEST_F(SceneFileTest, AChangeToAnyFileBehindItIsSeen) {
    folder.write("outer.hlsl", "#include \"dim.hlsl\"");
    folder.write("a.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.write("a.mtl", "newmtl a\nmap_Kd tiles.png\n");
    const SceneFile file = load("object = [{ model = 'a.obj' }]\npost = [{ effect = 'outer.hlsl' }]");
    for (const char* name : {"a.toml", "a.obj", "a.mtl", "tiles.png", "outer.hlsl", "dim.hlsl"}) {
        EXPECT_TRUE(file.files().contains(folder / name)) << name;
    }
    const FileWatch watch(file.files());
    EXPECT_FALSE(watch.has_changed());
    folder.write("a.mtl", "newmtl a\n");
    EXPECT_TRUE(watch.has_changed());
}

TEST_F(SceneFileTest, AMistakeGetsItsLineAndTheNearestName) {
    const std::string box = "[[object]]\nshape = 'box'\n";
    const std::string painted = box + "effect = 'paint.fx'\ndefines.GAIN = 1\n";
    const std::vector<std::array<std::string, 3>> cases{
        {"[camra]", ":2: 'camra' is not a known key", "'camera'"},
        {box + "postion = [0, 0, 0]", ":4: 'object[0].postion'", "'position'"},
        {box + "position = 'here'", ":4:", "an array of 3 numbers"},
        {box + "radius = 1", ":4:", "means nothing to a box"},
        {box + "material.difuse = '#ffffff'", ":4:", "'diffuse'"},
        {box + "material = 'stel'\n[material.steel]", ":4:", "'steel'"},
        {box + "tint = [255, 0, 0]", ":4:", "from 0 to 1"},
        {box + "loop = false", ":4:", "needs a 'clip'"},
        {"[[object]]\nshape = 'spere'", ":3:", "'sphere'"},
        {"[[object]]\nshape = 'sphere'\nsegments = 1000000", ":4:", "from 3 to 512"},
        {"[object]\nshape = 'box'", ":2:", "[[object]]"},
        {"[[object]]\nmodel = 'flag.x'\nclip = 'wav'", ":4:", "'wave'"},
        {"[[object]]\nmodel = 'gone.x'", ":3:", "'gone.x', which is missing"},
        {"[[object]]\nmodel = 'tiles.png'", ":3:", "not supported"},
        {"[[sprite]]\nimage = \"art\\tiles.png\"", ":3:", "single quotes"},
        {"[[sprite]]\nimage = 'tiles.png'\nsource = [1, 0, 2, 2]", ":4:", "from 1 to 1"},
        {painted + "technique = 'Paintd'", ":6:", "'Painted'"},
        {painted + "parameters.Shif = 1", ":6:", "'Shift'"},
        {painted + "parameters.Shift = [1, 2]", ":6:", "float3"},
        {"[[light]]\ndirection = [0, 1, 0]", ":3:", "\"spot\""},
        {"[fog]\nstart = 9\nend = 1", ":2:", "beyond its 'start'"},
        {"[sky]\ncube = 'tiles.png'", ":3:", "a cube map"},
        {"[camera]\nposition = [0, 0, -1]\nnear = 0", ":2:", "near"},
        {"[[text]]\ntxt = 'a'", ":3:", "'text'"},
        {"hdr = 1", ":2:", "true or false"},
    };
    for (const auto& mistake : cases) {
        EXPECT_THAT(
            error_from<FileError>([&] { load(mistake[0]); }),
            testing::AllOf(testing::HasSubstr("a.toml" + mistake[1]), testing::HasSubstr(mistake[2])));
    }
}

TEST_F(SceneFileTest, ANewerOrMissingVersionIsRefusedBeforeAnyKey) {
    EXPECT_ERROR(FileError, "needs a newer Southpaw",
                 SceneFile::load(device, folder.write("a.toml", "novel = 1\nversion = 2")));
    EXPECT_ERROR(FileError, "version = 1", SceneFile::load(device, folder.write("a.toml", "novel = 1")));
}

} // namespace
} // namespace southpaw::test
