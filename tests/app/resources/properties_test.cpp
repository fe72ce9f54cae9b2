#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"

#include <southpaw/app/properties.hpp>

namespace southpaw::test {
namespace {

using testing::ElementsAre;

constexpr const char* game_properties = R"(title = "Paw"
sky = "#204080"
mist = "#ffffff80"
tint = [1, 0.5, 0]
sheet = 'ART\Hero.png'
"a.b" = 7
[player]
speed = 2
start = [1, 2.5]
god = false
[[waves]]
sizes = [3, 4]
[[waves]]
sizes = []
)";

class PropertyFile : public testing::Test {
protected:
    Properties parse(std::string_view text) const {
        return Properties::load(folder.write("game.toml", text));
    }

    TempFolder folder;
    Properties game = parse(game_properties);
};

TEST_F(PropertyFile, KeysArePathsAndValuesHaveTypes) {
    EXPECT_EQ(game.get<std::string>("title"), "Paw");
    EXPECT_EQ(game.get<float>("player.speed"), 2);
    EXPECT_EQ(game.get<Vec2>("player.start"), Vec2(1, 2.5));
    EXPECT_EQ(game.get<int>("waves[0].sizes[1]"), 4);
    EXPECT_EQ(game.get<int>("a.b"), 7);
    EXPECT_EQ(Rgba8(game.get<Color>("sky")), Rgba8(0x20, 0x40, 0x80));
    EXPECT_EQ(Rgba8(game.get<Color>("mist")), Rgba8(255, 255, 255, 0x80));
    EXPECT_EQ(game.get<Color>("tint"), (Color{1, 0.5F, 0, 1}));
    const std::filesystem::path sheet = folder.write("art/hero.png", "");
    EXPECT_TRUE(equivalent(game.get<std::filesystem::path>("sheet"), sheet));

    EXPECT_FALSE(game.get("player.god", true));
    EXPECT_EQ(game.get("enemy.speed", 1.5), 1.5);
    EXPECT_EQ(game.get("name", "none"), "none");
    EXPECT_TRUE(game.has("waves[1]") && !game.has("waves[2]"));
    EXPECT_EQ(game.count("waves"), 2U);
    EXPECT_THAT(game.list<int>("waves[0].sizes"), ElementsAre(3, 4));
    EXPECT_THAT(game.keys("player"), ElementsAre("speed", "start", "god"));
    EXPECT_EQ(game.keys().size(), 8U);
}

TEST_F(PropertyFile, ErrorsNameTheFileTheLineAndTheCause) {
    EXPECT_ERROR(FileError, "game.toml:7: 'player' has no 'sped'", game.get<int>("player.sped"));
    EXPECT_ERROR(FileError, "'speed'", game.get<int>("player.sped.x"));
    EXPECT_ERROR(FileError, "game.toml:8: 'player.speed' must be a string", game.get("player.speed", "fast"));
    EXPECT_ERROR(FileError, "'waves' has 2 items, and so no [2]", game.get<int>("waves[2].sizes[0]"));
    EXPECT_ERROR(FileError, "game.toml:1: 'title' must be a colour", game.get<Color>("title"));
    EXPECT_ERROR(FileError, "'title' must be a table", game.has("title.x"));
    EXPECT_ERROR(FileError, "game.toml:2", parse("a = 1\nb = = 2"));
    for (const char* key : {"waves[", "waves[0", "waves[-1]", "waves[x]"}) {
        EXPECT_ERROR(UsageError, "is not a key", game.has(key));
    }
    EXPECT_FALSE(game.has("player.") || game.has("."));
}

TEST_F(PropertyFile, AnEditMayChangeAnythingThatWouldNotMakeTheProgramFail) {
    const auto play = [&] {
        return game.get<int>("player.speed") + game.get("bonus", 0) +
               (game.has("waves[0]") ? std::ssize(game.list<int>("waves[0].sizes")) : 0);
    };
    EXPECT_EQ(play(), 4);
    EXPECT_ERROR(FileError, "has no 'speed'", game.replace(parse("player.sped = 1")));
    EXPECT_ERROR(FileError, "must be a whole number", game.replace(parse("player.speed = 1.5")));
    EXPECT_ERROR(FileError, "'bonus' must be", game.replace(parse("player.speed = 1\nbonus = 'yes'")));
    EXPECT_EQ(play(), 4);

    game.replace(parse("player.speed = 10\nwaves = [{sizes = [1]}]"));
    EXPECT_EQ(play(), 11);
    game.replace(parse("player.speed = 20\nbonus = 3\nwaves = []"));
    EXPECT_EQ(play(), 23);
    game.replace(parse("player.speed = 30"));
    EXPECT_EQ(play(), 30);
}

} // namespace
} // namespace southpaw::test
