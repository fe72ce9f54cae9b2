#include "core/toml.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

#include <random>

namespace southpaw::test {
namespace {

constexpr std::string_view toml_sample = R"(zoom = 2
name = "Été"
[[light]]
color = [1, 0.5, 0]
[[light]]
colour = [1, 1, "x"]
kind = "Spot"
range = nan
)";

TEST(Toml, GivesTypedValuesInTheOrderOfTheFile) {
    const TempFolder folder;
    const TomlValue top = TomlValue::read(folder.write("a.toml", "\xEF\xBB\xBF" + std::string(toml_sample)));
    EXPECT_EQ(top.entries().front().key(), "zoom");
    EXPECT_EQ(top["zoom"].as<float>(), 2);
    EXPECT_EQ(top["name"].as<std::string>(), "Été");
    EXPECT_EQ(top.get("absent", 7), 7);
    EXPECT_EQ(top["light"].items()[0]["color"].as<Vec3>(), Vec3(1, 0.5, 0));
    EXPECT_EQ(top["light"].items()[1]["kind"].choice({"point", "spot"}), 1U);
}

TEST(Toml, ErrorsGiveThePlaceAndTheNearestName) {
    const TomlValue top = TomlValue::parse(toml_sample, "a.toml");
    const TomlValue& light = top["light"].items()[1];
    EXPECT_ERROR(FileError, "a.toml:6: 'light[1].colour' is not a known key; did you mean 'color'?",
                 light.allow_only({"color", "kind", "range"}));
    EXPECT_ERROR(FileError, "a.toml:6: 'light[1].colour[2]' must be a number, not a string",
                 light["colour"].as<Vec3>());
    EXPECT_ERROR(FileError, "a.toml:7: 'light[1].kind' cannot be 'Spot'; the choices are 'a', 'b'",
                 light["kind"].choice({"a", "b"}));
    EXPECT_ERROR(FileError, "a.toml:8: 'light[1].range' is nan", light["range"].as<float>());
    EXPECT_ERROR(FileError, "a.toml:1: 'zoom' is 2; it must be from 3 to 4", top["zoom"].within(3, 4));
    EXPECT_ERROR(FileError, "a.toml: has no 'zom'; did you mean 'zoom'?", top["zom"]);
    EXPECT_ERROR(FileError, "a.toml:2: ", TomlValue::parse("a = 1\nb = = 2", "a.toml"));
}

TEST(Toml, DeepNestingIsRefused) {
    std::string key = "a";
    for (int i = 0; i < 100'000; ++i) {
        key += ".a";
    }
    EXPECT_ERROR(FileError, "dots at most", TomlValue::parse(key + "=1", "a.toml"));
    EXPECT_ERROR(FileError, "64 deep", TomlValue::parse(key.substr(0, 8001) + "=1", "a.toml"));
}

TEST(Toml, AnyStringIsWrittenSoThatItReadsBack) {
    const std::string text = "a\"b\\c'\n\t\x01é日";
    EXPECT_EQ(TomlValue::parse("a = " + toml_string(text), "a.toml")["a"].as<std::string>(), text);
}

TEST(Toml, DamageGivesOnlyFileErrors) {
    std::mt19937 random(6);
    int refused = 0;
    for (int round = 0; round < 3000; ++round) {
        std::string text(toml_sample);
        for (int i = 0; i < 2; ++i) {
            text[random() % text.size()] = static_cast<char>(random() % 2 == 0 ? random() % 128 : random());
        }
        refused +=
            error_from<FileError>([&] { TomlValue::parse(text, "a.toml"); }).starts_with("a.toml") ? 1 : 0;
    }
    EXPECT_GT(refused, 1000);
}

} // namespace
} // namespace southpaw::test
