#include "fixed_function_fixture.hpp"

#include <cmath>

// Each state, set from C++ and by a pass, against a colour that is worked out from the documented formulas.
namespace southpaw::test {
namespace {

using State = FixedFunctionState;
using Change = std::function<void(State&)>;
using enum TextureOp;

#define SET(...) [](State& s) { __VA_ARGS__; }

struct Case {
    std::string pass;
    Change change;
    Vec4 expected;
};

const Vec4 nothing{0, 0, 0, 1};
const Vec4 texel{0.2F, 0.4F, 0.8F, 0.6F};

Vec4 grey(float level) {
    return {level, level, level, 1};
}

Vec4 with_alpha(Vec3 color, float alpha = color0.a) {
    return {color, alpha};
}

class FixedStates : public FixedFunctionTest {
protected:
    FixedStates() { state.lighting.enabled = false; }

    void expect(const std::vector<Case>& cases) {
        const State before = state;
        const Rgba8 unchanged = middle();
        for (const auto& [pass, change, expected] : cases) {
            SCOPED_TRACE(pass);
            EXPECT_FALSE(is_near(unchanged, bytes(expected), 4)) << "the case proves nothing";
            change(state);
            EXPECT_TRUE(is_near(middle(), bytes(expected)));
            state = before;
            EXPECT_TRUE(
                is_near(drawn(effect_of("technique T { pass {" + pass + "} }")).at(8, 8), bytes(expected)));
            EXPECT_EQ(middle(), unchanged);
        }
    }

    /// One white light shines along the normals onto a white material.
    void light_up() {
        state.lighting = {.enabled = true,
                          .normalize_normals = false,
                          .diffuse_source = ColorSource::material,
                          .specular_source = ColorSource::material};
        state.material = {.ambient = Color::white(), .specular = Color::white(), .specular_power = 1};
        state.lights[0] = {.enabled = true, .position = {0, 0, -0.5F}};
    }

    /// That light is a point, √3 from each vertex.
    static constexpr float slant = std::numbers::inv_sqrt3_v<float>;
};

TEST_F(FixedStates, Transforms) {
    const std::string aside = " = float4x4(1,0,0,0, 0,1,0,0, 0,0,1,0, 1.5,0,0,1);";
    expect({{"WorldTransform[0]" + aside, SET(s.world = Matrix::translation({1.5F, 0, 0})), nothing},
            {"ViewTransform" + aside, SET(s.view = Matrix::translation({1.5F, 0, 0})), nothing},
            {"ProjectionTransform" + aside, SET(s.projection = Matrix::translation({1.5F, 0, 0})), nothing}});
}

TEST_F(FixedStates, MaterialsAndTheirSources) {
    light_up();
    state.lighting.ambient = {0.5F, 0.5F, 0.5F};
    state.lights[0].diffuse = {0.25F, 0.25F, 0.25F};
    expect(
        {{"Lighting = false;", SET(s.lighting.enabled = false), color0},
         {"Ambient = 0x00330000;", SET(s.lighting.ambient = Color::hex(0x330000)), {0.45F, 0.25F, 0.25F, 1}},
         {"MaterialDiffuse = {1, 0, 0, 0.5};",
          SET(s.material.diffuse = {1, 0, 0, 0.5F}),
          {0.75F, 0.5F, 0.5F, 0.5F}},
         {"MaterialAmbient = {1, 0, 0, 0};",
          SET(s.material.ambient = {1, 0, 0, 0}),
          {0.75F, 0.25F, 0.25F, 1}},
         {"MaterialEmissive = {0.2, 0, 0, 0};",
          SET(s.material.emissive = {0.2F, 0, 0, 0}),
          {0.95F, 0.75F, 0.75F, 1}},
         {"DiffuseMaterialSource = Color1;", SET(s.lighting.diffuse_source = ColorSource::color0),
          with_alpha(color0 / 4.0F + 0.5F)},
         {"AmbientMaterialSource = Color2;", SET(s.lighting.ambient_source = ColorSource::color1),
          with_alpha(color1 / 2.0F + 0.25F, 1)},
         {"EmissiveMaterialSource = Color2;", SET(s.lighting.emissive_source = ColorSource::color1),
          with_alpha(color1 + 0.75F, 1)}});
    state.lighting.diffuse_source = ColorSource::color0;
    expect({{"ColorVertex = false;", SET(s.lighting.vertex_colors = false), grey(0.75F)}});
}

TEST_F(FixedStates, Lights) {
    light_up();
    expect({{"LightEnable[0] = false;", SET(s.lights[0].enabled = false), nothing},
            {"LightDiffuse[0] = {0, 1, 0, 0};", SET(s.lights[0].diffuse = {0, 1, 0}), {0, 1, 0, 1}},
            {"LightDirection[0] = {0, 4, 3};", SET(s.lights[0].direction = {0, 4, 3}), grey(0.6F)},
            {"LightType[0] = Point;", SET(s.lights[0].type = LightType::point), grey(slant)}});
    state.lights[0].type = LightType::point;
    expect(
        {{"LightPosition[0] = {0, 0, 0};", SET(s.lights[0].position = {0, 0, 0}), grey(1 / 3.0F)},
         {"LightAmbient[0] = {0.2, 0.2, 0.2, 0};", SET(s.lights[0].ambient = {0.2F, 0.2F, 0.2F}),
          grey(slant + 0.2F)},
         {"LightRange[0] = 1.7;", SET(s.lights[0].range = 1.7F), nothing},
         {"LightAttenuation0[0] = 2;", SET(s.lights[0].attenuation.x = 2), grey(slant / 2)},
         {"LightAttenuation1[0] = 1;", SET(s.lights[0].attenuation.y = 1), grey(slant / (1 + 1 / slant))},
         {"LightAttenuation2[0] = 1;", SET(s.lights[0].attenuation.z = 1), grey(slant / 4)},
         {"LightEnable[7] = true; LightDiffuse[7] = {0.2, 0, 0, 0};",
          SET(s.lights[7] = {.enabled = true, .diffuse = {0.2F, 0, 0}}), grey(slant) + Vec4(0.2F, 0, 0, 0)}});
    state.lights[0].type = LightType::spot;
    state.lights[0].outer_angle = pi;
    expect({{"LightTheta[0] = 2;", SET(s.lights[0].inner_angle = 2), grey(slant)},
            {"LightPhi[0] = 1.8;", SET(s.lights[0].outer_angle = 1.8F), nothing},
            {"LightFalloff[0] = 3;", SET(s.lights[0].falloff = 3), grey(std::pow(slant, 4.0F))}});
}

TEST_F(FixedStates, NormalsFollowTheInverseTransposeAndMayGrow) {
    light_up();
    state.lights[0].diffuse = {0.3F, 0.3F, 0.3F};
    state.world = Matrix::scaling({1, 1, 0.5F});
    EXPECT_TRUE(is_near(middle(), bytes(grey(0.6F))));
    expect({{"NormalizeNormals = true;", SET(s.lighting.normalize_normals = true), grey(0.3F)}});
}

TEST_F(FixedStates, Highlights) {
    expect({{"SpecularEnable = true;", SET(s.lighting.specular = true), with_alpha(color0 + color1)}});
    light_up();
    state.material.diffuse = Color::black();
    state.lights[0].specular = Color::white();
    state.lighting.specular = true;
    const float alignment = std::sqrt(2 / 3.0F); // The cosine of half the angle to the eye.
    expect({{"LocalViewer = false;", SET(s.lighting.local_viewer = false), grey(1)},
            {"MaterialPower = 4;", SET(s.material.specular_power = 4), grey(std::pow(alignment, 4.0F))},
            {"MaterialSpecular = {1, 0, 0, 0};", SET(s.material.specular = {1, 0, 0}), {alignment, 0, 0, 1}},
            {"LightSpecular[0] = {0, 1, 0, 0};", SET(s.lights[0].specular = {0, 1, 0}), {0, alignment, 0, 1}},
            {"SpecularMaterialSource = Color2;", SET(s.lighting.specular_source = ColorSource::color1),
             with_alpha(color1 * alignment, 1)}});
}

TEST_F(FixedStates, Operations) {
    struct Operation {
        const char* name;
        TextureOp op;
        Vec4 result;
    };
    bind(0, Image({1, 1}, bytes(texel)));
    state.texture_factor = {0, 0, 0, 0.8F};
    state.stages[0] = {
        .color = {select_arg1, TextureArg::texture, TextureArg::diffuse, TextureArg::specular}};
    state.stages[0].alpha = state.stages[0].color;
    const Vec4 a = texel;
    const Vec4 b = color0;
    const auto mix = [&](auto weight) { return b + (a - b) * weight; };
    const auto only_color = [&](Vec4 result) { return with_alpha(result, a.a); };

    std::vector<Case> cases;
    for (const Operation& operation : std::vector<Operation>{
             {"Disable", disable, b},
             {"SelectArg2", select_arg2, b},
             {"Modulate", modulate, a * b},
             {"Modulate2X", modulate_2x, a * b * 2.0F},
             {"Modulate4X", modulate_4x, a * b * 4.0F},
             {"Add", add, a + b},
             {"AddSigned", add_signed, a + b - 0.5F},
             {"AddSigned2X", add_signed_2x, (a + b - 0.5F) * 2.0F},
             {"Subtract", subtract, a - b},
             {"AddSmooth", add_smooth, a + b - a * b},
             {"BlendDiffuseAlpha", blend_diffuse_alpha, mix(b.a)},
             {"BlendTextureAlpha", blend_texture_alpha, mix(a.a)},
             {"BlendFactorAlpha", blend_factor_alpha, mix(0.8F)},
             {"BlendTextureAlphaPM", blend_texture_alpha_premultiplied, a + b * (1 - a.a)},
             {"BlendCurrentAlpha", blend_current_alpha, mix(b.a)},
             {"ModulateAlpha_AddColor", modulate_alpha_add_color, only_color(a + a.a * b)},
             {"ModulateColor_AddAlpha", modulate_color_add_alpha, only_color(a * b + a.a)},
             {"ModulateInvAlpha_AddColor", modulate_inv_alpha_add_color, only_color(a + (1 - a.a) * b)},
             {"ModulateInvColor_AddAlpha", modulate_inv_color_add_alpha, only_color((1.0F - a) * b + a.a)},
             {"MultiplyAdd", multiply_add, color1 + a * b},
             {"Lerp", lerp, mix(color1)}}) {
        const bool for_alpha_too =
            operation.op < modulate_alpha_add_color || operation.op > bump_env_map_luminance;
        const std::string value = std::string("Op[0] = ") + operation.name + ";";
        cases.push_back({"Color" + value + (for_alpha_too ? "Alpha" + value : ""),
                         [for_alpha_too, op = operation.op](State& s) {
                             s.stages[0].color.op = op;
                             s.stages[0].alpha.op = for_alpha_too ? op : select_arg1;
                         },
                         operation.result});
    }
    expect(cases);

    state.stages[0].color.arg2 = state.stages[0].alpha.arg2 = TextureArg::texture;
    const float product = 4 * dot(Vec3(a) - 0.5F, Vec3(a) - 0.5F);
    expect({{"ColorOp[0] = DotProduct3;", SET(s.stages[0].color.op = dot_product3), Vec4(product)},
            {"AlphaOp[0] = DotProduct3;", SET(s.stages[0].alpha.op = dot_product3), with_alpha(a, product)}});
}

TEST_F(FixedStates, AlphaReadsTheColourFromBeforeItsStage) {
    state.stages[0] = {.color = {select_arg1, TextureArg::factor},
                       .alpha = {select_arg1, TextureArg::current}};
    const float product = 4 * dot(Vec3(color0) - 0.5F, Vec3(color0) - 0.5F);
    expect({{"AlphaOp[0] = DotProduct3;", SET(s.stages[0].alpha.op = dot_product3), {1, 1, 1, product}}});
}

TEST_F(FixedStates, Arguments) {
    using enum TextureArg;
    bind(0, Image({1, 1}, bytes(texel)));
    state.stages[0] = {.color = {multiply_add, texture, factor, temp},
                       .alpha = {multiply_add, texture, constant, temp}};
    expect(
        {{"ColorArg1[0] = Specular;", SET(s.stages[0].color.arg1 = specular), with_alpha(color1, texel.a)},
         {"ColorArg2[0] = Diffuse;", SET(s.stages[0].color.arg2 = diffuse),
          with_alpha(texel * color0, texel.a)},
         {"ColorArg0[0] = Specular;", SET(s.stages[0].color.arg0 = specular),
          with_alpha(texel + color1, texel.a)},
         {"AlphaArg1[0] = Specular;", SET(s.stages[0].alpha.arg1 = specular), with_alpha(texel, color1.a)},
         {"AlphaArg2[0] = Current;", SET(s.stages[0].alpha.arg2 = current),
          with_alpha(texel, texel.a * color0.a)},
         {"AlphaArg0[0] = Specular;", SET(s.stages[0].alpha.arg0 = specular),
          with_alpha(texel, texel.a + color1.a)},
         {"ColorArg1[0] = Texture | Complement;", SET(s.stages[0].color.arg1 = texture | complement),
          with_alpha(1.0F - texel, texel.a)},
         {"ColorArg1[0] = Texture | AlphaReplicate;", SET(s.stages[0].color.arg1 = texture | alpha_replicate),
          Vec4(texel.a)},
         {"TextureFactor = 0xFF00FF00;", SET(s.texture_factor = {0, 1, 0}), texel * Vec4(0, 1, 0, 1)},
         {"Constant[0] = 0x33000000;", SET(s.stages[0].constant.a = 0.2F), with_alpha(texel, texel.a * 0.2F)},
         {"ResultArg[0] = Temp;", SET(s.stages[0].result = temp), color0}});
    state.stages[0].result = temp;
    expect({{"ColorOp[1] = Subtract; ColorArg1[1] = Current; ColorArg2[1] = Temp;",
             SET(s.stages[1].color = {subtract, current, temp}), with_alpha(color0 - texel)}});
}

TEST_F(FixedStates, PremodulationReachesIntoTheNextStage) {
    bind(1, Image({1, 1}, bytes(texel)));
    state.stages[0] = {.color = {select_arg1, TextureArg::diffuse},
                       .alpha = {select_arg1, TextureArg::diffuse}};
    state.stages[1] = {.color = {select_arg2}, .alpha = {select_arg2}};
    expect(
        {{"ColorOp[0] = Premodulate;", SET(s.stages[0].color.op = premodulate), with_alpha(color0 * texel)},
         {"AlphaOp[0] = Premodulate;", SET(s.stages[0].alpha.op = premodulate),
          with_alpha(color0, color0.a * texel.a)}});
}

const Vec4 top_left{1, 0, 0, 1};
const Vec4 top_right{0, 1, 0, 1};
const Vec4 bottom_left{0, 0, 1, 1};
const Vec4 bottom_right{1, 1, 1, 1};

TEST_F(FixedStates, BumpsShiftAndDimTheNextTexture) {
    bind(0, Image({1, 1}, bytes({1, 0.25F, 0.6F, 1})));
    bind(1, four_colors());
    state.stages[0].color.op = bump_env_map;
    state.stages[1] = {.color = {select_arg1}, .alpha = {select_arg1}};
    // A projection must not scale the shift.
    state.stages[1].coordinates = {.set = 0, .transform = Matrix::scaling(4), .count = 3, .projected = true};
    expect({{"BumpEnvMat00[0] = 0.5;", SET(s.stages[0].bump.per_du.x = 0.5F), top_right},
            {"BumpEnvMat01[0] = 0.5;", SET(s.stages[0].bump.per_du.y = 0.5F), bottom_left},
            {"BumpEnvMat10[0] = 2;", SET(s.stages[0].bump.per_dv.x = 2), top_right},
            {"BumpEnvMat11[0] = 2;", SET(s.stages[0].bump.per_dv.y = 2), bottom_left}});
    state.stages[0].color.op = bump_env_map_luminance;
    expect({{"BumpEnvLScale[0] = 0.5;", SET(s.stages[0].bump.luminance_scale = 0.5F), top_left * 0.3F},
            {"BumpEnvLOffset[0] = 0.8;", SET(s.stages[0].bump.luminance_offset = 0.8F), top_left * 0.8F}});
}

TEST_F(FixedStates, TextureCoordinates) {
    bind(0, four_colors());
    state.stages[0].color.op = select_arg1;
    auto& coordinates = state.stages[0].coordinates;
    coordinates.transform[2] = {0.5F, 0.5F, 2.5F, 0};
    expect({{"TexCoordIndex[0] = 1;", SET(s.stages[0].coordinates.set = 1), top_right},
            {"TextureTransformFlags[0] = Count1;", SET(s.stages[0].coordinates.count = 1), top_right},
            {"TextureTransformFlags[0] = Count2;", SET(s.stages[0].coordinates.count = 2), bottom_right}});
    coordinates.count = 3;
    expect({{"TextureTransformFlags[0] = Count3 | Projected;", SET(s.stages[0].coordinates.projected = true),
             top_left},
            {"TextureTransform[0] = float4x4(1,0,0,0, 0,1,0,0, 0,0.5,1,0, 0,0,0,1);",
             SET(s.stages[0].coordinates.transform[2].x = 0), bottom_left}});
}

TEST_F(FixedStates, ProjectionHoldsForAnArgumentWithFlags) {
    bind(0, four_colors());
    state.stages[0] = {.color = {select_arg1, TextureArg::texture | TextureArg::complement},
                       .alpha = {TextureOp::disable},
                       .coordinates = {.transform = Matrix::scaling(3), .count = 3}};
    expect({{"TextureTransformFlags[0] = Count3 | Projected;", SET(s.stages[0].coordinates.projected = true),
             with_alpha({0, 1, 1})}});
}

TEST_F(FixedStates, GeneratedCoordinates) {
    // One point, moved to the middle, shows its coordinates in red and green.
    const auto shown = [](Vec2 coordinates) { return Vec4(glm::fract(coordinates), 0, 1); };
    const auto ramp = [](int x, int y) {
        return Rgba8(static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 0);
    };
    bind(0, paint({256, 256}, ramp));
    state.stages[0].color.op = select_arg1;
    const Vec3 position{0.4F, 0.2F, 0.5F};
    const Vec3 normal{0.36F, 0.48F, -0.8F};
    use_one_point();
    vertices[0] = {Vec4(position, 1), normal};
    state.projection = Matrix::translation({-position.x, -position.y, 0});
    state.points.size = 3;

    const Vec3 reflection = glm::reflect(normalize(position), normal);
    expect(
        {{"TexCoordIndex[0] = CameraSpacePosition;",
          SET(s.stages[0].coordinates.source = CoordinateSource::position), shown(position)},
         {"TexCoordIndex[0] = CameraSpaceNormal;",
          SET(s.stages[0].coordinates.source = CoordinateSource::normal), shown(normal)},
         {"TexCoordIndex[0] = CameraSpaceReflectionVector;",
          SET(s.stages[0].coordinates.source = CoordinateSource::reflection), shown(reflection)},
         {"TexCoordIndex[0] = SphereMap;", SET(s.stages[0].coordinates.source = CoordinateSource::sphere_map),
          shown(normalize(reflection + Vec3(0, 0, 1)) / 2.0F + 0.5F)}});
    state.stages[0].coordinates.source = CoordinateSource::reflection;
    expect({{"LocalViewer = false;", SET(s.lighting.local_viewer = false),
             shown(glm::reflect(Vec3(0, 0, 1), normal))}});
}

TEST_F(FixedStates, AlphaTest) {
    state.alpha_test = {.compare = Compare::less, .reference = 100};
    expect({{"AlphaTestEnable = true;", SET(s.alpha_test.enabled = true), nothing}});
    state.alpha_test.enabled = true;
    expect({{"AlphaFunc = Greater;", SET(s.alpha_test.compare = Compare::greater), color0},
            {"AlphaRef = 200;", SET(s.alpha_test.reference = 200), color0}});

    bind(0, Image({1, 1}, Rgba8(255, 255, 255, 77)));
    const std::array<std::string, 8> passes{"---", "--+", "-+-", "-++", "+--", "+-+", "++-", "+++"};
    for (int i = 0; i < std::ssize(passes); ++i) {
        std::string passed;
        for (const std::uint8_t reference : std::array<std::uint8_t, 3>{76, 77, 78}) {
            state.alpha_test = {true, static_cast<Compare>(i + 1), reference};
            passed += middle() == black ? '-' : '+';
        }
        EXPECT_EQ(passed, passes[i]);
    }
}

Vec4 fogged(float visibility) {
    return with_alpha(color0 * visibility);
}

TEST_F(FixedStates, Fog) {
    expect({{"FogEnable = true;", SET(s.fog.enabled = true), fogged(color1.a)}});
    state.fog.enabled = true;
    expect({{"FogColor = 0xFFFFFF;", SET(s.fog.color = Color::white()), with_alpha(color0 * 0.25F + 0.75F)},
            {"FogVertexMode = Linear;", SET(s.fog.vertex_mode = FogMode::linear), fogged(0.5F)},
            {"FogVertexMode = Exp;", SET(s.fog.vertex_mode = FogMode::exp), fogged(std::exp(-0.5F))},
            {"FogVertexMode = Exp2;", SET(s.fog.vertex_mode = FogMode::exp2), fogged(std::exp(-0.25F))}});
    state.fog.vertex_mode = FogMode::linear;
    expect({{"FogStart = 0.375;", SET(s.fog.start = 0.375F), fogged(0.8F)},
            {"FogStart = 1;", SET(s.fog.start = 1), color0},
            {"FogEnd = 2;", SET(s.fog.end = 2), fogged(0.75F)},
            {"FogTableMode = Exp;", SET(s.fog.pixel_mode = FogMode::exp), fogged(std::exp(-0.5F))}});
    state.fog.vertex_mode = FogMode::exp;
    expect({{"FogDensity = 3;", SET(s.fog.density = 3), fogged(std::exp(-1.5F))},
            {"RangeFogEnable = true;", SET(s.fog.by_range = true), fogged(std::exp(-1.5F))}});
}

TEST_F(FixedStates, VertexFogIsWorkedOutAtTheVertices) {
    vertices[0].position.z = vertices[2].position.z = 0;
    vertices[1].position.z = vertices[3].position.z = 1;
    state.fog = {.enabled = true, .vertex_mode = FogMode::exp, .density = 3};
    EXPECT_TRUE(is_near(middle(), bytes(fogged((1 + std::exp(-3.0F)) / 2))));
    expect({{"FogTableMode = Exp;", SET(s.fog.pixel_mode = FogMode::exp), fogged(std::exp(-1.5F))}});
}

TEST_F(FixedStates, HighlightsAreClampedAndThenFogged) {
    for (Vertex& vertex : vertices) {
        vertex.specular = {1, 1, 1, 0.4F};
    }
    state.fog.enabled = true;
    expect({{"SpecularEnable = true;", SET(s.lighting.specular = true), with_alpha(Vec3(0.4F))}});
}

TEST_F(FixedStates, ClipPlanesAreInWorldSpace) {
    state.world = Matrix::translation({5, 0, 0});
    state.view = Matrix::translation({-5, 0, 0});
    state.clip_planes[4].plane = {{1, 0, 0}, -5.3F};
    expect({{"ClipPlaneEnable = ClipPlane4;", SET(s.clip_planes[4].enabled = true), nothing}});
    state.clip_planes[4].enabled = true;
    EXPECT_TRUE(matches(drawn(), [](int x, int /*y*/) { return x > 10 ? bytes(color0) : black; }, 1));
}

TEST_F(FixedStates, FlatShadingTakesTheFirstVertex) {
    vertices[0].diffuse = vertices[1].diffuse = top_right;
    expect({{"ShadeMode = Flat;", SET(s.shade_mode = ShadeMode::flat), top_right}});
}

TEST_F(FixedStates, PointSizes) {
    // The point is 3 pixels to the left of the middle, and 0.625 from the eye.
    use_one_point();
    vertices[0].position.x = -0.375F;
    expect({{"PointSize = 7;", SET(s.points.size = 7), color0},
            {"PointSize_Min = 7;", SET(s.points.min_size = 7), color0},
            {"PointScaleEnable = true;", SET(s.points.scaled = true), color0}});
    state.points.scaled = true;
    expect({{"PointSize_Max = 5;", SET(s.points.max_size = 5), nothing},
            {"PointScale_A = 8;", SET(s.points.scale.x = 8), nothing},
            {"PointScale_B = 11;", SET(s.points.scale.y = 11), nothing},
            {"PointScale_C = 18;", SET(s.points.scale.z = 18), nothing}});
    bind(0, four_colors());
    state.stages[0].color.op = select_arg1;
    vertices[0].position.y = -0.2F;
    expect({{"PointSpriteEnable = true;", SET(s.points.sprites = true), top_right}});
}

} // namespace
} // namespace southpaw::test
