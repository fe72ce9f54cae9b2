#include "resources_fixture.hpp"

#include <atomic>

namespace southpaw::test {
namespace {

namespace fs = std::filesystem;

using Cache = ResourcesTest;

/// It cannot be copied, and needs no device.
struct Words {
    struct Options {
        std::string suffix;
        bool operator==(const Options&) const = default;
    };

    static Words load(const fs::path& file, const Options& options) {
        return {std::make_unique<std::string>(content_of(file) + options.suffix), std::this_thread::get_id()};
    }

    std::unique_ptr<std::string> text;
    std::thread::id thread;
};

struct Swatch {
    static Swatch load(Device& device, const fs::path& file) {
        return {Texture(device, load_image(file)), std::this_thread::get_id()};
    }

    Texture texture;
    std::thread::id thread;
};

/// Names the next file, or says "end".
struct Chain {
    static Chain load(Resources& resources, const fs::path& file) {
        const std::string next = content_of(file);
        return {next == "end" ? 1 : 1 + resources.load<Chain>(next)->length};
    }

    int length = 0;
};

/// Its reading lasts until the test lets it end.
struct Gated {
    struct Options {
        std::atomic<bool>* open = nullptr;
        bool operator==(const Options&) const = default;
    };

    static Gated load(const fs::path& /*file*/, const Options& options) {
        options.open->wait(false);
        return {};
    }
};

TEST_F(Cache, AFileIsSharedByAnyOfItsNamesButNotAcrossOptions) {
    save("art/Tile.png", four_colors());
    const Texture tile = resources.load<Texture>("art/Tile.png");
    EXPECT_EQ(resources.load<Texture>("ART\\tile.PNG"), tile);
    EXPECT_EQ(resources.load<Texture>(folder / "art/../art/Tile.png", {.mips = false}), tile);
    EXPECT_EQ(resources.load<Texture>("art/Tile.png", {.mips = true}).desc().mips, 2);
    EXPECT_EQ(resources.size(), 2U);

    save("a.fx", covering_effect("", "float4(RED, 0, 0, 1)"));
    const auto effect = [&](const char* value) {
        return resources.load<Effect>("a.fx", {.defines = {{"RED", value}}});
    };
    EXPECT_EQ(effect("1"), effect("1"));
    EXPECT_EQ(shown(effect("1")), red);
    EXPECT_EQ(shown(effect("0")), black);
}

TEST_F(Cache, AResourceGoesOnceNothingUsesOrAsksForIt) {
    save("a.png", four_colors());
    save("a.fx", covering_effect("", "1"));
    save("a.txt", "one");
    auto texture = std::optional(resources.load<Texture>("a.png"));
    auto clone = std::optional(resources.load<Effect>("a.fx").clone());
    const std::weak_ptr<Words> asked_for = resources.load<Words>("a.txt");
    for (int frame = 0; frame < 4; ++frame) {
        resources.update();
        EXPECT_EQ(resources.size(), 3U);
        EXPECT_EQ(resources.load<Words>("a.txt"), asked_for.lock());
    }
    texture.reset();
    clone.reset();
    resources.update();
    resources.update();
    EXPECT_EQ(resources.size(), 0U);
    EXPECT_TRUE(asked_for.expired());
}

TEST_F(Cache, FoldersAreSearchedInOrderAndNamedInTheError) {
    save("mod/a.txt", "mod");
    save("base/a.txt", "base");
    save("base/b.txt", "base");
    resources.add_folder(folder / "mod");
    resources.add_folder(folder / "base");
    EXPECT_EQ(*resources.load<Words>("a.txt")->text, "mod");
    EXPECT_EQ(*resources.load<Words>("b.txt", {"!"})->text, "base!");
    EXPECT_ERROR(FileError, "c.txt: cannot be read: there is no such file in '",
                 resources.load<Words>("c.txt"));
    EXPECT_ERROR(FileError, "mod' or '", static_cast<void>(resources.load_async<Words>("c.txt")));
}

TEST_F(Cache, EverythingLoadsFromAFolderWithAccentsAndComesBackFromThere) {
    const std::string place = "données/日本語/";
    save(place + "é.png", Image({2, 2}, red));
    save_font(place, green);
    save_model(place, Image({2, 2}, blue));
    const auto texture = resources.load<Texture>(to_path(place + "é.png"));
    const auto font = resources.load<Font>(to_path(place + "font.fnt"));
    const auto model = resources.load<Model>(to_path(place + "wall.obj"));
    device.simulate_loss();
    device.end_frame();
    EXPECT_EQ(take_messages().size(), 1U);

    EXPECT_EQ(shown(texture), red);
    EXPECT_EQ(shown(font), green);
    EXPECT_EQ(shown(model), blue);
    save_png(target.texture().read(), folder / (place + "écran.png"));
    EXPECT_EQ(load_image(folder / (place + "écran.png")).at(8, 8), blue);
}

TEST_F(Cache, AFailedLoadIsThrownAndTriedAgainTheNextTime) {
    save("a.png", "no picture");
    EXPECT_ERROR(FileError, "a.png", resources.load<Texture>("a.png"));
    EXPECT_THAT(resources.errors(), testing::IsEmpty());
    save("a.png", Image({1, 1}, red));
    EXPECT_EQ(shown(resources.load<Texture>("a.png")), red);
}

TEST_F(Cache, ATypeMayLoadOthersButNotItself) {
    save("1", "2");
    save("2", "end");
    const std::shared_ptr<Chain> first = resources.load<Chain>("1");
    EXPECT_EQ(first->length, 2);

    save("2", "3");
    save("3", "end");
    resources.reload_changed();
    EXPECT_EQ(first->length, 3);

    save("x", "y");
    save("y", "x");
    EXPECT_ERROR(FileError, "x: loads itself", resources.load<Chain>("x"));
}

TEST_F(Cache, BackgroundLoadsAreReadByWorkersAndFinishedByUpdates) {
    save("a.txt", "one");
    save("a.png", Image({2, 2}, red));
    save("bad.png", "no picture");
    save("a.fx", covering_effect("", "1"));
    save_font("", green);
    save_model("", Image({2, 2}, blue));
    const auto words = resources.load_async<Words>("a.txt");
    const auto swatch = resources.load_async<Swatch>("a.png");
    const auto texture = resources.load_async<Texture>("a.png");
    const auto bad = resources.load_async<Texture>("bad.png");
    const auto effect = resources.load_async<Effect>("a.fx");
    const auto font = resources.load_async<Font>("font.fnt");
    const auto model = resources.load_async<Model>("wall.obj");
    EXPECT_EQ(resources.progress().total, 7);
    EXPECT_EQ(resources.progress().fraction(), 0);
    EXPECT_FALSE(texture.is_ready());

    ASSERT_TRUE(update_until([&] { return resources.progress().is_complete(); }));
    EXPECT_TRUE(texture.is_ready() && bad.is_ready());
    EXPECT_NE(words.get()->thread, std::this_thread::get_id());
    EXPECT_EQ(swatch.get()->thread, std::this_thread::get_id());
    EXPECT_EQ(texture.get(), resources.load<Texture>("a.png"));
    EXPECT_ERROR(FileError, "bad.png", bad.get());
    EXPECT_EQ(shown(texture.get()), red);
    EXPECT_EQ(shown(effect.get()), white);
    EXPECT_EQ(shown(font.get()), green);
    EXPECT_EQ(shown(model.get()), blue);
}

TEST_F(Cache, NeitherAFrameNorALoadWaitsForOtherLoads) {
    std::atomic<bool> open = false;
    std::vector<Pending<Gated>> slow;
    for (const char* name : {"1", "2", "3", "4"}) {
        save(name, "");
        slow.push_back(resources.load_async<Gated>(name, {&open}));
    }
    save("a.txt", "one");
    const auto queued = resources.load_async<Words>("a.txt");
    resources.update();
    EXPECT_EQ(*queued.get()->text, "one");
    EXPECT_FLOAT_EQ(resources.progress().fraction(), 0.2F);

    open = true;
    open.notify_all();
    for (const Pending<Gated>& one : slow) {
        EXPECT_NE(one.get(), nullptr);
    }
    EXPECT_TRUE(resources.progress().is_complete());
}

TEST_F(Cache, WhatItGaveOutMayOutliveIt) {
    save("a.png", Image({1, 1}, red));
    save("b.png", Image({1, 1}, green));
    auto own = std::make_unique<Resources>(device);
    const Texture loaded = own->load<Texture>(folder / "a.png");
    const auto unfinished = own->load_async<Texture>(folder / "b.png");
    own.reset();
    EXPECT_EQ(shown(loaded), red);
    EXPECT_ERROR(UsageError, "destroyed first", unfinished.get());
}

TEST_F(Cache, AnyMixOfLoadsEditsAndUpdatesEndsWithTheFilesContent) {
    std::mt19937 random(6);
    std::array<std::string, 5> content;
    std::vector<std::pair<std::size_t, Pending<Words>>> held;
    for (int step = 0; step < 1500; ++step) {
        const std::size_t file = step < std::ssize(content) ? step : random() % content.size();
        const std::string name = std::to_string(file);
        switch (step < std::ssize(content) ? 0 : random() % 6) {
        case 0: save(name, content[file] = std::to_string(step)); break;
        case 1: held.emplace_back(file, resources.load_async<Words>(name)); break;
        case 2: resources.load<Words>(name); break;
        case 3: std::erase_if(held, [&](const auto& one) { return one.first == file; }); break;
        case 4: resources.update(); break;
        default:
            for (const auto& [index, pending] : held) {
                const std::shared_ptr<Words> words = pending.get();
                resources.reload_changed();
                ASSERT_EQ(*words->text, content[index]);
            }
        }
    }
}

} // namespace
} // namespace southpaw::test
