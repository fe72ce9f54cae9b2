// Culling, sorting and instancing must change no pixel.
#include "render/scene/depth_order.hpp"
#include "render/scene/scene_fixture.hpp"

#include <southpaw/hlsl/precompiled.hpp>

#include <algorithm>

namespace southpaw::test {
namespace {

/// Its shaders read the world matrix in both stages, in several forms.
constexpr const char* glossy_fx = R"(
    float4x4 Transform : WorldViewProjection; float4x4 Normals : WorldInverseTranspose; float4x3 World : World;
    float4x4 Eye : ViewInverse; float3 Lamp : Position < string Object = "PointLight0"; string Space = "Object"; >;
    float3 Paint = 1; float Shine = 8; int Stripes = 1; float Swelling = 0; float Opacity = 1;
    texture Map; sampler Nearest = sampler_state { Texture = <Map>; };
    struct Placed { float4 position : POSITION; float2 uv : TEXCOORD0; float3 normal : TEXCOORD1; float3 toEye : TEXCOORD2; };
    Placed Place(float3 p : POSITION, float3 n : NORMAL, float2 uv : TEXCOORD0, uniform bool swells) {
        Placed placed = {mul(float4(swells ? p + n * Swelling : p, 1), Transform), uv, mul(n, (float3x3)Normals),
                         Eye[3].xyz - mul(float4(p, 1), World) + Lamp / 100};
        return placed;
    }
    float4 Shade(Placed p) : COLOR {
        float facing = abs(dot(normalize(p.normal), normalize(p.toEye)));
        float3 base = Paint * tex2D(Nearest, p.uv * Stripes).rgb;
        return float4(base * facing + pow(facing, Shine) / 4 + frac(World[3]) / 8, Opacity);
    }
    float4 Ink() : COLOR { return 0.2; }
    #define SHADERS(swells) VertexShader = compile vs_3_0 Place(swells); PixelShader = compile ps_3_0 Shade();
    technique Solid { pass { SHADERS(false) } }
    technique CutOut { pass { SHADERS(false) AlphaTestEnable = true; AlphaFunc = Greater; AlphaRef = 150; } }
    technique Swollen { pass { SHADERS(true) } }
    technique Outlined { pass { SHADERS(false) }
                         pass { VertexShader = compile vs_3_0 Place(true); PixelShader = compile ps_3_0 Ink(); CullMode = CW; } }
    technique Glass { pass { SHADERS(false) AlphaBlendEnable = true; SrcBlend = SrcAlpha; DestBlend = InvSrcAlpha; ZWriteEnable = false; } }
    technique Painted { pass { SHADERS(false) ZEnable = false; } })";

class Batching : public Scenes {
protected:
    struct Thing {
        Matrix world;
        Color color;
        std::size_t kind;
    };

    Batching() {
        context.set_target(large);
        scene.set_target(large);
        scene.set_camera({.fov_y = 1.3F, .near_z = 1, .far_z = 14});
    }

    /// All round the camera and across every side of its view. A third are mirrored.
    static std::vector<Thing> scattered(unsigned seed) {
        std::mt19937 random(seed);
        std::uniform_real_distribution<float> unit(0, 1);
        const auto vector = [&] { return Vec3{unit(random), unit(random), unit(random)}; };
        std::vector<Thing> things;
        for (std::size_t i = 0; i < 400; ++i) {
            const Vec3 size = (vector() * vector() * 3.0F + 0.3F) * Vec3(i % 3 == 0 ? -1 : 1, 1, 1);
            const Vec3 turn = vector() * 6.0F;
            const Vec3 place = vector() * Vec3(26, 26, 20) - Vec3(13, 13, 4);
            const Vec3 color = vector();
            things.push_back({Matrix::scaling(size) * Matrix::yaw_pitch_roll(turn.x, turn.y, turn.z) *
                                  Matrix::translation(place),
                              {color.r, color.g, color.b},
                              random() % 12});
        }
        return things;
    }
    static void sort_from_back(std::vector<Thing>& things) {
        std::ranges::sort(things, {}, [](const Thing& thing) { return -thing.world[3].z; });
    }

    /// Two vertices that no triangle uses give it bounds that are always in view.
    Mesh never_culled(const Mesh& mesh) {
        MeshData data = mesh.data();
        data.positions.insert(data.positions.end(), {Vec3(-1000), Vec3(1000)});
        data.normals.resize(data.positions.size());
        data.texcoords.resize(data.positions.size());
        return {device, {data.positions, data.normals, data.texcoords, {}, data.indices}};
    }

    struct Result {
        Image picture;
        std::uint64_t draws;
        std::uint64_t triangles;
    };
    Result result_of(const std::function<void()>& draw) {
        context.clear(Color::black());
        const DeviceStats before = device.stats();
        draw();
        Image image = large.texture().read();
        return {std::move(image), device.stats().draws - before.draws,
                device.stats().triangles - before.triangles};
    }
    /// The first frame teaches the scene how much to expect, and must be right too.
    Result steady_result_of(const std::function<void()>& draw) {
        const Image first = result_of(draw).picture;
        Result second = result_of(draw);
        EXPECT_TRUE(matches(first, second.picture));
        EXPECT_GT(count_pixels(first, [](Rgba8 p) { return p != black; }), 2000);
        return second;
    }

    void set_parameters(const Effect& glossy, const Thing& thing) const {
        glossy.set("Paint", thing.color);
        glossy.set("Shine", 2 + static_cast<int>(thing.kind));
        glossy.set("Stripes", 1 + static_cast<int>(thing.kind % 3));
        glossy.set("Opacity", 0.3F + thing.color.r * 0.6F);
        glossy.set("Map", maps[thing.kind / 6]);
    }
    Result through_scene(const Effect& glossy, const std::vector<Thing>& things) {
        return steady_result_of([&] {
            for (const Thing& thing : things) {
                set_parameters(glossy, thing);
                scene.draw(Model(meshes[thing.kind % 2]), glossy, thing.world);
            }
        });
    }
    /// As a Direct3D program would.
    Result by_hand(const Effect& glossy, const std::vector<Thing>& things) {
        return result_of([&] {
            for (const Thing& thing : things) {
                set_parameters(glossy, thing);
                scene.bind(glossy, thing.world);
                context.set_state({.raster = {.front_counter_clockwise = thing.world.mirrors()}});
                for ([[maybe_unused]] const hlsl::Pass& pass : glossy.passes(context)) {
                    meshes[thing.kind % 2].draw(context);
                }
            }
        });
    }

    RenderTarget large{device, {.size = {128, 96}}};
    std::array<Mesh, 2> meshes{Mesh(device, shapes::box()), Mesh(device, shapes::sphere(0.5F, 8))};
    std::array<Texture, 2> maps{colors.texture, texel({255, 200, 100, 160})};
};

TEST_F(Batching, ChangesNoPixelOfTheStandardMaterial) {
    scene.set_lamps({Lamp::point({0, 0, 6}, {1, 0.5F, 0}, 8)});
    scene.set_fog(Fog::exp(Color::white(), 0.03F));
    const std::array materials{Material{},
                               colors,
                               Material{.diffuse = {1, 1, 0}, .specular = Color::white()},
                               Material{.diffuse = {0, 1, 1}, .specular = Color::white()},
                               Material{.texture = maps[1], .transparency = Transparency::blended},
                               Material{.diffuse = {1, 1, 1, 0.5F}, .two_sided = true}};
    const std::array roomy{never_culled(meshes[0]), never_culled(meshes[1])};
    const auto draw = [&](const Thing& thing, const std::array<Mesh, 2>& from) {
        scene.draw(Model(from[thing.kind % 2], materials[thing.kind / 2]), thing.world, thing.color);
    };
    std::vector<Model> kept; // What a surface has learnt lasts as long as it does.
    kept.reserve(12);
    for (std::size_t kind = 0; kind < 12; ++kind) {
        kept.emplace_back(meshes[kind % 2], materials[kind / 2]);
    }

    for (const unsigned seed : {1, 2}) {
        std::vector<Thing> things = scattered(seed);
        const Result batched = steady_result_of(
            [&] { std::ranges::for_each(things, [&](const Thing& thing) { draw(thing, meshes); }); });
        sort_from_back(things);
        std::ranges::stable_partition(things, [](const Thing& thing) { return thing.kind < 8; });
        const Result separate = result_of([&] {
            for (const Thing& thing : things) {
                draw(thing, roomy);
                device.flush();
            }
        });
        EXPECT_TRUE(matches(batched.picture, separate.picture));
        EXPECT_EQ(separate.draws, things.size());
        EXPECT_LT(batched.draws, 80U);
        EXPECT_LT(batched.triangles, separate.triangles / 2);
    }
}

TEST_F(Batching, CullingLosesNoShadow) {
    scene.set_lighting(
        {.sun_direction = Vec3(2, -1, 1), .shadows = Shadows{.distance = 12, .resolution = 256}});
    const auto picture_with = [&](const Mesh& mesh) {
        return result_of([&] {
            for (const Thing& thing : scattered(3)) {
                scene.draw(Model(mesh), thing.world);
            }
        });
    };
    const Result culled = picture_with(meshes[0]);
    const Result whole = picture_with(never_culled(meshes[0]));
    EXPECT_TRUE(matches(culled.picture, whole.picture));
    EXPECT_LT(culled.triangles, whole.triangles / 2);
}

TEST_F(Batching, ChangesNoPixelOfADirect3D9Effect) {
    const Effect glossy = effect(glossy_fx);
    glossy.set("Swelling", 0.7F);
    const std::vector<Thing> things = scattered(4);
    // Two meshes, two textures and two hands make eight draws of a pass. What swells may not be culled.
    for (const auto& [technique, passes, is_culled] : {std::tuple("Solid", 1U, true),
                                                       {"CutOut", 1U, true},
                                                       {"Swollen", 1U, false},
                                                       {"Outlined", 2U, false}}) {
        SCOPED_TRACE(technique);
        glossy.set_technique(technique);
        const Result batched = through_scene(glossy, things);
        const Result separate = by_hand(glossy, things);
        EXPECT_TRUE(matches(batched.picture, separate.picture));
        EXPECT_EQ(batched.draws, 8 * passes);
        EXPECT_EQ(batched.triangles < separate.triangles, is_culled);
    }
}

TEST_F(Batching, ThousandsOfDrawsInARowEachKeepTheirOwnValues) {
    // The vertex shader has a texture of its own, and declares an instance number that it does not read.
    const Effect dots = effect(R"(
        float4x4 World : World; float4 Paint; Texture2D White;
        float4 Place(float4 p : POSITION, uint id : SV_InstanceID, out float4 c : COLOR) : SV_Position {
            c = Paint * White.Load(0);
            return float4((mul(p, World).xy - float2(63.5, 47.5)) / float2(64, -48), 0.5, 1);
        }
        float4 Shade(float4 p : SV_Position, float4 c : COLOR) : SV_Target { return c; }
        technique10 T { pass { SetVertexShader(CompileShader(vs_4_0, Place()));
                               SetPixelShader(CompileShader(ps_4_0, Shade())); } })");
    dots.set("White", texel(white));
    const std::array squares{wall({.two_sided = true}), wall({.two_sided = true})};
    const auto color_at = [](int x, int y) {
        return Rgba8(static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 99);
    };
    const Result result = steady_result_of([&] {
        for (int y = 0; y < 96; ++y) {
            for (int x = 0; x < 128; ++x) {
                dots.set("Paint", Color::rgb(x, y, 99));
                scene.draw(squares[y / 32 % 2], dots,
                           Matrix::scaling(0.4F) * Matrix::translation(Vec3(x, y, 0)));
            }
        }
    });
    EXPECT_TRUE(matches(result.picture, color_at));
    EXPECT_LE(result.draws, 12U);
}

TEST_F(Batching, APrecompiledEffectIsInstancedToo) {
    const Effect source = effect(glossy_fx);
    const Effect loaded(device, hlsl::decode_effect(hlsl::encode_effect(source.data()), "glossy.spfx"));
    const Result batched = through_scene(loaded, scattered(5));
    EXPECT_TRUE(matches(batched.picture, by_hand(source, scattered(5)).picture));
    EXPECT_EQ(batched.draws, 8U);
}

TEST_F(Batching, AnEffectThatBlendsIsSortedAndOneWithNoDepthTestKeepsItsOrder) {
    const Effect glossy = effect(glossy_fx);
    std::vector<Thing> things = scattered(6);
    glossy.set_technique("Painted");
    EXPECT_TRUE(matches(through_scene(glossy, things).picture, by_hand(glossy, things).picture));

    glossy.set_technique("Glass");
    const Result batched = through_scene(glossy, things);
    sort_from_back(things);
    EXPECT_TRUE(matches(batched.picture, by_hand(glossy, things).picture));
}

TEST_F(Batching, MatricesThatTheProgramSetsAreInstancedButNotCulled) {
    const Effect glossy = effect(glossy_fx);
    const Matrix to_clip = scene.camera().projection(large.size().aspect());
    const auto picture_of = [&](bool one_by_one) {
        return result_of([&] {
            for (const Thing& thing : scattered(7)) {
                glossy.set("Transform", thing.world * to_clip);
                scene.draw(Model(meshes[0]), glossy, Matrix::translation({0, 0, -99}));
                one_by_one ? device.flush() : void();
            }
        });
    };
    const Result batched = picture_of(false);
    EXPECT_GT(count_pixels(batched.picture, [](Rgba8 p) { return p != black; }), 2000);
    EXPECT_TRUE(matches(batched.picture, picture_of(true).picture));
    EXPECT_LE(batched.draws, 2U);
}

TEST_F(Scenes, EffectsAndTheStandardMaterialShareOneOrder) {
    const std::string shaders = R"(
        float4x4 Transform : WorldViewProjection; float4 Paint;
        float4 Place(float4 p : POSITION) : POSITION { return mul(p, Transform); }
        float4 Shade() : COLOR { return Paint; }
        technique T { pass { VertexShader = compile vs_2_0 Place(); PixelShader = compile ps_2_0 Shade(); )";
    const Effect glass =
        effect(shaders + "AlphaBlendEnable = true; SrcBlend = SrcAlpha; DestBlend = InvSrcAlpha; } }");
    const Effect overlay = effect(shaders + "ZEnable = false; } }");
    const Model pane = wall({.lit = false});
    glass.set("Paint", Color{1, 0, 0, 0.5F});
    scene.draw(pane, glass, farther(1));
    scene.draw(pane, farther(2), {0, 1, 0, 0.5F});
    glass.set("Paint", Color{0, 0, 1, 0.5F});
    scene.draw(pane, glass, farther(3));
    scene.draw(pane, farther(4), Color::black());
    const Rgba8 layered = take_picture().at(8, 8);
    EXPECT_TRUE(is_near({layered.r, layered.g, layered.b}, {128, 64, 32}));

    overlay.set("Paint", Color{0, 1, 0});
    scene.draw(pane, farther(2), {1, 0, 0});
    scene.draw(pane, overlay, farther(3));
    scene.draw(pane, Matrix::translation({1, 0, 0}), {0, 0, 1});
    EXPECT_TRUE(matches(picture(), [](int x, int) { return x < 8 ? green : blue; }));
}

TEST_F(Scenes, AnEffectMayBeReplacedOrDroppedWhileItsDrawsWait) {
    const auto painting = [&](const std::string& color) {
        return effect("float4 Shade() : COLOR { return float4(" + color + R"(, 1); }
                       technique T { pass { PixelShader = compile ps_2_0 Shade(); } })");
    };
    {
        const Effect paint = painting("1, 0, 0");
        scene.draw(wall({}), paint, farther(1));
        paint.replace(painting("0, 1, 0"));
        scene.draw(wall({}), paint, Matrix::translation({1, 0, 0}));
    }
    const Image result = picture();
    EXPECT_EQ(result.at(2, 8), red);
    EXPECT_EQ(result.at(12, 8), green);
}

TEST(DepthOrder, IsAStableSortFromFarToNear) {
    std::mt19937 random(8);
    for (const std::size_t count : {0, 1, 200, 3000}) {
        render::DepthOrder order;
        std::vector<std::pair<float, std::uint32_t>> expected;
        for (std::uint32_t i = 0; i < count; ++i) {
            const float depth =
                std::ldexp(static_cast<float>(random() % 99) - 49, static_cast<int>(random() % 9)) / 7;
            order.add(depth);
            expected.emplace_back(-depth, i);
        }
        std::ranges::sort(expected);
        EXPECT_TRUE(std::ranges::equal(order.sorted(), expected, {}, &render::DepthOrder::Entry::index,
                                       [](const auto& entry) { return entry.second; }));
    }
}

} // namespace
} // namespace southpaw::test
