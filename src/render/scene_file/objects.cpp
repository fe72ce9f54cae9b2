#include "render/scene_file/objects.hpp"

#include <southpaw/render/shapes.hpp>

#include <algorithm>
#include <cmath>

namespace southpaw::render {

namespace {

MeshData mesh_of(const ShapeRecipe& recipe) {
    const auto [a, b, c, d] = recipe.measures;
    const int segments = recipe.segments;
    switch (recipe.shape) {
    case Shape::box: return shapes::box({a, b, c});
    case Shape::sphere: return shapes::sphere(a, segments);
    case Shape::cylinder: return shapes::cylinder(a, b, segments);
    case Shape::cone: return shapes::cone(a, b, segments);
    case Shape::torus: return shapes::torus(a, b, segments);
    default: return shapes::plane({a, b}, {c, d}, segments);
    }
}

SceneObject::Playing playing_of(const ClipPlan& plan, const Skeleton& skeleton) {
    const TomlValue& clip = *plan.name;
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
    return {Pose(skeleton), index, plan.start, plan.speed, plan.playback};
}

/// Objects with the same model or shape, and the same named material, share a Model, and so a draw.
class ObjectMaker {
public:
    explicit ObjectMaker(SceneLibrary& library) : library_(library) {}

    SceneObject make(const ObjectPlan& plan) {
        SceneObject object{dressed(bare_model(plan), plan.material), plan.place, plan.tint};
        if (plan.clip) {
            object.playing = playing_of(*plan.clip, object.model.skeleton());
        }
        if (plan.effect) {
            const auto [effect, needs] = library_.effect(*plan.effect);
            if (needs.picture) {
                plan.effect->file.name->fail("works on a finished picture, so it belongs in a [[post]]");
            }
            object.effect = effect;
            if (needs.targets || needs.screen) {
                object.script.emplace(library_.device(), effect);
            }
        }
        object.move_to(0);
        return object;
    }

private:
    const Model& bare_model(const ObjectPlan& plan) {
        if (plan.model) {
            return library_.model(*plan.model, plan.options);
        }
        return made_once(shapes_, plan.shape, [&] {
            constexpr int anisotropy = 8;
            Material material;
            material.sampler.max_anisotropy = anisotropy;
            return on_behalf_of(
                *plan.table, [&] { return Model(Mesh(library_.device(), mesh_of(plan.shape)), material); });
        });
    }

    Model dressed(const Model& bare, const TomlValue* material) {
        if (material == nullptr) {
            return bare;
        }
        const auto texture = [&](const TomlValue& name, ImageKind kind) {
            return library_.texture(name, kind);
        };
        return made_once(dressed_, std::pair(&bare, material), [&] {
            return bare.with_materials([&](Material& each) { change_material(*material, texture, each); });
        });
    }

    SceneLibrary& library_;
    std::map<ShapeRecipe, Model> shapes_;
    std::map<std::pair<const Model*, const TomlValue*>, Model> dressed_;
};

} // namespace

void SceneObject::move_to(double time) {
    const auto angle = [&](int axis) {
        return radians(static_cast<float>(std::fmod(place.degrees[axis] + place.spin[axis] * time, 360)));
    };
    world = Transform{place.scale, Quaternion::yaw_pitch_roll(angle(1), angle(0), angle(2)), place.position}
                .matrix();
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

std::vector<SceneObject> make_objects(std::span<const ObjectPlan> plans, SceneLibrary& library) {
    ObjectMaker maker(library);
    std::vector<SceneObject> objects;
    objects.reserve(plans.size());
    for (const ObjectPlan& plan : plans) {
        objects.push_back(maker.make(plan));
    }
    return objects;
}

} // namespace southpaw::render
