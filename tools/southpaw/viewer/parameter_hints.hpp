#pragma once

#include <southpaw/hlsl/effect_data.hpp>

namespace southpaw::tool {

/// How a parameter asks to be edited: by FX Composer's `UI…` annotations, SAS's `SasUi…`, or else its name.
struct ParameterHints {
    struct Range {
        double least;
        double most;
    };

    std::string label;
    std::string help;
    bool hidden = false; ///< It says so, or it is evidently for a program or the scene to fill in.
    bool is_color = false;
    std::optional<Range> range;
    double step = 0;                  ///< 0 is none.
    std::vector<std::string> options; ///< The names of the values 0, 1 and so on.
};

ParameterHints hints_for(const hlsl::Parameter& parameter);

/// Whether a vector of that name is taken for a colour.
bool names_a_color(std::string_view name);

} // namespace southpaw::tool
