#include "resources_fixture.hpp"

#include <limits>
#include <utility>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace southpaw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Reload : public ResourcesTest {
protected:
    using ResourcesTest::ResourcesTest;

    /// The error of the one resource that is broken, which must have been logged once.
    std::string error_after_reload() {
        resources.reload_changed();
        resources.reload_changed();
        const std::vector<ReloadError> errors = resources.errors();
        if (errors.size() != 1) {
            return std::to_string(errors.size()) + " errors";
        }
        EXPECT_THAT(take_messages(), ElementsAre(HasSubstr(errors[0].message)));
        return errors[0].message;
    }
};

TEST_F(Reload, UpdatesFindAChangeAndEveryCopySeesIt) {
    save("a.png", Image({1, 1}, Rgba8(255, 0, 0, 128)));
    const auto texture = resources.load<Texture>("a.png");
    const Model wall(Mesh(device, {.positions = {{-1, -1, 0}, {0, 1, 0}, {1, -1, 0}}, .indices = {0, 1, 2}}),
                     {.texture = texture});
    EXPECT_TRUE(is_near(shown(texture), {128, 0, 0}));

    save("a.png", Image({3, 3}, Rgba8(0, 255, 0, 64)));
    ASSERT_TRUE(update_until([&] { return resources.reloads() == 1; }));
    EXPECT_EQ(texture.size(), Size(3, 3));
    EXPECT_TRUE(is_near(shown(texture), {0, 64, 0}));
    EXPECT_EQ(shown(wall), green);
}

TEST_F(Reload, WithoutWatchingOnlyAskingReloads) {
    save("a.png", Image({1, 1}, red));
    const auto texture = resources.load<Texture>("a.png");
    resources.set_watching(false);
    save("a.png", Image({1, 1}, green));
    int frames = 0;
    update_until([&] { return ++frames > 150; });
    EXPECT_EQ(shown(texture), red);
    resources.reload_changed();
    EXPECT_EQ(shown(texture), green);
}

TEST_F(Reload, ItFollowsPagesMaterialsTexturesAndIncludes) {
    save_font("", red);
    save_model("", Image({1, 1}, red));
    save("inner.fxh", "#define COLOR float4(1, 0, 0, 1)");
    save("outer.fxh", "#include \"inner.fxh\"");
    save("a.fx", covering_effect("#include \"outer.fxh\"\n", "COLOR"));
    const auto font = resources.load<Font>("font.fnt");
    const auto model = resources.load<Model>("wall.obj");
    const auto effect = resources.load<Effect>("a.fx");
    const auto all = [&] { return std::array{shown(font), shown(model), shown(effect)}; };
    EXPECT_THAT(all(), testing::Each(red));

    save("page.png", Image({4, 4}, green));
    save("skin.png", Image({1, 1}, green));
    save("inner.fxh", "#define COLOR float4(0, 1, 0, 1)");
    resources.reload_changed();
    EXPECT_THAT(all(), testing::Each(green));

    save("wall.mtl", "newmtl m\nKd 0 0 1\n");
    resources.reload_changed();
    EXPECT_EQ(shown(model), blue);
    EXPECT_EQ(resources.reloads(), 4U);
}

TEST_F(Reload, ABrokenEditKeepsTheLastGoodVersionUntilItIsMended) {
    save("a.fx", covering_effect("", "float4(1, 0, 0, 1)"));
    const auto effect = resources.load<Effect>("a.fx");
    for (const auto& [text, cause] :
         {std::pair<std::string, const char*>{covering_effect("", "Typo"), "Typo"},
          {"", "has no technique"},
          {covering_effect("#include \"new.fxh\"\n", "COLOR"), "new.fxh"}}) {
        save("a.fx", text);
        EXPECT_THAT(error_after_reload(), HasSubstr(cause));
        EXPECT_EQ(shown(effect), red);
    }
    save("new.fxh", "#define COLOR float4(0, 1, 0, 1)");
    resources.reload_changed();
    EXPECT_THAT(resources.errors(), testing::IsEmpty());
    EXPECT_EQ(shown(effect), green);
}

TEST_F(Reload, AFileThatGoesAndComesBackIsSuchAnEdit) {
    save("a.png", Image({1, 1}, red));
    const auto texture = resources.load<Texture>("a.png");
    std::filesystem::remove(folder / "a.png");
    EXPECT_THAT(error_after_reload(), HasSubstr("a.png: cannot be read"));
    EXPECT_EQ(shown(texture), red);
    save("a.png", Image({1, 1}, green));
    resources.reload_changed();
    EXPECT_EQ(shown(texture), green);
}

TEST_F(Reload, AnEffectKeepsWhatTheProgramSetAndTakesNewDefaultsForTheRest) {
    const std::string sum = "float4(Lights[1].power, Map.Load(0).g, Blue, 1)";
    const std::string light = "struct Light { float3 place; float power; }; Light Lights[2]; Texture2D Map;";
    const std::string other = "technique11 Other { pass {} }";
    save("a.fx", covering_effect(light + "float Blue = 0.2;" + other, sum));
    const auto effect = resources.load<Effect>("a.fx");
    const EffectParameter power = effect.parameter("Lights[1].power");
    power.set(0.4);
    effect.set("Map", Texture(device, Image({1, 1}, green)));
    effect.set_technique("Main");
    const Effect clone = effect.clone();
    clone.set("Blue", 1);
    EXPECT_EQ(shown(effect), Rgba8(102, 255, 51));

    save("a.fx", covering_effect(
                     "float4x4 First; float Blue = 0.6; technique11 New { pass {} }" + light + other, sum));
    resources.reload_changed();
    EXPECT_EQ(shown(effect), Rgba8(102, 255, 153));
    EXPECT_EQ(shown(clone), Rgba8(102, 255, 255));
    power.set(0.8);
    EXPECT_EQ(shown(effect), Rgba8(204, 255, 153));
    EXPECT_EQ(power.declaration().name, "Lights");
}

TEST_F(Reload, AnEditThatTakesAwayWhatTheProgramUsesCountsAsBroken) {
    const std::string spare = "technique11 Spare { pass {} }";
    save("a.fx", covering_effect("float Red; float Unset;" + spare, "float4(Red, 0, 0, 1)"));
    const auto effect = resources.load<Effect>("a.fx");
    effect.set("Red", 1);
    const Effect clone = effect.clone();
    effect.set_technique("Main");
    clone.set_technique("Spare");
    for (const auto& [declarations, cause] : {std::pair{spare, "'Red', which is no longer declared"},
                                              {"int Red;" + spare, "'Red', which now has another type"},
                                              {"float Red;", "technique 'Spare', which is no longer"}}) {
        save("a.fx", covering_effect(declarations, "1"));
        EXPECT_THAT(error_after_reload(), HasSubstr(cause));
        EXPECT_EQ(shown(effect), red);
    }
    save("a.fx", covering_effect("float Red;" + spare, "Red"));
    resources.reload_changed();
    EXPECT_EQ(shown(effect), white);
}

#ifdef __GLIBC__
/// The validation layers keep records of their own.
class LongRun : public Reload {
protected:
    LongRun() : Reload(false) {}
};

TEST_F(LongRun, MemoryStaysFlatOverManyReloads) {
    std::mt19937 random(3);
    const Image skin = noise({32, 32}, random);
    const auto edit_all = [&] {
        save_font("", green);
        save_model("", skin);
        save("a.fx", covering_effect("float4 Tint;", "Tint"));
        save("a.toml", "speed = 2");
    };
    edit_all();
    const auto texture = resources.load<Texture>("skin.png");
    const auto font = resources.load<Font>("font.fnt");
    const auto model = resources.load<Model>("wall.obj");
    const auto effect = resources.load<Effect>("a.fx");
    const auto properties = resources.load<Properties>("a.toml");
    const EffectParameter tint = effect.parameter("Tint");
    const auto heap_after = [&](int rounds) {
        for (int round = 0; round < rounds; ++round) {
            edit_all();
            resources.reload_changed();
            resources.load<Texture>("page.png", {.color_key = Rgba8(static_cast<std::uint8_t>(round), 0, 0)});
            resources.update();
            tint.set(Vec4(properties.get<float>("speed")));
            draw(effect);
            draw(model);
            canvas.sprite(texture, {0, 0});
            canvas.text(font, "A", {0, 0});
            device.finish();
        }
        return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd);
    };
    // A leak shows in every stretch. The driver's own threads may hold memory for a while in any one.
    constexpr int stretches = 6;
    constexpr int rounds = 20;
    double least_growth = std::numeric_limits<double>::max();
    double held = heap_after(rounds);
    for (int stretch = 0; stretch < stretches; ++stretch) {
        const double before = std::exchange(held, heap_after(rounds));
        least_growth = std::min(least_growth, (held - before) / rounds);
    }
    EXPECT_LT(least_growth, 500); // Bytes; the least of these resources takes more.
    EXPECT_GE(resources.reloads(), 5U * stretches * rounds);
}
#endif

} // namespace
} // namespace southpaw::test
