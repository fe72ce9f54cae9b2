#pragma once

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

    virtual std::string adapter() const = 0;
    /// Clears, draws and hands the frame to the GPU.
    virtual void draw_frame(int frame) = 0;
    /// Waits until the GPU is done.
    virtual void drain() = 0;
    virtual Image picture() = 0;
};

// These throw Error if the engine cannot start. The scene outlives the engine.
std::unique_ptr<Engine> southpaw_sprites(const SpriteScene& scene);
std::unique_ptr<Engine> southpaw_text(const TextScene& scene);
std::unique_ptr<Engine> southpaw_meshes(const MeshScene& scene);
/// The meshes as a draw each, with constants that the caller sets; and the same through an effect's
/// parameters.
std::unique_ptr<Engine> southpaw_draws(const MeshScene& scene);
std::unique_ptr<Engine> southpaw_effect_draws(const MeshScene& scene);
std::unique_ptr<Engine> sdl_sprites(const SpriteScene& scene);
std::unique_ptr<Engine> raylib_sprites(const SpriteScene& scene);
std::unique_ptr<Engine> raylib_text(const TextScene& scene);
std::unique_ptr<Engine> opengl_meshes(const MeshScene& scene);

} // namespace southpaw::bench
