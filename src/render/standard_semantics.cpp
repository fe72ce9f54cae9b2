#include "render/standard_semantics.hpp"

#include <southpaw/core/names.hpp>
#include <southpaw/hlsl/numbers.hpp>
#include <southpaw/render/effect.hpp>

#include <algorithm>
#include <charconv>

namespace southpaw::render {

namespace {

using hlsl::TypeClass;

struct Word {
    std::string_view text;
    MatrixRecipe adds;
};

/// A word stands before any that it starts with. Those that add nothing are the usual decorations of a name.
constexpr std::array words{
    Word{"world", {.world = true}},
    Word{"model", {.world = true}},
    Word{"view", {.view = true}},
    Word{"projection", {.projection = true}},
    Word{"proj", {.projection = true}},
    Word{"wvp", {.world = true, .view = true, .projection = true}},
    Word{"inverse", {.inverse = true}},
    Word{"inv", {.inverse = true}},
    Word{"it", {.inverse = true, .transpose = true}},
    Word{"i", {.inverse = true}},
    Word{"transpose", {.transpose = true}},
    Word{"matrix"},
    Word{"mat"},
    Word{"xf"},
    Word{"m"},
    Word{"g"},
    Word{"_"},
};

template <class T>
using Vocabulary = std::initializer_list<std::pair<std::string_view, T>>;

template <class T>
std::optional<T> meaning_of(std::string_view name, Vocabulary<T> vocabulary) {
    const auto found = std::ranges::find_if(
        vocabulary, [&](const auto& entry) { return equal_ignoring_case(entry.first, name); });
    return found != vocabulary.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Quantity> plain_quantity(std::string_view semantic) {
    using enum Quantity;
    return meaning_of<Quantity>(semantic, {{"Time", time},
                                           {"Sas.Time.Now", time},
                                           {"ViewportPixelSize", viewport_size},
                                           {"CameraPosition", camera_position},
                                           {"WorldCameraPosition", camera_position},
                                           {"EyePosition", camera_position},
                                           {"Sas.Camera.Position", camera_position},
                                           {"Sas.Camera.NearFarClipping", clipping_depths},
                                           {"Ambient", ambient},
                                           {"LightAmbient", ambient},
                                           {"FogColor", fog_color},
                                           {"FogStart", fog_start},
                                           {"FogEnd", fog_end},
                                           {"FogDensity", fog_density},
                                           {"Diffuse", diffuse},
                                           {"MaterialDiffuse", diffuse},
                                           {"Specular", specular},
                                           {"MaterialSpecular", specular},
                                           {"Emissive", emissive},
                                           {"MaterialEmissive", emissive},
                                           {"SpecularPower", specular_power},
                                           {"MaterialPower", specular_power},
                                           {"Opacity", opacity}});
}

std::optional<Quantity> light_quantity(std::string_view name) {
    using enum Quantity;
    return meaning_of<Quantity>(name, {{"Position", light_position},
                                       {"Direction", light_direction},
                                       {"Color", light_color},
                                       {"Diffuse", light_color},
                                       {"Specular", light_color},
                                       {"Range", light_range},
                                       {"Theta", light_inner_angle},
                                       {"Phi", light_outer_angle}});
}

/// Takes `start` off the front of the text, if it is there.
bool take_prefix(std::string_view& text, std::string_view start) {
    const bool found = equal_ignoring_case(text.substr(0, start.size()), start);
    text.remove_prefix(found ? start.size() : 0);
    return found;
}

/// Takes a name such as "PointLight", "Light2" or "SpotLight[1]" off the front of the text.
std::optional<LightChoice> take_light(std::string_view& text) {
    std::string_view rest = text;
    LightChoice light;
    light.type = take_prefix(rest, "Directional") ? std::optional(LightType::directional)
                 : take_prefix(rest, "Point")     ? std::optional(LightType::point)
                 : take_prefix(rest, "Spot")      ? std::optional(LightType::spot)
                                                  : std::nullopt;
    if (!take_prefix(rest, "Light")) {
        return std::nullopt;
    }
    take_prefix(rest, "[");
    std::uint16_t index = 0;
    rest.remove_prefix(std::from_chars(rest.data(), rest.data() + rest.size(), index).ptr - rest.data());
    take_prefix(rest, "]");
    light.index = index;
    text = rest;
    return light;
}

std::string_view annotation_text(const hlsl::Parameter& parameter, std::string_view name) {
    const hlsl::Annotation* found = find_annotation(parameter.annotations, name);
    return found != nullptr ? found->text : std::string_view();
}

std::optional<StandardUse> as_matrix(std::optional<MatrixRecipe> recipe,
                                     std::optional<LightChoice> light = {}) {
    return recipe ? std::optional(StandardUse{Quantity::matrix, *recipe, light}) : std::nullopt;
}

std::optional<StandardUse> as_value(std::optional<Quantity> quantity, std::optional<LightChoice> light = {}) {
    return quantity ? std::optional(StandardUse{*quantity, {}, light}) : std::nullopt;
}

/// The meaning of the address of one scalar, vector or matrix, such as "Sas.PointLight[1].Color".
std::optional<StandardUse> sas_meaning(std::string_view address) {
    std::string_view rest = address;
    if (!take_prefix(rest, "Sas.")) {
        return std::nullopt;
    }
    // Meshes reach an effect already skinned, so each joint has the world matrix.
    if (take_prefix(rest, "Skeleton.MeshToJointToWorld")) {
        return as_matrix(MatrixRecipe{.world = true});
    }
    if (take_prefix(rest, "Camera.")) {
        const auto recipe =
            meaning_of<MatrixRecipe>(rest, {{"WorldToView", {.view = true}},
                                            {"Projection", {.projection = true}},
                                            {"WorldToProjection", {.view = true, .projection = true}}});
        return recipe ? as_matrix(recipe) : as_value(plain_quantity(address));
    }
    if (equal_ignoring_case(rest, "AmbientLight[0].Color") ||
        equal_ignoring_case(rest, "AmbientLight.Color")) {
        return as_value(Quantity::ambient);
    }
    const bool counts = take_prefix(rest, "Num");
    if (const std::optional<LightChoice> light = take_light(rest)) {
        return as_value(counts                   ? Quantity::light_count
                        : take_prefix(rest, ".") ? light_quantity(rest)
                                                 : std::nullopt,
                        light);
    }
    return as_value(plain_quantity(address));
}

std::optional<StandardUse> semantic_meaning(const hlsl::Parameter& parameter) {
    std::string_view semantic = parameter.semantic;
    std::string_view object = annotation_text(parameter, "Object");
    object = object.empty() ? annotation_text(parameter, "Frustum") : object;
    const bool is_of_camera = equal_ignoring_case(object, "Camera");
    std::optional<LightChoice> light = take_light(object);
    if (parameter.type.type_class == TypeClass::matrix) {
        return as_matrix(matrix_recipe(semantic), light);
    }
    if (is_of_camera && equal_ignoring_case(semantic, "Position")) {
        return as_value(Quantity::camera_position);
    }
    const std::optional<Quantity> plain = plain_quantity(semantic);
    if (const std::optional<LightChoice> named = take_light(semantic); !light) {
        light = named;
    }
    return light && light_quantity(semantic) ? as_value(light_quantity(semantic), light) : as_value(plain);
}

/// Whether the type can hold the quantity.
bool holds(const hlsl::ParameterType& type, Quantity quantity) {
    using enum Quantity;
    const bool is_real = type.scalar == hlsl::ScalarKind::floating;
    const int components = type.type_class <= TypeClass::vector ? type.columns : 0;
    switch (quantity) {
    case matrix: return is_real && type.type_class == TypeClass::matrix;
    case viewport_size:
    case clipping_depths: return components == 2;
    case time:
    case fog_start:
    case fog_end:
    case fog_density:
    case light_range:
    case light_inner_angle:
    case light_outer_angle:
    case light_count:
    case specular_power:
    case opacity: return components == 1 && type.scalar != hlsl::ScalarKind::boolean;
    default: return is_real && components >= 3;
    }
}

class UseFinder {
public:
    explicit UseFinder(const hlsl::EffectData& effect) : effect_(effect) {}

    std::vector<StandardUse> find() {
        for (index_ = 0; index_ < std::ssize(effect_.parameters); ++index_) {
            if (parameter().buffer) {
                add_parameter();
            }
        }
        for (StandardUse& use : uses_) {
            relate_to_other_lights(use);
        }
        return std::move(uses_);
    }

private:
    const hlsl::Parameter& parameter() const { return effect_.parameters[index_]; }

    bool has_initializer(const hlsl::ParameterType& type, std::uint32_t offset) const {
        const std::vector<double> numbers =
            hlsl::read_numbers(effect_.buffers[*parameter().buffer].defaults, type, 0, offset);
        return std::ranges::count(numbers, 0) != std::ssize(numbers);
    }

    void add_parameter() {
        const hlsl::ParameterType& type = parameter().type;
        const std::uint32_t offset = parameter().offset;
        const std::size_t before = uses_.size();
        if (const std::string_view address = annotation_text(parameter(), "SasBindAddress");
            !address.empty()) {
            add_parts(address.substr(0, address.find("[*]")), type, type.elements, offset);
        } else if (equal_ignoring_case(parameter().semantic, "WorldMatrixArray")) {
            add_parts("Sas.Skeleton.MeshToJointToWorld", type, type.elements, offset);
        }
        if (uses_.size() != before || type.elements != 0) {
            return;
        }
        // Effects from outside the tools that knew semantics just name their matrices, and give them no
        // value.
        if (!parameter().semantic.empty()) {
            add(semantic_meaning(parameter()), type, offset);
        } else if (type.type_class == TypeClass::matrix && !has_initializer(type, offset)) {
            add(as_matrix(matrix_recipe(parameter().name)), type, offset);
        }
    }

    void add_parts(std::string_view address, const hlsl::ParameterType& type, int elements,
                   std::uint32_t offset) {
        for (int i = 0; i < elements; ++i) {
            add_parts(std::string(address) + '[' + std::to_string(i) + ']', type, 0,
                      offset + i * type.stride);
        }
        if (elements != 0) {
            return;
        }
        for (const hlsl::Member& member : type.members) {
            add_parts(std::string(address) + '.' + member.name, member.type, member.type.elements,
                      offset + member.offset);
        }
        add(sas_meaning(address), type, offset);
    }

    void add(std::optional<StandardUse> use, const hlsl::ParameterType& type, std::uint32_t offset) {
        if (!use || !holds(type, use->quantity)) {
            return;
        }
        if (use->quantity == Quantity::camera_position || use->quantity == Quantity::light_position ||
            use->quantity == Quantity::light_direction) {
            use->space = meaning_of<Space>(annotation_text(parameter(), "Space"), {{"View", Space::view},
                                                                                   {"Camera", Space::view},
                                                                                   {"Object", Space::object},
                                                                                   {"Local", Space::object}})
                             .value_or(Space::world);
        }
        use->parameter = index_;
        use->type = &type;
        use->registers = hlsl::registers_of(type, 0, *parameter().buffer, offset);
        use->has_initializer = use->quantity >= Quantity::ambient && has_initializer(type, offset);
        uses_.push_back(std::move(*use));
    }

    void relate_to_other_lights(StandardUse& use) const {
        for (std::size_t i = 0; use.light && i < uses_.size(); ++i) {
            const StandardUse& other = uses_[i];
            if (!other.light || other.light->type != use.light->type ||
                other.quantity == Quantity::light_count) {
                continue;
            }
            if (use.quantity == Quantity::light_count) {
                use.light->index = std::max(use.light->index, other.light->index + 1);
            } else if (other.quantity == Quantity::matrix && use.quantity <= Quantity::light_direction) {
                use.has_initializer = false; // The light must be where its shadow map is drawn from.
            }
        }
    }

    const hlsl::EffectData& effect_;
    int index_ = 0;
    std::vector<StandardUse> uses_;
};

TextureUse::Map map_named(std::string_view name) {
    using enum TextureUse::Map;
    const std::string lower = lower_case(name);
    name = lower;
    take_prefix(name, "Sas.");
    for (const std::string_view ending : {"map", "texture"}) {
        name.remove_suffix(name.ends_with(ending) ? ending.size() : 0);
    }
    return meaning_of<TextureUse::Map>(name, {{"Diffuse", diffuse},
                                              {"Material", diffuse},
                                              {"Normal", normal},
                                              {"Specular", specular},
                                              {"Emissive", emissive},
                                              {"Environment", environment}})
        .value_or(none);
}

/// For each parameter, how a shader reads it: directly, or through a sampler that names it.
std::vector<ResourceShape> shapes_read(const hlsl::EffectData& effect) {
    std::vector<ResourceShape> shapes(effect.parameters.size());
    for (const hlsl::Shader& shader : effect.shaders) {
        for (std::size_t i = 0; i < shader.sources.size(); ++i) {
            const ShaderSlot& slot = shader.code.slots[i];
            if (slot.slot_class == SlotClass::read && !slot.compares &&
                slot.number_kind == NumberKind::floating) {
                shapes[shader.sources[i].index] = slot.shape;
            }
        }
    }
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        for (const hlsl::StateBlock& block : effect.parameters[i].blocks) {
            const auto state =
                std::ranges::find(block.states, hlsl::State::texture, &hlsl::StateAssignment::state);
            for (std::size_t j = 0; state != block.states.end() && j < state->choices.size(); ++j) {
                if (const int texture = state->choices[j].index;
                    texture != hlsl::StateAssignment::null && shapes[i] != ResourceShape::none) {
                    shapes[texture] = shapes[i];
                }
            }
        }
    }
    return shapes;
}

} // namespace

std::optional<MatrixRecipe> matrix_recipe(std::string_view name) {
    const std::string lower = lower_case(name);
    MatrixRecipe recipe;
    for (std::string_view rest = lower; !rest.empty();) {
        const auto word =
            std::ranges::find_if(words, [&](const Word& known) { return rest.starts_with(known.text); });
        if (word == words.end()) {
            return std::nullopt;
        }
        const MatrixRecipe& adds = word->adds;
        const bool out_of_order = (adds.world && (recipe.world || recipe.view || recipe.projection)) ||
                                  (adds.view && (recipe.view || recipe.projection));
        if (out_of_order) {
            return std::nullopt;
        }
        recipe = {recipe.world || adds.world, recipe.view || adds.view, recipe.projection || adds.projection,
                  recipe.inverse || adds.inverse, recipe.transpose || adds.transpose};
        rest.remove_prefix(word->text.size());
    }
    const bool is_product = recipe.view || recipe.world != recipe.projection;
    return is_product ? std::optional(recipe) : std::nullopt;
}

std::vector<StandardUse> find_standard_uses(const hlsl::EffectData& effect) {
    return UseFinder(effect).find();
}

std::vector<TextureUse> find_texture_uses(const hlsl::EffectData& effect) {
    const std::vector<ResourceShape> shapes = shapes_read(effect);
    std::vector<TextureUse> uses;
    for (int i = 0; i < std::ssize(effect.parameters); ++i) {
        const hlsl::Parameter& parameter = effect.parameters[i];
        const hlsl::ParameterType& type = parameter.type;
        const bool is_target = lower_case(parameter.semantic).ends_with("target");
        if (type.type_class != TypeClass::resource || type.shape >= ResourceShape::typed_buffer ||
            type.elements != 0 || is_target) {
            continue;
        }
        const std::string_view address = annotation_text(parameter, "SasBindAddress");
        TextureUse use{i, map_named(address.empty() ? parameter.semantic : address), {}, shapes[i]};
        for (const std::string_view name : {"ResourceName", "SasResourceAddress", "File", "Name"}) {
            if (const std::string_view file = annotation_text(parameter, name);
                use.file.empty() && file.find('.') != std::string_view::npos) {
                use.file = file;
            }
        }
        if (use.map != TextureUse::Map::none || !use.file.empty()) {
            uses.push_back(std::move(use));
        }
    }
    return uses;
}

} // namespace southpaw::render
