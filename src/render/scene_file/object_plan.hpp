#pragma once

#include "render/scene_file/named_files.hpp"

#include <southpaw/assets/pose.hpp>
#include <southpaw/render/material.hpp>

#include <functional>

namespace southpaw::render {

enum class Shape : std::uint8_t { box, sphere, cylinder, cone, torus, plane };

/// A shape, and the numbers that make it.
struct ShapeRecipe {
    Shape shape = Shape::box;
    std::array<float, 4> measures{};
    int segments = 0;

    auto operator<=>(const ShapeRecipe&) const = default;
};

/// Where an object stands, and how it turns.
struct ObjectPlace {
    Vec3 position{0};
    Vec3 degrees{0}; ///< About x, y and z.
    Vec3 spin{0};    ///< Added to those each second.
    Vec3 scale{1};
};

struct ClipPlan {
    const TomlValue* name = nullptr; ///< Or its number.
    double start = 0;                ///< The clip's time when the scene's is 0.
    double speed = 1;
    Playback playback = Playback::loop;
};

/// An `[[object]]` of a scene file.
struct ObjectPlan {
    const TomlValue* table = nullptr;
    std::optional<NamedFile> model; ///< With none, it is a shape.
    ModelOptions options;
    ShapeRecipe shape;
    const TomlValue* material = nullptr; ///< For change_material.
    ObjectPlace place;
    Color tint = Color::white();
    std::optional<ClipPlan> clip;
    std::optional<NamedEffect> effect;
};

/// It checks the `[material.NAME]` tables too.
std::vector<ObjectPlan> plan_objects(const TomlValue& top, NamedFiles& files);

using TextureNamed = std::function<Texture(const TomlValue& name, ImageKind kind)>;

/// Changes only what the table has keys for.
void change_material(const TomlValue& table, const TextureNamed& texture_named, Material& material);

} // namespace southpaw::render
