#pragma once

#include <southpaw/render/scene.hpp>

namespace southpaw {

namespace render {
class ScriptRunner;
}

/// Draws the objects of a scene with one pass of an effect, where its script says `Draw=Geometry`. It should
/// call Scene::draw_pass for each; the scene's target is already set.
using DrawGeometry = std::function<void(const Effect& effect, int pass)>;

/// What the script of an effect's chosen technique needs.
struct ScriptNeeds {
    bool picture = false; ///< `ScriptExternal`: it works on a finished picture, so it belongs in a PostChain.
    bool backdrop = false; ///< It draws behind that picture, so shows only where the picture is transparent.
    bool geometry = false; ///< `Draw=Geometry`, which is also what a pass with no script does.
    bool screen = false;   ///< `Draw=Buffer`.
    bool targets = false;  ///< It draws into textures of its own, clears, or loops.
};

/// Draws with an effect as its DXSAS `Script` annotations say, as FX Composer did, and keeps the
/// render-target textures that it declares. It follows changes of technique, and reloads.
class EffectScript {
public:
    EffectScript(Device& device, Effect effect);
    ~EffectScript();
    EffectScript(EffectScript&& other) noexcept;
    EffectScript& operator=(EffectScript&& other) noexcept;

    const Effect& effect() const;
    /// This and the members below throw FileError for a script that makes no sense.
    ScriptNeeds needs();

    /// Into the scene's target, with its camera, lights and time. `ScriptExternal` draws nothing.
    void draw(Scene& scene, const Model& model, const Matrix& world = {});
    /// The same for any number of objects.
    void draw(Scene& scene, const DrawGeometry& geometry);

private:
    std::unique_ptr<render::ScriptRunner> runner_;
};

} // namespace southpaw
