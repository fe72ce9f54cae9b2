#pragma once

#include "render/scene_file/library.hpp"

namespace southpaw::render {

/// An `[[object]]` of a scene file.
struct SceneObject {
    struct Playing {
        Pose pose;
        int clip = 0;
        double start = 0; ///< The clip's time when the scene's is 0.
        double speed = 1;
        Playback playback = Playback::loop;
    };

    Model model;
    Vec3 position{0};
    Vec3 degrees{0}; ///< About x, y and z.
    Vec3 spin{0};    ///< Added to those each second.
    Vec3 scale{1};
    Color tint = Color::white();
    std::optional<Playing> playing;
    std::optional<Effect> effect;
    std::optional<EffectScript> script; ///< For an effect that does more than draw the object.
    Matrix world;                       ///< As `move_to` left it.

    void move_to(double time);
    void draw(Scene& scene);
    void draw_pass(Scene& scene, const Effect& used, int pass) const;
};

/// With the `[material.NAME]` tables that they refer to. They stand as at time 0.
std::vector<SceneObject> read_objects(const TomlValue& top, SceneLibrary& library);

} // namespace southpaw::render
