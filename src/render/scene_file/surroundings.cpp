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

Sky read_sky(const TomlValue& table) {
    table.allow_only({"cube", "zenith", "horizon", "ground", "sun_degrees"});
    Sky sky;
    if (table.find("cube") != nullptr) {
        forbid(table, {"zenith", "horizon", "ground", "sun_degrees"}, "cannot go with 'cube'");
    }
    read_key(table, "zenith", sky.zenith, color_of);
    read_key(table, "horizon", sky.horizon, color_of);
    read_key(table, "ground", sky.ground, color_of);
    read_key(table, "sun_degrees", sky.sun_size, [](auto& v) { return radians(v.within(0.0F, 90.0F)); });
    return sky;
}

} // namespace

CameraPlan::CameraPlan(const TomlValue& table) : table_(&table) {
    table.allow_only({"position", "target", "up", "fov_degrees", "orthographic_height", "near", "far"});
    read_key(table, "position", position_, &TomlValue::as<Vec3>);
    read_key(table, "target", target_, &TomlValue::as<Vec3>);
    read_key(table, "up", up_, direction_of);
    read_key(table, "fov_degrees", fov_y_, opening_of);
    read_key(table, "orthographic_height", orthographic_height_, positive_of);
    read_key(table, "near", near_z_, &TomlValue::as<float>);
    read_key(table, "far", far_z_, &TomlValue::as<float>);
    if (!position_) {
        forbid(table, {"fov_degrees"}, "needs a 'position'");
    }
    if (orthographic_height_) {
        forbid(table, {"fov_degrees"}, "cannot go with 'orthographic_height'");
    }
}

Viewpoint CameraPlan::viewpoint(const Box& bounds, float aspect) const {
    const Box seen = bounds.empty() ? Box{Vec3(-1), Vec3(1)} : bounds;
    Viewpoint view{Camera::framing(seen, aspect, {0, -0.4F, 1}), target_.value_or(seen.center())};
    if (table_ == nullptr) {
        return view;
    }
    Camera& camera = view.camera;
    if (position_) {
        camera = {.position = *position_};
        camera.far_z =
            std::max(camera.far_z, distance(camera.position, seen.center()) + distance(seen.min, seen.max));
    }
    camera.forward = view.focus - camera.position;
    if (camera.forward == Vec3(0)) {
        table_->fail("stands at the point that it looks at; give it another 'position' or 'target'");
    }
    camera.up = up_.value_or(camera.up);
    camera.fov_y = fov_y_.value_or(camera.fov_y);
    camera.orthographic_height = orthographic_height_;
    camera.near_z = near_z_.value_or(camera.near_z);
    camera.far_z = far_z_.value_or(camera.far_z);
    on_behalf_of(*table_, [&] { return camera.view() * camera.projection(aspect); });
    return view;
}

Surroundings read_surroundings(const TomlValue& top, NamedFiles& files) {
    Surroundings read;
    read_key(top, "lighting", read.lighting, read_lighting);
    read_key(top, "shadows", read.lighting.shadows, read_shadows);
    for (const TomlValue& table : tables_in(top, "light")) {
        read.lamps.push_back(read_lamp(table));
    }
    read_key(top, "fog", read.fog, read_fog);
    if (const TomlValue* sky = top.find("sky")) {
        read.sky = read_sky(*sky);
        read_key(*sky, "cube", read.sky_cube, [&](auto& name) { return files.image(name); });
    }
    return read;
}

} // namespace southpaw::render
