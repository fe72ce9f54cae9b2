#pragma once

#include <southpaw/render/camera.hpp>
#include <southpaw/render/effect.hpp>
#include <southpaw/render/model.hpp>

namespace southpaw {

struct Lighting {
    /// The way the sunlight travels. With none, it comes over the camera's left shoulder.
    std::optional<Vec3> sun_direction;
    Color sun{0.75F, 0.75F, 0.75F};
    Color ambient{0.3F, 0.3F, 0.3F};

    bool operator==(const Lighting&) const = default;
};

/// Draws models in 3D, one call for each. It gathers the calls until something else is drawn or the frame
/// ends, folds the repeats of a model into instanced draws, and draws what is transparent last, from back to
/// front.
class Scene {
public:
    Scene(Device& device, const RenderTarget& target);
    ~Scene();
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    /// Each holds for the draws that follow it.
    void set_target(const RenderTarget& target);
    void set_camera(const Camera& camera);
    void set_lighting(const Lighting& lighting);
    /// In seconds, for effects with the semantic `Time`.
    void set_time(float time);

    /// With the model's own materials. `world` is affine.
    void draw(const Model& model, const Matrix& world = {}, Color tint = Color::white());

    /// With an effect's chosen technique, as its parameters stand now. Those that have a standard semantic,
    /// and that the program has not set, are filled in.
    void draw(const Model& model, const Effect& effect, const Matrix& world = {});
    /// The same on a quad that fills the target, with identity matrices.
    void draw_screen(const Effect& effect);

private:
    class Impl;

    std::unique_ptr<Impl> impl_;
};

} // namespace southpaw
