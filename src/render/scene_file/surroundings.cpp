#include "render/scene_file/surroundings.hpp"

#include <algorithm>
#include <array>

namespace southpaw::render {

namespace {

/// Above 0°, and no wider than a half turn.
float opening_of(const TomlValue& degrees) {
    return radians(degrees.within(0.01F, 179.0F));
}

Shadows read_shadows(const TomlValue& table) {
    table.allow_only({"distance", "cascades", "resolution"});
    Shadows shadows;
    read_key(table, "distance", shadows.distance, positive_of);
    read_key(table, "cascades", shadows.cascades, [](auto& v) { return v.within(1, max_shadow_cascades); });
    read_key(table, "resolution", shadows.resolution, [](auto& v) { return v.within(16, 4096); });
    return shadows;
}

Lighting read_lighting(const TomlValue& table) {
    table.allow_only({"sun_direction", "sun", "sun_intensity", "ambient", "ground", "response", "exposure"});
    Lighting lighting;
    read_key(table, "sun_direction", lighting.sun_direction, direction_of);
    read_key(table, "sun", lighting.sun, color_of);
    read_key(table, "sun_intensity", lighting.sun_intensity, amount_of);
    read_key(table, "ambient", lighting.ambient, color_of);
    read_key(table, "ground", lighting.ground, color_of);
    read_key(table, "response", lighting.response,
             [](auto& v) { return named_by<LightResponse>(v, {"direct", "linear", "filmic"}); });
    read_key(table, "exposure", lighting.exposure, positive_of);
    return lighting;
}

Lamp read_lamp(const TomlValue& table) {
    table.allow_only(
        {"type", "position", "direction", "color", "intensity", "range", "inner_degrees", "outer_degrees"});
    Lamp lamp;
    read_key(table, "type", lamp.type, [](const TomlValue& value) {
        constexpr std::array types{LightType::point, LightType::spot, LightType::directional};
        return types[value.choice({"point", "spot", "directional"})];
    });
    if (lamp.type != LightType::spot) {
        forbid(table, {"inner_degrees", "outer_degrees"}, R"(needs type = "spot")");
    }
    if (lamp.type == LightType::point) {
        forbid(table, {"direction"}, R"(needs type = "spot" or "directional")");
    } else if (lamp.type == LightType::directional) {
        forbid(table, {"position", "range"}, "means nothing to a directional light");
    }
    read_key(table, "position", lamp.position);
    read_key(table, "direction", lamp.direction, direction_of);
    read_key(table, "color", lamp.color, color_of);
    read_key(table, "intensity", lamp.intensity, amount_of);
    read_key(table, "range", lamp.range, positive_of);
    read_key(table, "outer_degrees", lamp.outer_angle, opening_of);
    lamp.inner_angle = lamp.outer_angle / 2;
    read_key(table, "inner_degrees", lamp.inner_angle,
             [&](auto& v) { return radians(v.within(0.0F, table.get("outer_degrees", 90.0F))); });
    return lamp;
}

Fog read_fog(const TomlValue& table) {
    table.allow_only({"mode", "color", "start", "end", "density"});
    Fog fog{.mode = FogMode::linear};
    read_key(table, "mode", fog.mode, [](const TomlValue& value) {
        constexpr std::array modes{FogMode::linear, FogMode::exp, FogMode::exp2};
        return modes[value.choice({"linear", "exp", "exp2"})];
    });
    if (fog.mode == FogMode::linear) {
        forbid(table, {"density"}, R"(needs mode = "exp" or "exp2")");
    } else {
        forbid(table, {"start", "end"}, R"(needs mode = "linear")");
    }
    read_key(table, "color", fog.color, color_of);
    read_key(table, "start", fog.start);
    read_key(table, "end", fog.end);
    read_key(table, "density", fog.density, amount_of);
    if (fog.end <= fog.start) {
        table.fail("must have its 'end' beyond its 'start'");
    }
    return fog;
}

} // namespace

Viewpoint read_viewpoint(const TomlValue* table, const Box& bounds, float aspect) {
    const Box seen = bounds.empty() ? Box{Vec3(-1), Vec3(1)} : bounds;
    Viewpoint view{Camera::framing(seen, aspect, {0, -0.4F, 1}), seen.center()};
    if (table == nullptr) {
        return view;
    }
    table->allow_only({"position", "target", "up", "fov_degrees", "orthographic_height", "near", "far"});
    Camera& camera = view.camera;
    if (const TomlValue* position = table->find("position")) {
        camera = {.position = position->as<Vec3>()};
        camera.far_z =
            std::max(camera.far_z, distance(camera.position, seen.center()) + distance(seen.min, seen.max));
    } else {
        forbid(*table, {"fov_degrees"}, "needs a 'position'");
    }
    read_key(*table, "target", view.focus);
    camera.forward = view.focus - camera.position;
    if (camera.forward == Vec3(0)) {
        table->fail("stands at the point that it looks at; give it another 'position' or 'target'");
    }
    read_key(*table, "up", camera.up, direction_of);
    read_key(*table, "fov_degrees", camera.fov_y, opening_of);
    read_key(*table, "orthographic_height", camera.orthographic_height, positive_of);
    if (camera.orthographic_height) {
        forbid(*table, {"fov_degrees"}, "cannot go with 'orthographic_height'");
    }
    read_key(*table, "near", camera.near_z);
    read_key(*table, "far", camera.far_z);
    on_behalf_of(*table, [&] { return camera.view() * camera.projection(aspect); });
    return view;
}

void set_surroundings(const TomlValue& top, Scene& scene) {
    Lighting lighting;
    read_key(top, "lighting", lighting, read_lighting);
    read_key(top, "shadows", lighting.shadows, read_shadows);
    std::vector<Lamp> lamps;
    for (const TomlValue& table : tables_in(top, "light")) {
        lamps.push_back(read_lamp(table));
    }
    Fog fog;
    read_key(top, "fog", fog, read_fog);
    on_behalf_of(top, [&] {
        scene.set_lighting(lighting);
        scene.set_lamps(lamps);
        scene.set_fog(fog);
    });
}

Sky read_sky(const TomlValue& table, SceneLibrary& library) {
    table.allow_only({"cube", "zenith", "horizon", "ground", "sun_degrees"});
    Sky sky;
    read_key(table, "cube", sky.cube, [&](auto& name) { return library.texture(name, ImageKind::cube); });
    if (sky.cube) {
        forbid(table, {"zenith", "horizon", "ground", "sun_degrees"}, "cannot go with 'cube'");
    }
    read_key(table, "zenith", sky.zenith, color_of);
    read_key(table, "horizon", sky.horizon, color_of);
    read_key(table, "ground", sky.ground, color_of);
    read_key(table, "sun_degrees", sky.sun_size, [](auto& v) { return radians(v.within(0.0F, 90.0F)); });
    return sky;
}

} // namespace southpaw::render
