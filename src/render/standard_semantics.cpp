#include "render/standard_semantics.hpp"

#include <southpaw/core/names.hpp>
#include <southpaw/hlsl/numbers.hpp>

#include <algorithm>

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

/// Effects from outside the tools that knew semantics just name their matrices, and give them no value.
bool is_left_to_the_program(const hlsl::EffectData& effect, const hlsl::Parameter& parameter) {
    const std::vector<double> numbers =
        hlsl::read_numbers(effect.buffers[*parameter.buffer].defaults, parameter.type, 0, parameter.offset);
    return std::ranges::count(numbers, 0) == std::ssize(numbers);
}

std::optional<StandardUse> standard_use(const hlsl::EffectData& effect, int index) {
    using enum StandardUse::Value;
    const hlsl::Parameter& parameter = effect.parameters[index];
    const hlsl::ParameterType& type = parameter.type;
    if (!parameter.buffer || type.elements != 0 || type.scalar != hlsl::ScalarKind::floating) {
        return std::nullopt;
    }
    if (type.type_class == TypeClass::matrix) {
        const bool by_name = parameter.semantic.empty() && is_left_to_the_program(effect, parameter);
        const auto recipe = matrix_recipe(by_name ? parameter.name : parameter.semantic);
        return recipe ? std::optional(StandardUse{index, matrix, *recipe}) : std::nullopt;
    }
    const std::string semantic = lower_case(parameter.semantic);
    const int components = type.type_class == TypeClass::vector ? type.columns : 0;
    if (semantic == "time" && type.type_class == TypeClass::scalar) {
        return StandardUse{index, time};
    }
    if (semantic == "viewportpixelsize" && components == 2) {
        return StandardUse{index, viewport_size};
    }
    if (semantic == "cameraposition" && components >= 3) {
        return StandardUse{index, camera_position};
    }
    return std::nullopt;
}

Matrix make(const MatrixRecipe& recipe, const View& view, const Matrix& world) {
    Matrix product = recipe.world ? world : Matrix();
    if (recipe.view) {
        product = product * view.view;
    }
    if (recipe.projection) {
        product = product * view.projection;
    }
    if (recipe.inverse) {
        product = product.inverse();
    }
    return recipe.transpose ? product.transposed() : product;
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
    std::vector<StandardUse> uses;
    for (int i = 0; i < std::ssize(effect.parameters); ++i) {
        if (const auto use = standard_use(effect, i)) {
            uses.push_back(*use);
        }
    }
    return uses;
}

void set_standard_value(const EffectParameter& parameter, const StandardUse& use, const View& view,
                        const Matrix& world) {
    switch (use.value) {
    case StandardUse::Value::matrix: parameter.set(make(use.recipe, view, world)); break;
    case StandardUse::Value::time: parameter.set(view.time); break;
    case StandardUse::Value::viewport_size: parameter.set(Vec2(view.size.width, view.size.height)); break;
    case StandardUse::Value::camera_position:
        if (parameter.type().columns == 3) {
            parameter.set(view.camera.position);
        } else {
            parameter.set(Vec4(view.camera.position, 1));
        }
        break;
    }
}

} // namespace southpaw::render
