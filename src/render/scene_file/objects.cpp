#include "render/scene_file/objects.hpp"

#include <southpaw/core/names.hpp>
#include <southpaw/render/shapes.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace southpaw::render {

namespace {

/// Changes only what the table has keys for.
void change_material(const TomlValue& table, SceneLibrary& library, Material& material) {
    table.allow_only({"diffuse",
                      "texture",
                      "specular",
                      "specular_power",
                      "specular_map",
                      "emissive",
                      "emissive_intensity",
                      "emissive_map",
                      "normal_map",
                      "normal_scale",
                      "reflection",
                      "environment_map",
                      "transparency",
                      "alpha_cutoff",
                      "additive",
                      "lit",
                      "two_sided",
                      "casts_shadow",
                      "fogged",
                      "filter",
                      "address"});
    const auto flat = [&](const TomlValue& name) { return library.texture(name, ImageKind::flat); };
    read_key(table, "texture", material.texture, flat);
    read_key(table, "normal_map", material.normal_map, flat);
    // A map multiplies its colour, and would be lost in the default black.
    const auto read_map = [&](std::string_view key, ImageKind kind, Texture& map, Color& color) {
        if (const TomlValue* name = table.find(key)) {
            map = library.texture(*name, kind);
            color = color == Color::black() ? Color::white() : color;
        }
    };
    read_map("specular_map", ImageKind::flat, material.specular_map, material.specular);
    read_map("emissive_map", ImageKind::flat, material.emissive_map, material.emissive);
    read_map("environment_map", ImageKind::cube, material.environment_map, material.reflection);

    read_key(table, "diffuse", material.diffuse, color_of);
    read_key(table, "specular", material.specular, color_of);
    read_key(table, "specular_power", material.specular_power, positive_of);
    read_key(table, "emissive", material.emissive, color_of);
    read_key(table, "emissive_intensity", material.emissive, [&](const TomlValue& value) {
        const float times = amount_of(value);
        return Color{material.emissive.r * times, material.emissive.g * times, material.emissive.b * times};
    });
    read_key(table, "normal_scale", material.normal_scale, scale_of<Vec2>);
    read_key(table, "reflection", material.reflection, color_of);
    read_key(table, "transparency", material.transparency,
             [](auto& v) { return named_by<Transparency>(v, {"opaque", "cut_out", "blended"}); });
    read_key(table, "alpha_cutoff", material.alpha_cutoff, [](auto& v) { return v.within(0.0F, 1.0F); });
    read_key(table, "additive", material.additive);
    read_key(table, "lit", material.lit);
    read_key(table, "two_sided", material.two_sided);
    read_key(table, "casts_shadow", material.casts_shadow);
    read_key(table, "fogged", material.fogged);

    SamplerState& sampler = material.sampler;
    if (const TomlValue* address = table.find("address")) {
        constexpr std::array modes{AddressMode::wrap, AddressMode::mirror, AddressMode::clamp};
        sampler.address_u = sampler.address_v = modes[address->choice({"wrap", "mirror", "clamp"})];
    }
    if (const TomlValue* filter = table.find("filter");
        filter != nullptr && filter->choice({"linear", "point"}) == 1) {
        sampler = SamplerState::of(Filter::point, sampler.address_u);
    }
}

enum class Shape : std::uint8_t { box, sphere, cylinder, cone, torus, plane };

/// A shape, and the numbers that make it.
struct ShapeRecipe {
    Shape shape = Shape::box;
    std::array<float, 4> measures{};
    int segments = 0;

    auto operator<=>(const ShapeRecipe&) const = default;

    MeshData mesh() const {
        const auto [a, b, c, d] = measures;
        switch (shape) {
        case Shape::box: return shapes::box({a, b, c});
        case Shape::sphere: return shapes::sphere(a, segments);
        case Shape::cylinder: return shapes::cylinder(a, b, segments);
        case Shape::cone: return shapes::cone(a, b, segments);
        case Shape::torus: return shapes::torus(a, b, segments);
        default: return shapes::plane({a, b}, {c, d}, segments);
        }
    }
};

constexpr std::array<std::string_view, 6> shape_keys{"size",        "tiles",  "radius",
                                                     "tube_radius", "height", "segments"};

ShapeRecipe read_shape(const TomlValue& table) {
    const TomlValue& name = table["shape"];
    ShapeRecipe recipe{named_by<Shape>(name, {"box", "sphere", "cylinder", "cone", "torus", "plane"})};
    std::vector<std::string_view> used;
    std::size_t count = 0;
    // Its `axes` numbers may be given as one.
    const auto measure = [&](std::string_view key, float absent, std::size_t axes = 1) {
        used.push_back(key);
        const TomlValue* value = table.find(key);
        const bool is_list = value != nullptr && axes > 1 && value->kind() == TomlValue::Kind::array;
        if (is_list && value->items().size() != axes) {
            value->fail(fmt::format("must be a number, or an array of {}", axes));
        }
        for (std::size_t i = 0; i < axes; ++i) {
            recipe.measures[count++] =
                value == nullptr ? absent : positive_of(is_list ? value->items()[i] : *value);
        }
    };
    const auto segments = [&](int absent, int least) {
        constexpr int most = 512;
        used.emplace_back("segments");
        recipe.segments = absent;
        read_key(table, "segments", recipe.segments, [&](auto& v) { return v.within(least, most); });
    };
    if (recipe.shape == Shape::box) {
        measure("size", 1, 3);
    } else if (recipe.shape == Shape::plane) {
        measure("size", 1, 2);
        measure("tiles", 1, 2);
        segments(1, 1);
    } else {
        measure("radius", 0.5F);
        if (recipe.shape == Shape::torus) {
            measure("tube_radius", 0.2F);
        } else if (recipe.shape != Shape::sphere) {
            measure("height", 1);
        }
        segments(48, 3);
    }
    for (const std::string_view key : shape_keys) {
        if (std::ranges::find(used, key) == used.end()) {
            forbid(table, {key}, fmt::format("means nothing to a {}", name.as<std::string>()));
        }
    }
    return recipe;
}

SceneObject::Playing read_playing(const TomlValue& table, const Skeleton& skeleton) {
    const TomlValue& clip = table["clip"];
    std::vector<std::string_view> names;
    for (const Clip& known : skeleton.clips()) {
        names.push_back(known.name);
    }
    if (names.empty()) {
        clip.fail("cannot be played: the model has no clips");
    }
    int index = 0;
    if (clip.kind() == TomlValue::Kind::integer) {
        index = clip.within(0, static_cast<int>(names.size()) - 1);
    } else {
        // Two names may differ only in case.
        const auto exact = std::ranges::find(names, clip.as<std::string>());
        index = static_cast<int>(exact != names.end() ? exact - names.begin() : clip.choice(names));
    }
    return {Pose(skeleton), index, table.get("clip_start", 0.0F), table.get("clip_speed", 1.0F),
            table.get("loop", true) ? Playback::loop : Playback::hold};
}

/// Objects with the same model or shape, and the same named material, share a Model, and so a draw.
class ObjectReader {
public:
    ObjectReader(const TomlValue& top, SceneLibrary& library)
        : library_(library), materials_(top.find("material")) {
        if (materials_ != nullptr) {
            for (const TomlValue& table : materials_->entries()) {
                if (table.kind() != TomlValue::Kind::table) {
                    table.fail("stands outside any material; each is headed [material.NAME]");
                }
                Material checked; // Even if no object uses it.
                change_material(table, library, checked);
            }
        }
    }

    SceneObject read(const TomlValue& table) {
        table.allow_only({"model",
                          "obj_axes",
                          "shape",
                          "size",
                          "tiles",
                          "radius",
                          "tube_radius",
                          "height",
                          "segments",
                          "position",
                          "rotation_degrees",
                          "spin_degrees",
                          "scale",
                          "material",
                          "tint",
                          "clip",
                          "clip_start",
                          "clip_speed",
                          "loop",
                          "effect",
                          "defines",
                          "technique",
                          "parameters"});
        SceneObject object{dressed(bare_model(table), table.find("material"))};
        read_key(table, "position", object.position);
        read_key(table, "rotation_degrees", object.degrees);
        read_key(table, "spin_degrees", object.spin);
        read_key(table, "scale", object.scale, scale_of<Vec3>);
        read_key(table, "tint", object.tint, color_of);
        if (table.find("clip") != nullptr) {
            object.playing = read_playing(table, object.model.skeleton());
        } else {
            forbid(table, {"clip_start", "clip_speed", "loop"}, "needs a 'clip'");
        }
        if (const TomlValue* name = table.find("effect")) {
            forbid(table, {"tint"}, "cannot go with an 'effect'");
            const auto [effect, needs] = library_.effect(table);
            if (needs.picture) {
                name->fail("works on a finished picture, so it belongs in a [[post]]");
            }
            object.effect = effect;
            if (needs.targets || needs.screen) {
                object.script.emplace(library_.device(), effect);
            }
        } else {
            forbid(table, {"defines", "technique", "parameters"}, "needs an 'effect'");
        }
        object.move_to(0);
        return object;
    }

private:
    const Model& bare_model(const TomlValue& table) {
        if (const TomlValue* name = table.find("model")) {
            forbid(table, {"shape"}, "cannot go with a 'model'");
            for (const std::string_view key : shape_keys) {
                forbid(table, {key}, "is for a 'shape'; a model takes 'scale'");
            }
            ModelOptions options;
            read_key(table, "obj_axes", options.obj_axes,
                     [](auto& v) { return named_by<ObjAxes>(v, {"standard", "direct3d"}); });
            return library_.model(*name, options);
        }
        forbid(table, {"obj_axes"}, "needs a 'model'");
        if (table.find("shape") == nullptr) {
            table.fail("needs a 'model' or a 'shape'");
        }
        const ShapeRecipe recipe = read_shape(table);
        return made_once(shapes_, recipe, [&] {
            constexpr int anisotropy = 8;
            Material material;
            material.sampler.max_anisotropy = anisotropy;
            return on_behalf_of(table,
                                [&] { return Model(Mesh(library_.device(), recipe.mesh()), material); });
        });
    }

    const TomlValue& material_named(const TomlValue& name) const {
        const auto wanted = name.as<std::string>();
        if (const TomlValue* found = materials_ != nullptr ? materials_->find(wanted) : nullptr) {
            return *found;
        }
        std::vector<std::string_view> known;
        for (const TomlValue& table :
             materials_ != nullptr ? materials_->entries() : std::span<const TomlValue>()) {
            known.push_back(table.key());
        }
        name.fail(fmt::format("needs a [material.{}]{}", wanted, suggest_names(wanted, known)));
    }

    Model dressed(const Model& bare, const TomlValue* material) {
        if (material == nullptr) {
            return bare;
        }
        const TomlValue* table =
            material->kind() == TomlValue::Kind::string ? &material_named(*material) : material;
        return made_once(dressed_, std::pair(&bare, table), [&] {
            return bare.with_materials([&](Material& each) { change_material(*table, library_, each); });
        });
    }

    SceneLibrary& library_;
    const TomlValue* materials_;
    std::map<ShapeRecipe, Model> shapes_;
    std::map<std::pair<const Model*, const TomlValue*>, Model> dressed_;
};

} // namespace

void SceneObject::move_to(double time) {
    const auto angle = [&](int axis) {
        return radians(static_cast<float>(std::fmod(degrees[axis] + spin[axis] * time, 360)));
    };
    world = Transform{scale, Quaternion::yaw_pitch_roll(angle(1), angle(0), angle(2)), position}.matrix();
    if (playing) {
        playing->pose.sample(playing->clip, playing->start + playing->speed * time, playing->playback);
    }
}

void SceneObject::draw(Scene& scene) {
    if (script) {
        script->draw(scene, [&](const Effect& used, int pass) { draw_pass(scene, used, pass); });
    } else if (effect) {
        playing ? scene.draw(model, *effect, playing->pose, world) : scene.draw(model, *effect, world);
    } else {
        playing ? scene.draw(model, playing->pose, world, tint) : scene.draw(model, world, tint);
    }
}

void SceneObject::draw_pass(Scene& scene, const Effect& used, int pass) const {
    playing ? scene.draw_pass(model, used, pass, playing->pose, world)
            : scene.draw_pass(model, used, pass, world);
}

std::vector<SceneObject> read_objects(const TomlValue& top, SceneLibrary& library) {
    ObjectReader reader(top, library);
    std::vector<SceneObject> objects;
    for (const TomlValue& table : tables_in(top, "object")) {
        objects.push_back(reader.read(table));
    }
    return objects;
}

} // namespace southpaw::render
