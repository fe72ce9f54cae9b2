#pragma once

#include "files.hpp"
#include "scenes.hpp"

#include <memory>

namespace southpaw::bench {

/// One engine, set up to draw one scene through its ordinary call for each object.
class Engine {
public:
    Engine() = default;
    virtual ~Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    /// With the engine's version.
    virtual std::string adapter() const = 0;
    /// Clears, draws and hands the frame to the GPU.
    virtual void draw_frame(int frame) = 0;
    /// Waits for any thread of the engine's that is still at work on the frame, but not for the GPU.
    virtual void finish_calls() {}
    /// Waits until the GPU is done.
    virtual void drain() = 0;
    /// Of the last frame. Nothing if the work makes none.
    virtual std::optional<Image> picture() = 0;

    /// Draws a frame between two of the GPU's timestamps, and drains. Nothing if there is no GPU to ask.
    virtual std::optional<double> gpu_ms(int /*frame*/) { return std::nullopt; }
    /// How many draws have reached the graphics API, if the engine says.
    virtual std::optional<std::uint64_t> draws() const { return std::nullopt; }
};

/// Gives null if the engine has no fair way to do this scene, and throws Error if it cannot start. The scene
/// outlives the engine.
template <class Scene>
using Start = std::unique_ptr<Engine> (*)(const Scene& scene);

template <class Concrete, class Scene>
std::unique_ptr<Engine> start(const Scene& scene) {
    return std::make_unique<Concrete>(scene);
}

/// An engine, and the kinds of scene that it takes part in.
struct Player {
    const char* name;
    Start<FlatScene> flat = nullptr;
    Start<MeshScene> meshes = nullptr;
    Start<StreamScene> stream = nullptr;
    Start<TransferScene> transfer = nullptr;
    Start<FileScene> file = nullptr;
};

Player southpaw_player();
Player bare_vulkan_player();
Player bgfx_player();
Player opengl_player();
Player raylib_player();
Player sdl_player();
Player sfml_player();
Player stb_player();

/// Southpaw, and then the peers that this build has.
std::vector<Player> players();

/// Decodes an image file in place of drawing a frame.
class ImageLoader : public Engine {
public:
    void drain() final {}
};

} // namespace southpaw::bench
