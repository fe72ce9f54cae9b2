#pragma once

#include <southpaw/render/camera.hpp>
#include <southpaw/render/effect.hpp>
#include <southpaw/render/lighting.hpp>
#include <southpaw/render/model.hpp>

namespace southpaw {

/// Draws models in 3D, one call for each. It gathers the calls until something else is drawn or the frame
/// ends. Then it leaves out what cannot be seen, folds repeats into instanced draws, and draws what is
/// transparent last, from back to front.
///
/// It keeps the shaders that it has compiled, so make it once and not in each frame. What is drawn may be
/// dropped straight after the call. It belongs to its device's thread.
class Scene {
public:
    /// Throws UsageError if there is no target.
    Scene(Device& device, const RenderTarget& target);
    ~Scene();
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    /// Each holds for the draws that follow it. A value that makes no sense throws UsageError and changes
    /// nothing.
    void set_target(const RenderTarget& target);
    void set_camera(const Camera& camera);
    void set_lighting(const Lighting& lighting);
    /// Any number. Of those whose light is in view, the nearest max_visible_lamps shine.
    void set_lamps(std::span<const Lamp> lamps);
    void set_lamps(std::initializer_list<Lamp> lamps) { set_lamps(std::span(lamps)); }
    void set_fog(const Fog& fog);
    /// In seconds, for effects with the semantic `Time`.
    void set_time(float time);

    const RenderTarget& target() const;
    const Camera& camera() const;
    const Lighting& lighting() const;

    /// All of the target, with its depth and stencil.
    void clear(Color color);

    /// With the model's own materials. `world` is affine.
    void draw(const Model& model, const Matrix& world = {}, Color tint = Color::white());
    /// The pose is read at once, so one may serve many draws.
    void draw(const Model& model, const Pose& pose, const Matrix& world = {}, Color tint = Color::white());
    /// A line that is `width` pixels wide at any distance. It is hidden by what is nearer, takes no light or
    /// fog, and casts no shadow. Throws UsageError unless the ends are finite and the width is above 0.
    void draw_line(Vec3 from, Vec3 to, Color color = Color::white(), float width = 1);
    /// Fills what nothing solid covers. It is also what materials mirror, until another is drawn. Throws
    /// UsageError for a texture that is not a cube.
    void draw_sky(const Sky& sky = {});

    /// With an effect's chosen technique, as its parameters stand now. Those that have a standard meaning,
    /// and that the program has not set, are filled in.
    void draw(const Model& model, const Effect& effect, const Matrix& world = {});
    void draw(const Model& model, const Effect& effect, const Pose& pose, const Matrix& world = {});
    /// One pass alone, with its states on top of those of the passes before it. Throws UsageError if the
    /// technique has no such pass.
    void draw_pass(const Model& model, const Effect& effect, int pass, const Matrix& world = {});
    void draw_pass(const Model& model, const Effect& effect, int pass, const Pose& pose,
                   const Matrix& world = {});
    /// All passes, or one, on a quad that fills the target, with identity matrices.
    void draw_screen(const Effect& effect, std::optional<int> pass = {});
    /// Only fills in the standard values, for a program that draws with the effect by itself.
    void bind(const Effect& effect, const Matrix& world = {});

private:
    class Impl;

    std::unique_ptr<Impl> impl_;
};

} // namespace southpaw
