#pragma once

#include "render/scene_file/object_plan.hpp"
#include "render/scene_file/surroundings.hpp"

#include <southpaw/render/canvas_styles.hpp>
#include <southpaw/render/text.hpp>

namespace southpaw::render {

/// An offset from a point of the picture, where (0, 0) is its top left and (1, 1) its bottom right.
struct OverlayPlace {
    Vec2 anchor{0};
    Vec2 offset{0};

    Vec2 in(Vec2 picture) const { return anchor * picture + offset; }
};

struct SpritePlan {
    NamedFile image;
    const TomlValue* source = nullptr; ///< Only the image tells whether it fits.
    OverlayPlace place;
    SpriteStyle style;
};

struct LabelPlan {
    const TomlValue* table = nullptr;
    std::string text;
    std::optional<NamedFile> font;
    std::optional<float> size;
    OverlayPlace place;
    TextLayout layout;
    TextStyle style;
};

/// All that a scene file says, checked as far as it can be with no device and without reading the files that
/// it names. It points into the TOML, which must outlive it. Throws FileError.
struct ScenePlan {
    explicit ScenePlan(const TomlValue& top);

    NamedFiles files;
    std::optional<Size> size;
    std::optional<Color> background;
    bool is_hdr = false;
    CameraPlan camera;
    Surroundings surroundings;
    std::vector<ObjectPlan> objects;
    std::vector<NamedEffect> post_effects;
    std::vector<SpritePlan> sprites;
    std::vector<LabelPlan> labels;
};

} // namespace southpaw::render
