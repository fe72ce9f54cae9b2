#include "viewer/parameter_hints.hpp"

#include <southpaw/core/names.hpp>
#include <southpaw/render/effect.hpp>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace southpaw::tool {

namespace {

using Names = std::initializer_list<std::string_view>;

const hlsl::Annotation* first_of(const hlsl::Parameter& parameter, Names names) {
    for (const std::string_view name : names) {
        if (const hlsl::Annotation* found = find_annotation(parameter.annotations, name)) {
            return found;
        }
    }
    return nullptr;
}

std::string stated_text(const hlsl::Parameter& parameter, Names names) {
    const hlsl::Annotation* found = first_of(parameter, names);
    return found != nullptr ? found->text : "";
}

std::optional<double> stated_number(const hlsl::Parameter& parameter, Names names) {
    constexpr double largest = 1e30; // A slider cannot span more.
    const hlsl::Annotation* found = first_of(parameter, names);
    const bool is_usable =
        found != nullptr && !found->numbers.empty() && std::abs(found->numbers[0]) <= largest;
    return is_usable ? std::optional(found->numbers[0]) : std::nullopt;
}

bool contains_any(std::string_view name, Names parts) {
    const std::string lower = lower_case(name);
    return std::ranges::any_of(parts,
                               [&](std::string_view part) { return lower.find(part) != std::string::npos; });
}

bool is_automatic(const hlsl::Parameter& parameter) {
    return parameter.type.type_class == hlsl::TypeClass::matrix ||
           first_of(parameter, {"SasBindAddress"}) != nullptr ||
           contains_any(parameter.semantic,
                        {"time", "viewport", "camera", "global", "scene", "target", "pulse", "mouse"});
}

} // namespace

bool names_a_color(std::string_view name) {
    return contains_any(name, {"color", "colour", "tint", "diffuse", "specular", "ambient", "emissive"});
}

ParameterHints hints_for(const hlsl::Parameter& parameter) {
    ParameterHints hints{.label = stated_text(parameter, {"UIName", "SasUiLabel"}),
                         .help = stated_text(parameter, {"UIHelp", "UIDesc", "SasUiDescription"})};
    const std::string widget = lower_case(stated_text(parameter, {"UIWidget", "SasUiControl", "UIType"}));
    const auto least = stated_number(parameter, {"UIMin", "SasUiMin"});
    const auto most = stated_number(parameter, {"UIMax", "SasUiMax"});

    const bool asks_to_show = !hints.label.empty() || !widget.empty() || most;
    hints.hidden = widget == "none" || stated_number(parameter, {"SasUiVisible", "UIVisible"}) == 0.0 ||
                   (!asks_to_show && is_automatic(parameter));
    hints.is_color =
        widget.starts_with("color") ||
        (widget.empty() && !most && (names_a_color(parameter.semantic) || names_a_color(parameter.name)));
    if (most && least.value_or(0) != *most) {
        hints.range = {std::min(least.value_or(0), *most), std::max(least.value_or(0), *most)};
    }
    hints.step = std::abs(stated_number(parameter, {"UIStep", "SasUiStride"}).value_or(0));
    if (const auto steps = stated_number(parameter, {"SasUiSteps"}); hints.range && steps >= 1.0) {
        hints.step = (hints.range->most - hints.range->least) / *steps;
    }
    std::istringstream list(stated_text(parameter, {"SasUiEnum"}));
    for (std::string option; std::getline(list >> std::ws, option, ',');) {
        hints.options.push_back(option);
    }
    if (hints.label.empty()) {
        hints.label = parameter.name;
    }
    return hints;
}

} // namespace southpaw::tool
