#pragma once

#include "render/scene_file/library.hpp"
#include "render/scene_file/object_plan.hpp"

namespace southpaw::render {

/// An ObjectPlan, ready to draw.
struct SceneObject {
    struct Playing {
        Pose pose;
        int clip = 0;
        double start = 0;
        double speed = 1;
        Playback playback = Playback::loop;
    };

    Model model;
    ObjectPlace place;
    Color tint = Color::white();
    std::optional<Playing> playing;
    std::optional<Effect> effect;
    std::optional<EffectScript> script; ///< For an effect that does more than draw the object.
    Matrix world;                       ///< As `move_to` left it.

    void move_to(double time);
    void draw(Scene& scene);
    void draw_pass(Scene& scene, const Effect& used, int pass) const;
};

/// They stand as at time 0.
std::vector<SceneObject> make_objects(std::span<const ObjectPlan> plans, SceneLibrary& library);

} // namespace southpaw::render
