#include "cases.hpp"

#include <algorithm>

namespace southpaw::bench {

namespace {

/// Nothing stands for all of them.
using PeerNames = std::optional<std::vector<std::string_view>>;

template <class Scene>
std::vector<Entrant> entrants(const std::shared_ptr<Scene>& scene, Start<Scene> Player::* kind,
                              const PeerNames& peers = {}) {
    std::vector<Entrant> found;
    for (const Player& player : players()) {
        const bool is_wanted = found.empty() || !peers || std::ranges::count(*peers, player.name) > 0;
        if (is_wanted && player.*kind != nullptr) {
            found.push_back({player.name, [scene, begin = player.*kind] { return begin(*scene); }});
        }
    }
    return found;
}

auto flat(const FlatRecipe& recipe, const PeerNames& peers = {}) {
    return
        [=](int count) { return entrants(std::make_shared<FlatScene>(count, recipe), &Player::flat, peers); };
}

auto meshes(const MeshRecipe& recipe, const PeerNames& peers = {}) {
    return [=](int count) {
        return entrants(std::make_shared<MeshScene>(count, recipe), &Player::meshes, peers);
    };
}

std::vector<Entrant> stream(int count) {
    return entrants(std::make_shared<StreamScene>(count), &Player::stream);
}

auto transfer(Transfer direction) {
    return [=](int count) {
        return entrants(std::make_shared<TransferScene>(count, direction), &Player::transfer);
    };
}

auto loading(FileWriter write) {
    return [=](int count) { return entrants(std::make_shared<FileScene>(count, write), &Player::file); };
}

} // namespace

std::vector<Player> players() {
    return {
        southpaw_player(),
#ifdef SOUTHPAW_BENCH_BARE_VULKAN
        bare_vulkan_player(),
#endif
#ifdef SOUTHPAW_BENCH_BGFX
        bgfx_player(),
#endif
#ifdef SOUTHPAW_BENCH_OPENGL
        opengl_player(),
#endif
#ifdef SOUTHPAW_BENCH_RAYLIB
        raylib_player(),
#endif
#ifdef SOUTHPAW_BENCH_SDL
        sdl_player(),
#endif
#ifdef SOUTHPAW_BENCH_SFML
        sfml_player(),
#endif
#ifdef SOUTHPAW_BENCH_STB
        stb_player(),
#endif
    };
}

std::vector<Case> all_cases() {
    using enum Lettering;
    using enum MeshRoute;
    // Where only Southpaw's route differs from `meshes`, one peer is enough to check the picture.
    const PeerNames opengl(std::in_place, 1, "opengl");
    // No two engines rasterise an outline font alike, and no peer animates for itself.
    const PeerNames alone(std::in_place);
    return {
        {"sprites", "main", 200'000, flat({.sprites = true})},
        {"sprites-mixed", "main", 200'000, flat({.sprites = true, .textures = 8})},
        {"text", "main", 10'000, flat({.labels = latin})},
        {"meshes", "main", 50'000, meshes({})},
        {"meshes-effect", "main", 50'000, meshes({.route = direct3d9_effect}, opengl)},

        {"sprites-4", "wide", 200'000, flat({.sprites = true, .side = 4})},
        {"sprites-128", "wide", 5'000, flat({.sprites = true, .side = 128})},
        {"textures-1000", "wide", 50'000, flat({.sprites = true, .textures = 1000})},
        {"interleaved", "wide", 5'000,
         flat({.sprites = true, .textures = 8, .boxes = true, .labels = latin})},
        {"text-changing", "wide", 10'000, flat({.labels = latin, .labels_change = true})},
        {"text-cjk", "wide", 2'000, flat({.labels = cjk})},
        {"outline-text", "wide", 10'000, flat({.labels = outline}, alone)},
        {"outline-changing", "wide", 1'000, flat({.labels = outline, .labels_change = true}, alone)},
        {"meshes-varied", "wide", 50'000, meshes({.meshes = 500, .materials = 200})},
        {"meshes-culled", "wide", 50'000, meshes({.visible_share = 0.1F})},
        {"meshes-transparent", "wide", 50'000, meshes({.transparent = true})},
        {"skinned", "wide", 1'000, meshes({.route = skinned}, alone)},
        {"draws", "wide", 50'000, meshes({.route = constants}, opengl)},
        {"draws-effect", "wide", 50'000, meshes({.route = parameters}, opengl)},
        {"fixed-function", "wide", 10'000, meshes({.route = fixed_function, .materials = 8}, opengl)},
        {"streaming", "wide", 2'000, stream},
        {"upload", "wide", 2048 * 2048, transfer(Transfer::upload)},
        {"read-back", "wide", 2048 * 2048, transfer(Transfer::read_back)},

        {"load-png", "files", 2560 * 1600, loading(write_png)},
        {"load-jpeg", "files", 2560 * 1600, loading(write_jpeg)},
        {"load-font", "files", 6'000, loading(write_font)},
        {"load-model", "files", 250'000, loading(write_model)},
    };
}

Case file_case(const std::filesystem::path& file) {
    return {to_utf8(file.filename()), "files", 1,
            [file](int /*count*/) { return entrants(std::make_shared<FileScene>(file), &Player::file); }};
}

} // namespace southpaw::bench
