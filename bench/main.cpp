#include "measure.hpp"

#include <southpaw/assets/image_file.hpp>
#include <southpaw/gpu/device.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace southpaw::bench {

namespace {

/// A peer whose picture differs in more pixels than this did not draw the same.
constexpr double most_differing_share = 0.01;

struct Arguments {
    std::vector<std::string> scenes{"sprites", "sprites-mixed", "text", "meshes", "draws"};
    double scale = 0;
    int textures = 8;
    bool quick = false;
    bool no_peers = false;
    bool json = false;
    std::string picture_folder;
};

template <class Input>
struct Contestant {
    const char* name;
    std::unique_ptr<Engine> (*make)(const Input&);
};

class Contest {
public:
    explicit Contest(Arguments arguments) : arguments_(std::move(arguments)) {
        const bool is_software = Device().adapter().kind == AdapterKind::software;
        arguments_.scale = arguments_.scale > 0 ? arguments_.scale : is_software ? 0.1 : 1;
        effort_ = arguments_.quick ? Effort{1, 3} : is_software ? Effort{5, 8} : Effort{};
    }

    /// The first contestant's picture is the one that the others must match.
    template <class Input, class... Details>
    void run(const std::string& scene, int full_count, const std::vector<Contestant<Input>>& contestants,
             Details... details) {
        if (std::ranges::find(arguments_.scenes, scene) == arguments_.scenes.end()) {
            return;
        }
        const int count = static_cast<int>(full_count * arguments_.scale);
        const Input input(count, details...);
        std::optional<Image> reference;
        for (const auto& [name, make] : contestants) {
            if (arguments_.no_peers && !std::string_view(name).starts_with("southpaw")) {
                continue;
            }
            const std::unique_ptr<Engine> engine = make(input);
            const Times times = measure(*engine, effort_);
            engine->draw_frame(0);
            const Image picture = engine->picture();
            const double differing =
                share_that_differs(reference ? *reference : reference.emplace(picture), picture);
            pictures_agree_ &= differing <= most_differing_share;
            if (!arguments_.picture_folder.empty()) {
                save_png(picture, to_path(arguments_.picture_folder) / fmt::format("{}-{}.png", scene, name));
            }
            results_.push_back({{"scene", scene},
                                {"engine", name},
                                {"objects", count},
                                {"ms", times.ms},
                                {"cpu_ms", times.cpu_ms},
                                {"differing_share", differing},
                                {"adapter", engine->adapter()}});
            if (!arguments_.json) {
                fmt::print(
                    "{:14} {:15} {:8} objects {:9.3f} ms {:9.3f} ms of CPU {:7.3f}% of pixels differ  {}\n",
                    scene, name, count, times.ms, times.cpu_ms, differing * 100, engine->adapter());
                std::fflush(stdout);
            }
        }
    }

    int finish() const {
        if (arguments_.json) {
            fmt::print("{}\n", results_.dump(2));
        }
        if (!pictures_agree_) {
            Log().error("the engines did not draw the same picture, so their times cannot be compared");
        }
        return pictures_agree_ ? 0 : 1;
    }

private:
    Arguments arguments_;
    Effort effort_;
    nlohmann::ordered_json results_ = nlohmann::ordered_json::array();
    bool pictures_agree_ = true;
};

int run(int argc, char** argv) {
    Arguments arguments;
    CLI::App app("Times Southpaw and its peers on the same scenes, and compares their pictures",
                 "southpaw_bench");
    app.add_option("--scene", arguments.scenes, "By default, all")
        ->check(CLI::IsMember(std::vector(arguments.scenes)));
    app.add_option("--scale", arguments.scale, "Of the object counts; by default 1, or 0.1 without a GPU")
        ->check(CLI::Range(0.0001, 100.0));
    app.add_option("--textures", arguments.textures, "How many sprites-mixed has; by default 8")
        ->check(CLI::Range(1, 100'000));
    app.add_flag("--quick", arguments.quick, "One short run of each");
    app.add_flag("--no-peers", arguments.no_peers, "Southpaw alone");
    app.add_flag("--json", arguments.json, "Print the results as JSON");
    app.add_option("--pictures", arguments.picture_folder, "Save the last frames in this folder")
        ->check(CLI::ExistingDirectory);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }

    std::vector<Contestant<SpriteScene>> sprites{{"southpaw", southpaw_sprites}};
    std::vector<Contestant<TextScene>> text{{"southpaw", southpaw_text}};
    std::vector<Contestant<MeshScene>> meshes{{"southpaw", southpaw_meshes}};
#ifdef SOUTHPAW_BENCH_SDL
    sprites.push_back({"sdl", sdl_sprites});
#endif
#ifdef SOUTHPAW_BENCH_RAYLIB
    sprites.push_back({"raylib", raylib_sprites});
    text.push_back({"raylib", raylib_text});
#endif
#ifdef SOUTHPAW_BENCH_OPENGL
    meshes.push_back({"opengl", opengl_meshes});
#endif
    Contest contest(arguments);
    contest.run("sprites", 200'000, sprites, 1);
    contest.run("sprites-mixed", 200'000, sprites, arguments.textures);
    contest.run("text", 10'000, text);
    contest.run("meshes", 50'000, meshes);
    contest.run<MeshScene>("draws", 50'000,
                           {{"southpaw", southpaw_draws}, {"southpaw-effect", southpaw_effect_draws}});
    return contest.finish();
}

} // namespace

} // namespace southpaw::bench

int main(int argc, char** argv) {
    try {
        return southpaw::bench::run(argc, argv);
    } catch (const std::exception& error) {
        southpaw::Log().error(error.what());
        return 1;
    }
}
