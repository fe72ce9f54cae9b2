#include "render/scene_file/object_plan.hpp"

#include <southpaw/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

namespace southpaw::render {

namespace {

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

class ObjectPlanner {
public:
    ObjectPlanner(const TomlValue& top, NamedFiles& files) : files_(files), materials_(top.find("material")) {
        if (materials_ != nullptr) {
            for (const TomlValue& table : materials_->entries()) {
                if (table.kind() != TomlValue::Kind::table) {
                    table.fail("stands outside any material; each is headed [material.NAME]");
                }
                check_material(table); // Even if no object uses it.
            }
        }
    }

    ObjectPlan plan(const TomlValue& table) {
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
        ObjectPlan object{&table};
        read_geometry(table, object);
        object.material = table.find("material");
        if (object.material != nullptr && object.material->kind() == TomlValue::Kind::string) {
            object.material = &material_named(*object.material);
        } else if (object.material != nullptr) {
            check_material(*object.material);
        }
        read_key(table, "position", object.place.position);
        read_key(table, "rotation_degrees", object.place.degrees);
        read_key(table, "spin_degrees", object.place.spin);
        read_key(table, "scale", object.place.scale, scale_of<Vec3>);
        read_key(table, "tint", object.tint, color_of);
        if (const TomlValue* clip = table.find("clip")) {
            object.clip = {clip, table.get("clip_start", 0.0F), table.get("clip_speed", 1.0F),
                           table.get("loop", true) ? Playback::loop : Playback::hold};
        } else {
            forbid(table, {"clip_start", "clip_speed", "loop"}, "needs a 'clip'");
        }
        if (table.find("effect") != nullptr) {
            forbid(table, {"tint"}, "cannot go with an 'effect'");
            object.effect = files_.effect(table);
        } else {
            forbid(table, {"defines", "technique", "parameters"}, "needs an 'effect'");
        }
        return object;
    }

private:
    void check_material(const TomlValue& table) {
        const auto note = [&](const TomlValue& name, ImageKind /*kind*/) {
            files_.image(name);
            return Texture();
        };
        Material unused;
        change_material(table, note, unused);
    }

    void read_geometry(const TomlValue& table, ObjectPlan& object) {
        if (const TomlValue* name = table.find("model")) {
            forbid(table, {"shape"}, "cannot go with a 'model'");
            for (const std::string_view key : shape_keys) {
                forbid(table, {key}, "is for a 'shape'; a model takes 'scale'");
            }
            read_key(table, "obj_axes", object.options.obj_axes,
                     [](auto& v) { return named_by<ObjAxes>(v, {"standard", "direct3d"}); });
            object.model = files_.model(*name);
            return;
        }
        forbid(table, {"obj_axes"}, "needs a 'model'");
        if (table.find("shape") == nullptr) {
            table.fail("needs a 'model' or a 'shape'");
        }
        object.shape = read_shape(table);
        if (shapes_.insert(object.shape).second) {
            constexpr std::size_t max_shape_vertices = std::size_t{1} << 25;
            const bool is_grid = object.shape.shape != Shape::cylinder && object.shape.shape != Shape::cone;
            const std::size_t across = object.shape.segments + 1;
            shape_vertices_ += across * (is_grid ? across : 4);
            check_count(table, shape_vertices_, max_shape_vertices, "vertices in shapes that differ");
        }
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

    NamedFiles& files_;
    const TomlValue* materials_;
    std::set<ShapeRecipe> shapes_;
    std::size_t shape_vertices_ = 0;
};

} // namespace

void change_material(const TomlValue& table, const TextureNamed& texture_named, Material& material) {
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
    const auto flat = [&](const TomlValue& name) { return texture_named(name, ImageKind::flat); };
    read_key(table, "texture", material.texture, flat);
    read_key(table, "normal_map", material.normal_map, flat);
    // A map multiplies its colour, and would be lost in the default black.
    const auto read_map = [&](std::string_view key, ImageKind kind, Texture& map, Color& color) {
        if (const TomlValue* name = table.find(key)) {
            map = texture_named(*name, kind);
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

std::vector<ObjectPlan> plan_objects(const TomlValue& top, NamedFiles& files) {
    ObjectPlanner planner(top, files);
    std::vector<ObjectPlan> objects;
    for (const TomlValue& table : tables_in(top, "object")) {
        objects.push_back(planner.plan(table));
    }
    return objects;
}

} // namespace southpaw::render
