#include "render/fixed_function/pass_states.hpp"

#include <algorithm>
#include <bit>

namespace southpaw::render::fixed {

namespace {

using hlsl::State;

/// A state's value, which takes the type of the member that it is stored in.
class Value {
public:
    explicit Value(const hlsl::StateScalars& scalars) : scalars_(scalars) {}

    std::uint32_t bits() const { return scalars_[0]; }

    void store(bool& to) const { to = bits() != 0; }
    void store(float& to) const { to = real(0); }
    void store(Vec3& to) const { to = {real(0), real(1), real(2)}; }
    void store(Color& to) const { to = {real(0), real(1), real(2), real(3)}; }
    void store(Matrix& to) const { to = std::bit_cast<Matrix>(scalars_); }
    template <class Enum>
    void store(Enum& to) const {
        to = narrowed<Enum>(bits());
    }

    /// A number that is too great stays one that the draw refuses.
    template <class Enum>
    static Enum narrowed(std::uint32_t number) {
        static_assert(std::is_enum_v<Enum>);
        return static_cast<Enum>(std::min(number, 255U));
    }

private:
    float real(int index) const { return std::bit_cast<float>(scalars_[index]); }

    const hlsl::StateScalars& scalars_;
};

void assign_light(FixedLight& light, State state, Value value) {
    switch (state) {
    case State::light_enable: return value.store(light.enabled);
    case State::light_type: return value.store(light.type);
    case State::light_ambient: return value.store(light.ambient);
    case State::light_diffuse: return value.store(light.diffuse);
    case State::light_specular: return value.store(light.specular);
    case State::light_position: return value.store(light.position);
    case State::light_direction: return value.store(light.direction);
    case State::light_range: return value.store(light.range);
    case State::light_falloff: return value.store(light.falloff);
    case State::light_attenuation0: return value.store(light.attenuation.x);
    case State::light_attenuation1: return value.store(light.attenuation.y);
    case State::light_attenuation2: return value.store(light.attenuation.z);
    case State::light_theta: return value.store(light.inner_angle);
    default: return value.store(light.outer_angle);
    }
}

void assign_stage(TextureStage& stage, State state, Value value) {
    constexpr std::uint32_t projected = 256;
    switch (state) {
    case State::color_op: return value.store(stage.color.op);
    case State::color_arg0: return value.store(stage.color.arg0);
    case State::color_arg1: return value.store(stage.color.arg1);
    case State::color_arg2: return value.store(stage.color.arg2);
    case State::alpha_op: return value.store(stage.alpha.op);
    case State::alpha_arg0: return value.store(stage.alpha.arg0);
    case State::alpha_arg1: return value.store(stage.alpha.arg1);
    case State::alpha_arg2: return value.store(stage.alpha.arg2);
    case State::result_arg: return value.store(stage.result);
    case State::constant: return value.store(stage.constant);
    case State::tex_coord_index:
        stage.coordinates.source = Value::narrowed<CoordinateSource>(value.bits() >> 16);
        stage.coordinates.set = static_cast<int>(value.bits() & 0xFFFF);
        return;
    case State::texture_transform_flags:
        stage.coordinates.count = static_cast<int>(value.bits() & ~projected);
        stage.coordinates.projected = (value.bits() & projected) != 0;
        return;
    case State::bump_env_mat00: return value.store(stage.bump.per_du.x);
    case State::bump_env_mat01: return value.store(stage.bump.per_du.y);
    case State::bump_env_mat10: return value.store(stage.bump.per_dv.x);
    case State::bump_env_mat11: return value.store(stage.bump.per_dv.y);
    case State::bump_env_l_scale: return value.store(stage.bump.luminance_scale);
    default: return value.store(stage.bump.luminance_offset);
    }
}

void assign_lighting(FixedLighting& lighting, FixedMaterial& material, State state, Value value) {
    switch (state) {
    case State::lighting: return value.store(lighting.enabled.emplace());
    case State::ambient: return value.store(lighting.ambient);
    case State::specular_enable: return value.store(lighting.specular);
    case State::local_viewer: return value.store(lighting.local_viewer);
    case State::color_vertex: return value.store(lighting.vertex_colors);
    case State::ambient_material_source: return value.store(lighting.ambient_source);
    case State::diffuse_material_source: return value.store(lighting.diffuse_source);
    case State::specular_material_source: return value.store(lighting.specular_source);
    case State::emissive_material_source: return value.store(lighting.emissive_source);
    case State::material_ambient: return value.store(material.ambient);
    case State::material_diffuse: return value.store(material.diffuse);
    case State::material_specular: return value.store(material.specular);
    case State::material_emissive: return value.store(material.emissive);
    default: return value.store(material.specular_power);
    }
}

void assign_other(FixedFunctionState& all, State state, int index, Value value) {
    switch (state) {
    case State::alpha_test_enable: return value.store(all.alpha_test.enabled);
    case State::alpha_func: return value.store(all.alpha_test.compare);
    case State::alpha_ref: all.alpha_test.reference = static_cast<std::uint8_t>(value.bits()); return;
    case State::fog_enable: return value.store(all.fog.enabled);
    case State::fog_color: return value.store(all.fog.color);
    case State::fog_table_mode: return value.store(all.fog.pixel_mode);
    case State::fog_vertex_mode: return value.store(all.fog.vertex_mode);
    case State::fog_start: return value.store(all.fog.start);
    case State::fog_end: return value.store(all.fog.end);
    case State::fog_density: return value.store(all.fog.density);
    case State::range_fog_enable: return value.store(all.fog.by_range);
    case State::clip_plane_enable:
        for (int i = 0; i < max_clip_planes; ++i) {
            all.clip_planes[i].enabled = (value.bits() >> i & 1) != 0;
        }
        return;
    case State::point_size: return value.store(all.points.size);
    case State::point_size_min: return value.store(all.points.min_size);
    case State::point_size_max: return value.store(all.points.max_size);
    case State::point_sprite_enable: return value.store(all.points.sprites);
    case State::point_scale_enable: return value.store(all.points.scaled);
    case State::point_scale_a: return value.store(all.points.scale.x);
    case State::point_scale_b: return value.store(all.points.scale.y);
    case State::point_scale_c: return value.store(all.points.scale.z);
    // Drivers took Phong for Gouraud.
    case State::shade_mode: all.shade_mode = value.bits() == 1 ? ShadeMode::flat : ShadeMode::gouraud; return;
    case State::normalize_normals: return value.store(all.lighting.normalize_normals);
    case State::world_transform:
        if (index == 0) { // The others serve only vertex blending.
            value.store(all.world);
        }
        return;
    case State::view_transform: return value.store(all.view);
    case State::projection_transform: return value.store(all.projection);
    case State::texture_transform: return value.store(all.stages[index].coordinates.transform);
    case State::texture_factor: return value.store(all.texture_factor);
    // Clipping can only be waived to save time, the layout comes with the vertices, and TweenFactor serves
    // only vertex blending.
    default: return;
    }
}

} // namespace

bool assign(FixedFunctionState& state, const hlsl::StateAssignment& assignment,
            const hlsl::StateScalars& value) {
    const State name = assignment.state;
    if (name == State::vertex_blend || name == State::indexed_vertex_blend_enable || name == State::wrap) {
        return value[0] == 0;
    }
    if (name >= State::light_enable && name <= State::light_phi) {
        assign_light(state.lights[assignment.index], name, Value(value));
    } else if (name >= State::color_op && name <= State::bump_env_l_offset) {
        assign_stage(state.stages[assignment.index], name, Value(value));
    } else if (name >= State::lighting && name <= State::material_power) {
        assign_lighting(state.lighting, state.material, name, Value(value));
    } else {
        assign_other(state, name, assignment.index, Value(value));
    }
    return true;
}

} // namespace southpaw::render::fixed
