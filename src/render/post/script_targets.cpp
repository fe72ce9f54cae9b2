#include "render/post/script_targets.hpp"

#include "render/effect_state.hpp"
#include "render/post/target_texture.hpp"

#include <southpaw/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace southpaw::render {

ScriptTargets::ScriptTargets(Device& device, Effect effect, const Script& script, RenderTarget output)
    : device_(device.borrow()), effect_(std::move(effect)), output_(std::move(output)) {
    using enum ScriptStep::Action;
    for (const ScriptStep& step : script.steps) {
        if ((step.action == color_target || step.action == depth_target) &&
            step.parameter != ScriptStep::none) {
            make_texture(step.parameter, step.action == depth_target);
        }
    }
}

void ScriptTargets::make_texture(int parameter, bool is_depth) {
    const hlsl::Parameter& declaration = effect_.data().parameters[parameter];
    if (const auto made = owned_.find(parameter); made != owned_.end()) {
        if (format_info(made->second.texture.desc().format).depth != is_depth) {
            throw FileError(
                to_path(effect_.data().name),
                fmt::format("its script draws both colour and depth into '{}'", declaration.name));
        }
        return;
    }
    const TargetTexture wanted = describe_target(effect_.data(), declaration, is_depth, output_.size());
    const Texture texture(device_, wanted.desc, {.target = true, .name = declaration.name});
    owned_[parameter] = {texture, wanted.lacks_alpha, true,
                         is_depth ? RenderTarget() : RenderTarget({{texture}})};
    give(parameter, texture);
}

/// A declared target is the script's own affair, so a reload is free to rename or remove it.
void ScriptTargets::give(int parameter, const Texture& texture) {
    constexpr std::string_view ending = "target";
    const std::string_view semantic = effect_.data().parameters[parameter].semantic;
    effect_.parameter(parameter).set(texture);
    if (semantic.size() >= ending.size() &&
        equal_ignoring_case(semantic.substr(semantic.size() - ending.size()), ending)) {
        EffectState::of(effect_).change(
            parameter, [&](EffectValues& values) { values.set_by_program[parameter] = false; });
    }
}

void ScriptTargets::set_output(const RenderTarget& output) {
    if (output != output_) {
        output_ = output;
        targets_.clear();
    }
}

RenderTarget ScriptTargets::open(const TargetChoice& choice) {
    for (const int parameter : choice.colors) {
        if (parameter != ScriptStep::none) {
            owned_.at(parameter).has_changed = true;
        }
    }
    const auto known = std::ranges::find(targets_, choice, [](const auto& entry) { return entry.first; });
    return known != targets_.end() ? known->second
                                   : targets_.emplace_back(choice, make_target(choice)).second;
}

RenderTarget ScriptTargets::make_target(const TargetChoice& choice) {
    if (choice == TargetChoice() && output_.depth_texture()) {
        return output_;
    }
    std::vector<Attachment> colors{
        {choice.colors[0] == ScriptStep::none ? output_.texture() : owned_.at(choice.colors[0]).texture}};
    for (std::size_t slot = 1; slot < choice.colors.size(); ++slot) {
        if (choice.colors[slot] == ScriptStep::none) {
            continue;
        }
        const Texture& texture = owned_.at(choice.colors[slot]).texture;
        const Texture& first = colors[0].texture;
        if (slot != colors.size() || texture.size() != first.size() || first.options().samples > 1) {
            throw FileError(
                to_path(effect_.data().name),
                fmt::format(
                    "its script draws into '{}' in slot {}, which needs a target of the same size, and "
                    "not multisampled, in each slot before it",
                    texture.options().name, slot));
        }
        colors.push_back({texture});
    }
    return RenderTarget(colors, {depth_for(choice.depth, colors[0].texture)});
}

/// Direct3D 9 let a depth target be larger than the colour target. Here one that does not fit has a stand-in.
Texture ScriptTargets::depth_for(int parameter, const Texture& color) {
    const auto fits = [&](const Texture& depth) {
        return depth && depth.size() == color.size() && depth.options().samples == color.options().samples;
    };
    if (const Texture& wanted =
            parameter == ScriptStep::none ? output_.depth_texture() : owned_.at(parameter).texture;
        fits(wanted)) {
        return wanted;
    }
    const auto spare = std::ranges::find_if(
        spare_depths_, [&](const SpareDepth& s) { return s.stands_for == parameter && fits(s.texture); });
    if (spare != spare_depths_.end()) {
        return spare->texture;
    }
    spare_depths_.push_back(
        {parameter, Texture(device_, ImageDesc{color.size(), Format::depth24_stencil8},
                            {.target = true, .samples = color.options().samples, .name = "script's depth"})});
    return spare_depths_.back().texture;
}

void ScriptTargets::prepare_reading(const TargetChoice& choice, int pass, ScreenPainter& painter) {
    for (auto& [parameter, owned] : owned_) {
        if (!owned.alone || !reads(pass, parameter)) {
            continue;
        }
        if (std::exchange(owned.has_changed, false)) {
            if (owned.lacks_alpha) {
                painter.make_opaque(owned.alone);
            }
            if (owned.texture.desc().mips > 1) {
                owned.texture.generate_mips();
            }
        }
        // Old GPUs let a pass read its own target.
        const bool is_drawn_into = std::ranges::count(choice.colors, parameter) > 0;
        if (is_drawn_into) {
            if (!owned.snapshot) {
                owned.snapshot = RenderTarget(
                    device_, {owned.texture.size(), 1, owned.texture.desc().format, Format::unknown});
            }
            painter.copy(owned.texture, owned.snapshot);
        }
        give(parameter, is_drawn_into ? owned.snapshot.texture() : owned.texture);
    }
}

/// A pass keeps the shaders of the passes before it, unless it sets its own.
bool ScriptTargets::reads(int pass, int parameter) const {
    const hlsl::EffectData& data = effect_.data();
    const auto names_it = [&](hlsl::SlotSource source) { return source.index == parameter; };
    const auto sets_it = [&](const hlsl::StateAssignment& set) {
        return set.state == hlsl::State::texture && std::ranges::any_of(set.choices, names_it);
    };
    const auto shader_reads_it = [&](hlsl::SlotSource choice) {
        if (choice.index == hlsl::StateAssignment::null) {
            return false;
        }
        const hlsl::Shader& shader = data.shaders[choice.index];
        for (std::size_t i = 0; i < shader.sources.size(); ++i) {
            const hlsl::SlotSource source = shader.sources[i];
            if (shader.code.slots[i].slot_class != SlotClass::constants &&
                (names_it(source) || std::ranges::any_of(data.parameters[source.index].blocks,
                                                         [&](const hlsl::StateBlock& block) {
                                                             return std::ranges::any_of(block.states,
                                                                                        sets_it);
                                                         }))) {
                return true;
            }
        }
        return false;
    };
    std::array<bool, static_cast<int>(hlsl::State::pixel_shader) + 1> by_stage{};
    for (const hlsl::Pass& earlier : std::span(effect_.technique().passes).first(pass + 1)) {
        for (const hlsl::StateAssignment& set : earlier.states) {
            if (set.state <= hlsl::State::pixel_shader) {
                by_stage[static_cast<int>(set.state)] = std::ranges::any_of(set.choices, shader_reads_it);
            } else if (sets_it(set)) {
                return true;
            }
        }
    }
    return std::ranges::count(by_stage, true) > 0;
}

} // namespace southpaw::render
