#include "render/scene_file/plan.hpp"

#include <southpaw/render/scene_file.hpp>

#include <fmt/core.h>

#include <set>

namespace southpaw::render {

namespace {

/// Before anything else, as a newer file's keys would look like mistakes.
void check_version(const TomlValue& top) {
    const TomlValue* version = top.find("version");
    if (version == nullptr) {
        top.fail(fmt::format("has no 'version'; a scene file starts with the line: version = {}",
                             scene_file_version));
    }
    if (const auto stated = version->as<std::int64_t>(); stated > scene_file_version) {
        version->fail(fmt::format("is {}, and so needs a newer Southpaw; this one reads up to version {}",
                                  stated, scene_file_version));
    }
    version->within(1, scene_file_version);
}

Size picture_size_of(const TomlValue& value) {
    const std::span<const TomlValue> items = value.items();
    if (items.size() != 2) {
        value.fail("must be [width, height]");
    }
    return {items[0].within(1, max_image_side), items[1].within(1, max_image_side)};
}

OverlayPlace overlay_place(const TomlValue& table) {
    return {table.get("anchor", Vec2(0)), table.get("position", Vec2(0))};
}

SpritePlan plan_sprite(const TomlValue& table, NamedFiles& files) {
    table.allow_only({"image", "source", "position", "anchor", "scale", "rotation_degrees", "tint", "layer"});
    SpritePlan sprite{files.image(table["image"]), table.find("source"), overlay_place(table)};
    read_key(table, "scale", sprite.style.scale, scale_of<Vec2>);
    read_key(table, "rotation_degrees", sprite.style.rotation, radians_of);
    read_key(table, "tint", sprite.style.tint, color_of);
    read_key(table, "layer", sprite.style.layer);
    return sprite;
}

LabelPlan plan_label(const TomlValue& table, NamedFiles& files) {
    table.allow_only({"text", "font", "size", "position", "anchor", "width", "align", "line_spacing",
                      "rotation_degrees", "color", "layer"});
    LabelPlan label{.table = &table, .text = table["text"].as<std::string>(), .place = overlay_place(table)};
    read_key(table, "font", label.font, [&](auto& name) { return files.font(name); });
    read_key(table, "size", label.size, positive_of);
    read_key(table, "width", label.layout.width, positive_of);
    read_key(table, "align", label.layout.align,
             [](auto& v) { return named_by<TextAlign>(v, {"start", "center", "end", "left", "right"}); });
    read_key(table, "line_spacing", label.layout.line_spacing, positive_of);
    label.style.anchor = label.place.anchor;
    read_key(table, "rotation_degrees", label.style.rotation, radians_of);
    read_key(table, "color", label.style.color, color_of);
    read_key(table, "layer", label.style.layer);
    return label;
}

} // namespace

ScenePlan::ScenePlan(const TomlValue& top) {
    constexpr std::size_t max_post_effects = 256;
    constexpr std::size_t max_sized_fonts = 256;
    check_version(top);
    top.allow_only({"version", "size", "background", "hdr", "camera", "lighting", "shadows", "light", "fog",
                    "sky", "material", "object", "post", "sprite", "text"});
    read_key(top, "size", size, picture_size_of);
    read_key(top, "background", background, color_of);
    read_key(top, "hdr", is_hdr);
    read_key(top, "camera", camera, [](auto& table) { return CameraPlan(table); });
    surroundings = read_surroundings(top, files);
    objects = plan_objects(top, files);
    for (const TomlValue& table : tables_in(top, "post")) {
        table.allow_only({"effect", "defines", "technique", "parameters"});
        post_effects.push_back(files.effect(table));
        check_count(table, post_effects.size(), max_post_effects, "post effects");
    }
    for (const TomlValue& table : tables_in(top, "sprite")) {
        sprites.push_back(plan_sprite(table, files));
    }
    std::set<std::pair<std::filesystem::path, float>> sized_fonts;
    for (const TomlValue& table : tables_in(top, "text")) {
        const LabelPlan& label = labels.emplace_back(plan_label(table, files));
        sized_fonts.emplace(label.font.value_or(NamedFile()).path, label.size.value_or(0));
        check_count(table, sized_fonts.size(), max_sized_fonts, "fonts and sizes");
    }
}

} // namespace southpaw::render
