#pragma once

#include "render/scene_file/library.hpp"

#include <southpaw/render/canvas.hpp>

namespace southpaw::render {

/// The `[[sprite]]` and `[[text]]` tables of a scene file.
class SceneOverlay {
public:
    SceneOverlay(const TomlValue& top, SceneLibrary& library);

    void draw(Canvas& canvas) const;

private:
    /// An offset from a point of the picture, where (0, 0) is its top left and (1, 1) its bottom right.
    struct Place {
        explicit Place(const TomlValue& table);

        Vec2 on(const Canvas& canvas) const { return anchor * canvas.size() + offset; }

        Vec2 anchor;
        Vec2 offset;
    };
    struct Sprite {
        Texture texture;
        Place place;
        SpriteStyle style;
    };
    struct Label {
        Text text;
        Place place;
        TextStyle style;
    };

    using SizedFonts = std::map<std::pair<const Font*, float>, Font>; ///< Null stands for the built-in face.

    void add_sprite(const TomlValue& table, SceneLibrary& library);
    void add_label(const TomlValue& table, SceneLibrary& library, SizedFonts& fonts);

    std::vector<Sprite> sprites_;
    std::vector<Label> labels_;
};

} // namespace southpaw::render
