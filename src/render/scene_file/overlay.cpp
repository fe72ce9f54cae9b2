#include "render/scene_file/overlay.hpp"

#include <algorithm>
#include <cmath>

namespace southpaw::render {

namespace {

Rect source_within(const TomlValue& value, Size whole) {
    const std::span<const TomlValue> items = value.items();
    if (items.size() != 4) {
        value.fail("must be [x, y, width, height]");
    }
    const int x = items[0].within(0, whole.width - 1);
    const int y = items[1].within(0, whole.height - 1);
    return {x, y, items[2].within(1, whole.width - x), items[3].within(1, whole.height - y)};
}

} // namespace

SceneOverlay::SceneOverlay(const ScenePlan& plan, SceneLibrary& library) {
    for (const SpritePlan& sprite : plan.sprites) {
        add_sprite(sprite, library);
    }
    SizedFonts fonts;
    for (const LabelPlan& label : plan.labels) {
        add_label(label, library, fonts);
    }
}

void SceneOverlay::add_sprite(const SpritePlan& plan, SceneLibrary& library) {
    Sprite sprite{library.texture(*plan.image.name, ImageKind::flat), plan.place, plan.style};
    const Size whole = sprite.texture.size();
    SpriteStyle& style = sprite.style;
    style.source =
        plan.source != nullptr ? source_within(*plan.source, whole) : Rect{0, 0, whole.width, whole.height};
    style.origin = sprite.place.anchor * Vec2(style.source.width, style.source.height);
    sprites_.push_back(std::move(sprite));
}

void SceneOverlay::add_label(const LabelPlan& plan, SceneLibrary& library, SizedFonts& fonts) {
    const Font* face = plan.font ? &library.font(*plan.font) : nullptr;
    const float size = plan.size.value_or(face != nullptr ? face->size() : 20);
    const Font& font = made_once(fonts, std::pair(face, size), [&] {
        return on_behalf_of(*plan.table, [&] {
            return face != nullptr ? face->with_size(size)
                                   : Font::built_in(library.device(),
                                                    static_cast<int>(std::lround(std::min(size, 1e6F))));
        });
    });
    labels_.push_back({on_behalf_of(*plan.table, [&] { return Text(font, plan.text, plan.layout); }),
                       plan.place, plan.style});
}

void SceneOverlay::draw(Canvas& canvas) const {
    for (const Sprite& sprite : sprites_) {
        canvas.sprite(sprite.texture, sprite.place.in(canvas.size()), sprite.style);
    }
    for (const Label& label : labels_) {
        canvas.text(label.text, label.place.in(canvas.size()), label.style);
    }
}

} // namespace southpaw::render
