#pragma once

#include "render/scene_file/library.hpp"
#include "render/scene_file/plan.hpp"

#include <southpaw/render/canvas.hpp>

namespace southpaw::render {

/// The `[[sprite]]` and `[[text]]` tables of a scene file.
class SceneOverlay {
public:
    SceneOverlay(const ScenePlan& plan, SceneLibrary& library);

    void draw(Canvas& canvas) const;

private:
    struct Sprite {
        Texture texture;
        OverlayPlace place;
        SpriteStyle style;
    };
    struct Label {
        Text text;
        OverlayPlace place;
        TextStyle style;
    };

    using SizedFonts = std::map<std::pair<const Font*, float>, Font>; ///< Null stands for the built-in face.

    void add_sprite(const SpritePlan& plan, SceneLibrary& library);
    void add_label(const LabelPlan& plan, SceneLibrary& library, SizedFonts& fonts);

    std::vector<Sprite> sprites_;
    std::vector<Label> labels_;
};

} // namespace southpaw::render
