#include "subject/applied_effect.hpp"

#include "command_line.hpp"

#include <southpaw/core/names.hpp>
#include <southpaw/render/texture_file.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace southpaw::tool {

namespace {

bool sets_shader(const hlsl::Technique& technique, hlsl::State stage) {
    const auto is_shader = [](hlsl::SlotSource choice) {
        return choice.index != hlsl::StateAssignment::null;
    };
    return std::ranges::any_of(technique.passes, [&](const hlsl::Pass& pass) {
        return std::ranges::any_of(pass.states, [&](const hlsl::StateAssignment& set) {
            return set.state == stage && std::ranges::any_of(set.choices, is_shader);
        });
    });
}

bool has_light_behind(const Effect& effect) {
    const std::vector<hlsl::Parameter>& parameters = effect.data().parameters;
    for (int i = 0; i < std::ssize(parameters); ++i) {
        const hlsl::Parameter& parameter = parameters[i];
        const hlsl::Annotation* object = find_annotation(parameter.annotations, "Object");
        const bool is_position = equal_ignoring_case(parameter.semantic, "Position");
        if ((is_position || equal_ignoring_case(parameter.semantic, "Direction")) && object != nullptr &&
            lower_case(object->text).find("light") != std::string::npos && parameter.type.columns >= 3) {
            const double z = effect.parameter(i).numbers()[2];
            return is_position ? z > 0 : z < 0;
        }
    }
    return false;
}

} // namespace

AppliedEffect::AppliedEffect(Device& device, const std::filesystem::path& file, const hlsl::Options& options)
    : device_(device.borrow()), file_(file), original_(Effect::load(device, file, options)),
      script_(device, original_.clone()), chain_(device, {effect()}),
      is_lit_from_behind_(has_light_behind(original_)) {}

bool AppliedEffect::suits_pictures() {
    const auto is_picture = [](const hlsl::Parameter& parameter) {
        return equal_ignoring_case(parameter.semantic, "SceneColor") ||
               equal_ignoring_case(parameter.semantic, "SceneDepth");
    };
    const hlsl::Technique& technique = effect().technique();
    return script_.needs().picture || std::ranges::any_of(effect().data().parameters, is_picture) ||
           (sets_shader(technique, hlsl::State::pixel_shader) &&
            !sets_shader(technique, hlsl::State::vertex_shader));
}

void AppliedEffect::set(const Setting& setting) {
    const EffectParameter parameter = effect().parameter(setting.name);
    if (parameter.takes_textures()) {
        parameter.set(load_texture(device_, to_path(setting.value), {.mips = true}));
    } else if (const auto numbers = parse_numbers(setting.value)) {
        parameter.set_numbers(*numbers);
    } else {
        throw Error(fmt::format("--set {}={}: a {} needs numbers with commas between them", setting.name,
                                setting.value, parameter.type().name));
    }
    std::erase_if(settings_, [&](const Setting& old) { return old.name == setting.name; });
    settings_.push_back(setting);
}

} // namespace southpaw::tool
