#include "render/fixed_function/keys.hpp"

#include "core/misuse.hpp"

#include <algorithm>

namespace southpaw::render::fixed {

namespace {

template <class T>
T checked(T value, T first, T last, std::string_view name) {
    if (value < first || value > last) {
        misuse("fixed function: {} is {}, but must be {} to {}", name, static_cast<int>(value),
               static_cast<int>(first), static_cast<int>(last));
    }
    return value;
}

FogSource fog_source(FogMode mode) {
    return static_cast<FogSource>(checked(mode, FogMode::none, FogMode::linear, "a fog mode"));
}

std::uint8_t coordinate_count(const TextureCoordinates& coordinates) {
    return static_cast<std::uint8_t>(checked(coordinates.count, 0, 4, "the count of a texture transform"));
}

void add_lighting(VertexKey& key, const FixedFunctionState& state) {
    const FixedLighting& lighting = state.lighting;
    key.lit = !key.pretransformed &&
              lighting.enabled.value_or(std::ranges::any_of(state.lights, &FixedLight::enabled));
    if (!key.lit) {
        return;
    }
    key.specular = lighting.specular;
    key.sources = {lighting.diffuse_source, lighting.ambient_source, lighting.specular_source,
                   lighting.emissive_source};
    for (ColorSource& source : key.sources) {
        checked(source, ColorSource::material, ColorSource::material_times_color0, "a colour source");
        if (!lighting.vertex_colors || !key.has_color[source == ColorSource::color1 ? 1 : 0]) {
            source = ColorSource::material;
        }
    }
    for (const FixedLight& light : state.lights) {
        if (light.enabled) {
            checked(light.type, LightType::point, LightType::directional, "a light's type");
            ++key.light_counts[static_cast<int>(light.type) - 1];
        }
    }
}

CoordinateKey coordinate_key(const TextureCoordinates& coordinates, int stage, const VertexFormat& format) {
    // Pretransformed vertices have no camera space, and skip the transforms.
    const std::uint8_t count = format.pretransformed ? 0 : coordinate_count(coordinates);
    checked(coordinates.source, CoordinateSource::vertex, CoordinateSource::sphere_map,
            "a source of coordinates");
    if (coordinates.source != CoordinateSource::vertex && !format.pretransformed) {
        return {.source = coordinates.source, .size = 3, .count = count};
    }
    const int set =
        checked(coordinates.set.value_or(stage), 0, max_coordinate_sets - 1, "a stage's set of coordinates");
    return {.set = static_cast<std::uint8_t>(set), .size = format.coordinate_sizes[set], .count = count};
}

TextureArg register_of(TextureArg argument) {
    constexpr auto flags = static_cast<int>(TextureArg::complement | TextureArg::alpha_replicate);
    return checked(static_cast<TextureArg>(static_cast<int>(argument) & ~flags), TextureArg::diffuse,
                   TextureArg::constant, "a stage's argument");
}

bool is_bump(TextureOp op) {
    return op == TextureOp::bump_env_map || op == TextureOp::bump_env_map_luminance;
}

bool reads_texture(const Combiner& combiner) {
    const auto is_texture = [](TextureArg argument) { return register_of(argument) == TextureArg::texture; };
    return std::ranges::count_if(std::array{combiner.arg1, combiner.arg2, combiner.arg0}, is_texture) > 0 ||
           is_bump(combiner.op) || combiner.op == TextureOp::blend_texture_alpha ||
           combiner.op == TextureOp::blend_texture_alpha_premultiplied;
}

/// Without the arguments that it does not read. If it is disabled or lacks its texture, it passes `current`
/// on.
Combiner reduced(Combiner combiner, bool has_texture) {
    using enum TextureOp;
    constexpr TextureArg unused = TextureArg::current;
    const TextureOp op = checked(combiner.op, disable, lerp, "a stage's operation");
    combiner.arg1 = op == select_arg2 || is_bump(op) ? unused : combiner.arg1;
    combiner.arg2 = op == select_arg1 || op == premodulate || is_bump(op) ? unused : combiner.arg2;
    combiner.arg0 = op == multiply_add || op == lerp ? combiner.arg0 : unused;
    return op == disable || (reads_texture(combiner) && !has_texture)
               ? Combiner{select_arg1, TextureArg::current}
               : combiner;
}

StageKey stage_key(const TextureStage& stage, int index, TextureKind texture, bool premodulated) {
    if (stage.alpha.op >= TextureOp::modulate_alpha_add_color &&
        stage.alpha.op <= TextureOp::bump_env_map_luminance) {
        misuse("fixed function: the alpha operation of stage {} is one that only colour may have", index);
    }
    if (stage.result != TextureArg::current && stage.result != TextureArg::temp) {
        misuse("fixed function: the result of stage {} must go to 'current' or 'temp'", index);
    }
    const bool has_texture = texture != TextureKind::none;
    StageKey key{reduced(stage.color, has_texture), reduced(stage.alpha, has_texture), stage.result};
    if (premodulated || reads_texture(key.color) || reads_texture(key.alpha)) {
        key.texture = texture;
    }
    return key;
}

} // namespace

VertexFormat::VertexFormat(const VertexLayout& layout) {
    for (const VertexStream& stream : layout.streams()) {
        for (const auto& [semantic, index, format, offset] : stream.attributes) {
            const std::uint8_t size = format_info(format).channels;
            point_size |= semantic == "PSIZE" && index == 0;
            if (semantic == "TEXCOORD" && index < max_coordinate_sets) {
                coordinate_sizes[index] = size;
            } else if (semantic == "COLOR" && index < std::ssize(colors)) {
                colors[index] = true;
            } else if (index == 0) {
                position |= semantic == "POSITION";
                pretransformed |= semantic == "POSITIONT";
                normal |= semantic == "NORMAL";
            }
        }
    }
}

StageSet PixelKey::textured_stages() const {
    int set = 0;
    for (int i = 0; i < stage_count; ++i) {
        set |= stages[i].texture != TextureKind::none ? 1 << i : 0;
    }
    return static_cast<StageSet>(set);
}

int count_stages(const FixedFunctionState& state) {
    const auto is_disabled = [](const TextureStage& stage) { return stage.color.op == TextureOp::disable; };
    return static_cast<int>(std::ranges::find_if(state.stages, is_disabled) - state.stages.begin());
}

bool has_clip_planes(const FixedFunctionState& state) {
    return std::ranges::any_of(state.clip_planes, &ClipPlane::enabled);
}

VertexKey vertex_key(const FixedFunctionState& state, const VertexFormat& format, StageSet coordinates,
                     bool points) {
    if (format.position == format.pretransformed) {
        misuse("fixed function needs a vertex layout with either POSITION or POSITIONT");
    }
    const bool in_space = !format.pretransformed;
    VertexKey key{.pretransformed = format.pretransformed,
                  .has_color = format.colors,
                  .has_point_size = points && format.point_size,
                  .clipped = in_space && has_clip_planes(state),
                  .scales_points = in_space && points && state.points.scaled};
    add_lighting(key, state);

    bool needs_normal = key.lit;
    bool needs_eye = key.specular;
    for (int i = 0; i < max_texture_stages; ++i) {
        if ((coordinates >> i & 1) != 0) {
            key.coordinates[i] = coordinate_key(state.stages[i].coordinates, i, format);
            const bool reflects = key.coordinates[i].source >= CoordinateSource::reflection;
            needs_eye |= reflects;
            needs_normal |= reflects || key.coordinates[i].source == CoordinateSource::normal;
        }
    }
    key.has_normal = needs_normal && format.normal;
    key.normalize_normals = key.has_normal && state.lighting.normalize_normals;
    key.local_viewer = needs_eye && state.lighting.local_viewer;

    if (const FixedFog& fog = state.fog; fog.enabled && fog.pixel_mode == FogMode::none && in_space) {
        key.fog = fog_source(fog.vertex_mode);
        key.fog_by_range = key.fog != FogSource::none && fog.by_range;
    }
    return key;
}

FinishKey finish_key(const FixedFunctionState& state, bool vertices_bring_fog) {
    FinishKey key{.flat = checked(state.shade_mode, ShadeMode::flat, ShadeMode::gouraud, "the shade mode") ==
                          ShadeMode::flat};
    if (state.alpha_test.enabled) {
        key.alpha_compare =
            checked(state.alpha_test.compare, Compare::never, Compare::always, "the alpha test's comparison");
    }
    if (state.fog.enabled && state.fog.pixel_mode != FogMode::none) {
        key.fog = fog_source(state.fog.pixel_mode);
        key.fog_by_w = state.projection.transposed()[3] != Vec4(0, 0, 0, 1);
    } else if (state.fog.enabled && vertices_bring_fog) {
        key.fog = FogSource::supplied;
    }
    return key;
}

PixelKey pixel_key(const FixedFunctionState& state, const TextureKinds& textures, FinishKey finish,
                   bool sprites) {
    PixelKey key{finish, state.lighting.specular, static_cast<std::uint8_t>(count_stages(state))};
    bool premodulated = false;
    for (int i = 0; i < key.stage_count; ++i) {
        StageKey& stage = key.stages[i];
        stage = stage_key(state.stages[i], i, textures[i], premodulated);
        premodulated = stage.color.op == TextureOp::premodulate || stage.alpha.op == TextureOp::premodulate;
        const TextureCoordinates& coordinates = state.stages[i].coordinates;
        if (stage.texture != TextureKind::none && coordinates.projected && !sprites) {
            stage.divisor = coordinates.count > 0 ? coordinate_count(coordinates) : 4;
        }
    }
    return key;
}

} // namespace southpaw::render::fixed
