#include "render/standard_values.hpp"

#include "core/color_vectors.hpp"
#include "core/image_shape.hpp"

#include <southpaw/core/error.hpp>
#include <southpaw/render/texture_file.hpp>

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <cstring>

namespace southpaw::render {

namespace {

/// The sun, as a lamp that is as far from the origin as the camera is.
Lamp sun_as_lamp(const View& view) {
    const float distance = std::max(length(view.camera.position), 1.0F);
    return Lamp::spot(view.to_sun * distance, -view.to_sun, pi / 3, view.lighting.sun, 10 * distance,
                      view.lighting.sun_intensity);
}

/// The sun is the first directional light. Nothing for it, and for one that the scene does not have.
std::optional<Lamp> chosen_lamp(const View& view, LightChoice choice) {
    int left = choice.type == LightType::directional ? choice.index - 1 : choice.index;
    for (const Lamp& lamp : view.lamps) {
        if (choice.type.value_or(lamp.type) == lamp.type && left-- == 0) {
            return lamp;
        }
    }
    return std::nullopt;
}

/// A value, and whether it is more than the default of a scene or a material.
struct Offer {
    Vec4 value;
    bool is_chosen = true;
};

std::optional<Offer> light_offer(const StandardUse& use, const View& view) {
    const LightChoice choice = *use.light;
    if (use.quantity == Quantity::light_count) {
        const auto count = std::ranges::count(view.lamps, choice.type, &Lamp::type) +
                           (choice.type == LightType::directional ? 1 : 0);
        return Offer{Vec4(static_cast<float>(std::min<std::ptrdiff_t>(count, choice.index))),
                     count > 0 && (!view.lamps.empty() || view.lighting.sun_direction)};
    }
    // The sun stands in for a missing first light, so that an effect is not left in the dark.
    const std::optional<Lamp> found = chosen_lamp(view, choice);
    if (!found && choice.index > 0) {
        return std::nullopt;
    }
    const Lamp sun = sun_as_lamp(view);
    const Lamp lamp = found.value_or(sun);
    const bool is_meant = choice.type.value_or(LightType::directional) == LightType::directional;
    const bool is_aimed = found || (is_meant && view.lighting.sun_direction);
    switch (use.quantity) {
    case Quantity::light_position: {
        const bool has_place = lamp.type != LightType::directional;
        return Offer{{has_place ? lamp.position : normalize(lamp.direction) * -length(sun.position), 1},
                     is_aimed};
    }
    case Quantity::light_direction: return Offer{{normalize(lamp.direction), 0}, is_aimed};
    case Quantity::light_color:
        return Offer{{Vec3(rgba_of(lamp.color)) * lamp.intensity, 1},
                     found || (is_meant && (lamp.color != Lighting().sun || lamp.intensity != 1))};
    case Quantity::light_range: return Offer{Vec4(lamp.range), found.has_value()};
    case Quantity::light_inner_angle: return Offer{Vec4(lamp.inner_angle), found.has_value()};
    default: return Offer{Vec4(lamp.outer_angle), found.has_value()};
    }
}

std::optional<Offer> offer_for(const StandardUse& use, const Circumstances& now) {
    const View& view = now.view;
    const Material& material = now.material;
    const auto unless = [](Color color, Color usual) { return Offer{rgba_of(color), color != usual}; };
    const auto fog_offer = [](bool applies, float value, float clear) {
        return Offer{Vec4(applies ? value : clear), applies};
    };
    constexpr float no_fog_start = 1e9F;
    switch (use.quantity) {
    case Quantity::time: return Offer{Vec4(now.time)};
    case Quantity::viewport_size: return Offer{Vec4(view.size.width, view.size.height, 0, 0)};
    case Quantity::camera_position: return Offer{{view.camera.position, 1}};
    case Quantity::clipping_depths: return Offer{{view.camera.near_z, view.camera.far_z, 0, 0}};
    case Quantity::ambient: return unless(view.lighting.ambient, Lighting().ambient);
    case Quantity::fog_color: return Offer{rgba_of(view.fog.color), view.fog.mode != FogMode::none};
    case Quantity::fog_start:
        return fog_offer(view.fog.mode == FogMode::linear, view.fog.start, no_fog_start);
    case Quantity::fog_end:
        return fog_offer(view.fog.mode == FogMode::linear, view.fog.end, 2 * no_fog_start);
    case Quantity::fog_density:
        return fog_offer(view.fog.mode == FogMode::exp || view.fog.mode == FogMode::exp2, view.fog.density,
                         0);
    case Quantity::diffuse: return unless(material.diffuse, Color::white());
    case Quantity::specular: return unless(material.specular, Color::black());
    case Quantity::emissive: return unless(material.emissive, Color::black());
    case Quantity::specular_power:
        return Offer{Vec4(material.specular_power), material.specular != Color::black()};
    case Quantity::opacity: return Offer{Vec4(material.diffuse.a), material.diffuse.a != 1};
    default: return light_offer(use, view);
    }
}

Matrix seen_from_light(const MatrixRecipe& recipe, const View& view, LightChoice choice) {
    const Lamp sun = sun_as_lamp(view);
    Lamp lamp = chosen_lamp(view, choice).value_or(sun);
    if (lamp.type == LightType::directional) {
        lamp = Lamp::spot(normalize(lamp.direction) * -length(sun.position), lamp.direction, sun.outer_angle,
                          {}, sun.range);
    }
    const float reach = std::isnormal(lamp.range) ? lamp.range : sun.range;
    const Camera camera{.position = lamp.position,
                        .forward = length(lamp.direction) > 0 ? lamp.direction : sun.direction,
                        .fov_y = std::clamp(lamp.outer_angle, radians(1), radians(170)),
                        .near_z = reach / 100,
                        .far_z = reach};
    return (recipe.view ? camera.view() : Matrix()) * (recipe.projection ? camera.projection(1) : Matrix());
}

Matrix after_world(const StandardUse& use, const View& view) {
    const MatrixRecipe& recipe = use.recipe;
    return use.light           ? seen_from_light(recipe, view, *use.light)
           : !recipe.view      ? view.projection
           : recipe.projection ? view.view_projection
                               : view.view;
}

bool is_read_as(const Texture& texture, ResourceShape shape) {
    return texture && (shape == ResourceShape::none || texture.desc().kind == image_kind_of(shape));
}

Texture map_of(TextureUse::Map map, const Circumstances& now) {
    const Material& material = now.material;
    switch (map) {
    case TextureUse::Map::diffuse: return material.texture;
    case TextureUse::Map::normal: return material.normal_map;
    case TextureUse::Map::specular: return material.specular_map;
    case TextureUse::Map::emissive: return material.emissive_map;
    case TextureUse::Map::environment:
        return material.environment_map || !now.view.sky ? material.environment_map : now.view.sky->cube;
    default: return {};
    }
}

} // namespace

MatrixFormula::MatrixFormula(const StandardUse& use, const View& view)
    : rest_(after_world(use, view)), has_world_(use.recipe.world),
      has_rest_(use.recipe.view || use.recipe.projection), inverts_(use.recipe.inverse),
      transposes_(use.recipe.transpose == use.type->row_major) {}

std::optional<Matrix> standard_value(const StandardUse& use, const Circumstances& now, const Matrix& world) {
    if (use.quantity == Quantity::matrix) {
        return MatrixFormula(use, now.view)(Rows(world)).matrix();
    }
    const std::optional<Offer> offer = offer_for(use, now);
    if (!offer || (use.has_initializer && !offer->is_chosen)) {
        return std::nullopt;
    }
    Vec4 value = offer->value;
    if (use.space != Space::world) {
        value = value * (use.space == Space::view ? now.view.view : world.inverse());
        value = use.quantity == Quantity::light_direction ? normalize(value) : value;
    }
    Matrix registers;
    const int first = std::countr_zero(use.registers.front().words);
    for (int i = 0; i < use.type->columns; ++i) {
        const bool is_real = use.type->scalar == hlsl::ScalarKind::floating;
        registers[0][first + i] =
            is_real ? value[i] : std::bit_cast<float>(static_cast<std::int32_t>(std::lround(value[i])));
    }
    return registers;
}

void store_words(EffectValues& values, const hlsl::UniformRegister& place, const void* whole_register) {
    std::byte* target = &values.buffers[place.buffer][place.index * sizeof(Vec4)];
    for (std::size_t word = 0; word < 4; ++word) {
        if ((place.words >> word & 1) != 0) {
            std::memcpy(target + word * 4, static_cast<const std::byte*>(whole_register) + word * 4, 4);
        }
    }
}

void StandardValues::fill(EffectValues& values, const Circumstances& now, const Matrix& world) {
    for (const StandardUse& use : uses_) {
        fill_one(values, use, now, world);
    }
    for (std::size_t i = 0; i < textures_.size(); ++i) {
        const TextureUse& use = textures_[i];
        if (values.set_by_program[use.parameter]) {
            continue;
        }
        Texture texture = map_of(use.map, now);
        if (!is_read_as(texture, use.shape)) {
            texture = fallbacks_[i] ? *fallbacks_[i] : fallbacks_[i].emplace(make_fallback(use));
        }
        values.objects[use.parameter][0].texture = texture ? std::optional(std::move(texture)) : std::nullopt;
    }
}

void StandardValues::fill_for_object(EffectValues& values, const Circumstances& now,
                                     const Matrix& world) const {
    for (const StandardUse& use : uses_) {
        if (use.depends_on_world()) {
            fill_one(values, use, now, world);
        }
    }
}

void StandardValues::fill_one(EffectValues& values, const StandardUse& use, const Circumstances& now,
                              const Matrix& world) const {
    if (values.set_by_program[use.parameter]) {
        return;
    }
    const std::optional<Matrix> value = standard_value(use, now, world);
    for (int i = 0; i < std::ssize(use.registers); ++i) {
        const hlsl::UniformRegister& place = use.registers[i];
        const void* initial = &effect_.buffers[place.buffer].defaults[place.index * sizeof(Vec4)];
        store_words(values, place, value ? &(*value)[i] : initial);
    }
}

Texture StandardValues::make_fallback(const TextureUse& use) const {
    if (!use.file.empty()) {
        try {
            const std::optional<std::filesystem::path> file = find_file(folder_, use.file);
            if (!file) {
                throw FileError(to_path(use.file), "is not beside the effect");
            }
            Texture texture = load_texture(device_, *file, {.mips = true});
            if (!is_read_as(texture, use.shape)) {
                throw FileError(*file, "is not the kind of texture that the shaders read");
            }
            return texture;
        } catch (const FileError& error) {
            device_.log().warning(
                printable(fmt::format("{}: the texture of '{}': {}", effect_.name,
                                      effect_.parameters[use.parameter].name, error.what())));
        }
    }
    // A map that changes nothing.
    const bool is_flat = use.shape <= ResourceShape::texture_2d_array;
    if (!is_flat || use.map == TextureUse::Map::none || use.map >= TextureUse::Map::emissive) {
        return {};
    }
    return {device_,
            Image({1, 1}, use.map == TextureUse::Map::normal ? Rgba8(128, 128, 255) : Rgba8(255, 255, 255))};
}

} // namespace southpaw::render
