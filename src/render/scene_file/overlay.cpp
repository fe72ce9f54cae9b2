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

SceneOverlay::Place::Place(const TomlValue& table)
    : anchor(table.get("anchor", Vec2(0))), offset(table.get("position", Vec2(0))) {}

SceneOverlay::SceneOverlay(const TomlValue& top, SceneLibrary& library) {
    for (const TomlValue& table : tables_in(top, "sprite")) {
        add_sprite(table, library);
    }
    SizedFonts fonts;
    for (const TomlValue& table : tables_in(top, "text")) {
        add_label(table, library, fonts);
    }
}

void SceneOverlay::add_sprite(const TomlValue& table, SceneLibrary& library) {
    table.allow_only({"image", "source", "position", "anchor", "scale", "rotation_degrees", "tint", "layer"});
    Sprite sprite{library.texture(table["image"], ImageKind::flat), Place(table)};
    const Size whole = sprite.texture.size();
    SpriteStyle& style = sprite.style;
    style.source = {0, 0, whole.width, whole.height};
    read_key(table, "source", style.source, [&](auto& value) { return source_within(value, whole); });
    style.origin = sprite.place.anchor * Vec2(style.source.width, style.source.height);
    read_key(table, "scale", style.scale, scale_of<Vec2>);
    read_key(table, "rotation_degrees", style.rotation, radians_of);
    read_key(table, "tint", style.tint, color_of);
    read_key(table, "layer", style.layer);
    sprites_.push_back(std::move(sprite));
}

void SceneOverlay::add_label(const TomlValue& table, SceneLibrary& library, SizedFonts& fonts) {
    table.allow_only({"text", "font", "size", "position", "anchor", "width", "align", "line_spacing",
                      "rotation_degrees", "color", "layer"});
    const Font* face = nullptr;
    read_key(table, "font", face, [&](auto& name) { return &library.font(name); });
    float size = face != nullptr ? face->size() : 20;
    read_key(table, "size", size, positive_of);
    const Font& font = made_once(fonts, std::pair(face, size), [&] {
        return on_behalf_of(table, [&] {
            return face != nullptr ? face->with_size(size)
                                   : Font::built_in(library.device(),
                                                    static_cast<int>(std::lround(std::min(size, 1e6F))));
        });
    });

    TextLayout layout;
    read_key(table, "width", layout.width, positive_of);
    read_key(table, "align", layout.align,
             [](auto& v) { return named_by<TextAlign>(v, {"start", "center", "end", "left", "right"}); });
    read_key(table, "line_spacing", layout.line_spacing, positive_of);
    const auto string = table["text"].as<std::string>();
    Label label{on_behalf_of(table, [&] { return Text(font, string, layout); }), Place(table)};
    label.style.anchor = label.place.anchor;
    read_key(table, "rotation_degrees", label.style.rotation, radians_of);
    read_key(table, "color", label.style.color, color_of);
    read_key(table, "layer", label.style.layer);
    labels_.push_back(std::move(label));
}

void SceneOverlay::draw(Canvas& canvas) const {
    for (const Sprite& sprite : sprites_) {
        canvas.sprite(sprite.texture, sprite.place.on(canvas), sprite.style);
    }
    for (const Label& label : labels_) {
        canvas.text(label.text, label.place.on(canvas), label.style);
    }
}

} // namespace southpaw::render
