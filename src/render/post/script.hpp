#pragma once

#include <southpaw/render/effect_script.hpp>

namespace southpaw::render {

/// A command of a DXSAS script, with its names looked up.
struct ScriptStep {
    enum class Action : std::uint8_t {
        color_target,
        depth_target,
        set_clear_color,
        set_clear_depth,
        set_clear_stencil,
        clear_color,
        clear_depth,
        clear_stencil,
        external,
        draw_geometry,
        draw_buffer,
        loop,
        loop_index,
        loop_end,
    };
    static constexpr int none = -1;

    Action action;
    int parameter = none; ///< For a target, `none` is the one that the script was given.
    /// A colour target's slot (`none` clears all), a pass, or the step at a loop's other end.
    int number = 0;
    double literal = 0; ///< Where a number stands in place of a parameter.
};

/// The scripts of an effect, one of its techniques and that one's passes, as one list.
struct Script {
    std::vector<ScriptStep> steps;
    ScriptNeeds needs;
};

/// Throws FileError.
Script read_script(const hlsl::EffectData& effect, const hlsl::Technique& technique, const Log& log);

/// The first usable technique of those that the effect's own script offers, or else of all.
std::optional<int> first_technique(const hlsl::EffectData& effect);

} // namespace southpaw::render
