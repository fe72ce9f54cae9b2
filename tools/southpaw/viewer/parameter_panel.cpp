#include "viewer/parameter_panel.hpp"

#include "viewer/look.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace southpaw::tool {

namespace {

using hlsl::ScalarKind;
using hlsl::TypeClass;

bool edit_flags(std::span<double> numbers) {
    bool changed = false;
    for (double& number : numbers) {
        bool flag = number != 0;
        ImGui::PushID(static_cast<int>(&number - numbers.data()));
        changed |= ImGui::Checkbox("##flag", &flag);
        ImGui::PopID();
        ImGui::SameLine();
        number = flag ? 1 : 0;
    }
    ImGui::NewLine();
    return changed;
}

bool edit_option(double& number, const std::vector<std::string>& options) {
    const bool is_listed = number >= 0 && number < static_cast<double>(options.size());
    const double before = number;
    if (ImGui::BeginCombo("##option", is_listed ? options[static_cast<std::size_t>(number)].c_str() : "")) {
        for (int i = 0; i < std::ssize(options); ++i) {
            number = look::option(i, options[i], before == i) ? i : number;
        }
        ImGui::EndCombo();
    }
    return number != before;
}

/// Sliders if there is a range, and else fields that are dragged. A typed value may be any.
bool edit_amounts(std::span<double> numbers, ScalarKind kind, const ParameterHints& hints) {
    const bool is_whole = kind != ScalarKind::floating;
    const char* format = is_whole ? "%.0f" : numbers.size() > 2 ? "%.3g" : "%.4g";
    const int count = static_cast<int>(numbers.size());
    std::array<double, 4> edited{};
    std::ranges::copy(numbers, edited.begin());
    if (hints.range) {
        ImGui::SliderScalarN("##amount", ImGuiDataType_Double, edited.data(), count, &hints.range->least,
                             &hints.range->most, format);
    } else {
        const double largest = std::abs(std::ranges::max(numbers, {}, [](double n) { return std::abs(n); }));
        const double speed = hints.step > 0 ? hints.step : is_whole ? 0.1 : std::max(largest, 0.2) / 100;
        ImGui::DragScalarN("##amount", ImGuiDataType_Double, edited.data(), count, static_cast<float>(speed),
                           nullptr, nullptr, format, ImGuiSliderFlags_NoRoundToFormat);
    }
    bool changed = false;
    for (int i = 0; i < count; ++i) {
        double value = edited[i];
        if (value == numbers[i] || !std::isfinite(value)) {
            continue;
        }
        if (const auto& range = hints.range; range && hints.step > 0 && !ImGui::GetIO().WantTextInput) {
            value = std::min(range->least + std::round((value - range->least) / hints.step) * hints.step,
                             range->most);
        }
        value = is_whole ? std::round(value) : value;
        numbers[i] = kind == ScalarKind::unsigned_integer ? std::max(value, 0.0) : value;
        changed = true;
    }
    return changed;
}

std::string as_setting(std::span<const double> numbers, ScalarKind kind) {
    std::string text;
    for (const double number : numbers) {
        text += text.empty() ? "" : ", ";
        text += kind == ScalarKind::floating ? fmt::format("{}", static_cast<float>(number))
                                             : fmt::format("{}", number);
    }
    return text;
}

/// To paste into the effect's source.
std::string as_initializers(const AppliedEffect& applied) {
    std::string text;
    for (const auto& [name, value] : applied.settings()) {
        const EffectParameter parameter = applied.effect().parameter(name);
        text += parameter.takes_textures()             ? fmt::format("// {}: {}\n", name, printable(value))
                : value.find(',') == std::string::npos ? fmt::format("{} = {};\n", name, value)
                                                       : fmt::format("{} = {{{}}};\n", name, value);
    }
    return text;
}

bool is_script_target(const EffectParameter& parameter) {
    return parameter.takes_textures() && parameter.texture() && parameter.texture().options().target;
}

/// A Direct3D 9 sampler that names no texture takes one itself.
bool is_editable(const hlsl::Parameter& parameter) {
    const auto names_texture = [](const hlsl::StateBlock& block) {
        return std::ranges::count(block.states, hlsl::State::texture, &hlsl::StateAssignment::state) > 0;
    };
    const hlsl::ParameterType& type = parameter.type;
    if (type.type_class == TypeClass::sampler) {
        return type.name.starts_with("sampler") && std::ranges::none_of(parameter.blocks, names_texture);
    }
    return type.type_class == TypeClass::resource ? type.shape < ResourceShape::typed_buffer
                                                  : parameter.buffer.has_value();
}

} // namespace

void ParameterPanel::show() {
    if (effect_ != document_.subject().effect) {
        effect_ = document_.subject().effect;
        hints_.clear();
        std::ranges::transform(effect_->effect().data().parameters, std::back_inserter(hints_), hints_for);
    }
    shown_in_frame_ = ImGui::GetFrameCount();
    texture_rows_.clear();

    look::heading("PARAMETERS");
    for (int i = 0; i < std::ssize(hints_); ++i) {
        const EffectParameter parameter = effect_->effect().parameter(i);
        if ((shows_hidden_ || !hints_[i].hidden) && is_editable(parameter.declaration()) &&
            !is_script_target(parameter)) {
            show_part(parameter, parameter.declaration().name, hints_[i]);
        }
    }
    show_buttons();
    show_targets();
}

void ParameterPanel::show_buttons() {
    ImGui::Dummy({0, 2});
    ImGui::BeginDisabled(effect_->settings().empty());
    if (ImGui::Button("Reset all")) {
        document_.unset();
    }
    ImGui::SameLine();
    if (ImGui::Button("Copy")) {
        app_.set_clipboard(as_initializers(*effect_));
        app_.notify("Copied the changed values");
    }
    look::tooltip("Copies the changed values, to paste into the source");
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::Checkbox("Show hidden", &shows_hidden_);
    look::tooltip("Those that the scene fills in, or that ask for no control");
}

void ParameterPanel::show_part(const EffectParameter& part, const std::string& path,
                               const ParameterHints& hints) {
    ImGui::PushID(path.c_str());
    if (part.elements() > 0 || part.type().type_class == TypeClass::structure) {
        show_group(part, path, hints);
    } else if (part.takes_textures()) {
        show_texture(part, path, hints);
    } else if (part.type().type_class <= TypeClass::matrix) {
        show_numbers(part, path, hints);
    }
    ImGui::PopID();
}

void ParameterPanel::show_group(const EffectParameter& group, const std::string& path,
                                const ParameterHints& hints) {
    if (!ImGui::TreeNodeEx("group", ImGuiTreeNodeFlags_SpanAvailWidth, "%s", hints.label.c_str())) {
        return;
    }
    ParameterHints element = hints;
    for (int i = 0; i < group.elements(); ++i) {
        element.label = fmt::format("[{}]", i);
        show_part(group[i], path + element.label, element);
    }
    for (const hlsl::Member& member :
         group.elements() == 0 ? group.type().members : std::vector<hlsl::Member>()) {
        if (member.type.type_class <= TypeClass::structure) { // An object is a parameter of its own.
            show_part(group[member.name], path + "." + member.name,
                      {.label = member.name, .is_color = names_a_color(member.name)});
        }
    }
    ImGui::TreePop();
}

const Setting* ParameterPanel::setting_of(const std::string& path) const {
    const auto found = std::ranges::find(effect_->settings(), path, &Setting::name);
    return found != effect_->settings().end() ? &*found : nullptr;
}

void ParameterPanel::show_label(const EffectParameter& part, const std::string& path,
                                const ParameterHints& hints) {
    const bool is_set = setting_of(path) != nullptr;
    if (!look::label(hints.label, is_set)) {
        return;
    }
    const std::string& semantic = part.declaration().semantic;
    look::tooltip(fmt::format("{}{} {}{}{}{}", hints.label == path ? "" : hints.label + "\n",
                              part.type().name, path, semantic.empty() ? "" : " : " + semantic,
                              hints.help.empty() ? "" : "\n" + hints.help, is_set ? "\nClick to reset" : ""));
    if (is_set && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        document_.unset(path);
    }
}

void ParameterPanel::show_numbers(const EffectParameter& part, const std::string& path,
                                  const ParameterHints& hints) {
    const hlsl::ParameterType& type = part.type();
    std::vector<double> numbers = part.numbers();
    bool changed = false;
    for (int index = 0; index < type.rows; ++index) {
        const std::span<double> row = std::span(numbers).subspan(index * type.columns, type.columns);
        index == 0 ? show_label(part, path, hints) : void(look::label(""));
        ImGui::PushID(index);
        if (type.scalar == ScalarKind::boolean) {
            changed |= edit_flags(row);
        } else if (hints.is_color && type.rows == 1 && row.size() >= 3 &&
                   type.scalar == ScalarKind::floating) {
            changed |= look::edit_color(row);
        } else if (!hints.options.empty() && numbers.size() == 1) {
            changed |= edit_option(row[0], hints.options);
        } else {
            changed |= edit_amounts(row, type.scalar, hints);
        }
        ImGui::PopID();
    }
    if (changed) {
        document_.set({path, as_setting(numbers, type.scalar)});
    }
}

void ParameterPanel::show_texture(const EffectParameter& part, const std::string& path,
                                  const ParameterHints& hints) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    texture_rows_.emplace_back(
        RectF{start.x, start.y, ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeightWithSpacing()}, path);
    show_label(part, path, hints);

    const Setting* setting = setting_of(path);
    if (setting != nullptr && show_thumbnail(part.texture(), Vec2(ImGui::GetFrameHeight()))) {
        ImGui::SameLine(0, 4);
        ImGui::SetNextItemWidth(-FLT_MIN);
    }
    const hlsl::Annotation* own = find_annotation(part.declaration().annotations, "ResourceName");
    const std::string shown = setting != nullptr ? to_utf8(to_path(setting->value).filename())
                              : own != nullptr && !own->text.empty() ? own->text
                                                                     : "drop an image";
    std::string typed;
    if (ImGui::InputTextWithHint("##file", shown.c_str(), &typed, ImGuiInputTextFlags_EnterReturnsTrue) &&
        !typed.empty()) {
        document_.set({path, typed});
    }
    look::tooltip("Drop an image here, or type its path");
}

bool ParameterPanel::show_thumbnail(const Texture& texture, Vec2 size) {
    constexpr float preview_side = 320;
    const ImageDesc& desc = texture.desc();
    if (desc.kind != ImageKind::flat || desc.layers != 1 || format_info(desc.format).depth ||
        !app_.device().adapter().support(desc.format).filter) {
        return false;
    }
    ImGui::Image(app_.gui().texture_id(texture), {size.x, size.y});
    if (ImGui::IsItemHovered()) {
        const Vec2 whole(desc.size.width, desc.size.height);
        const Vec2 preview = whole * preview_side / std::max(whole.x, whole.y);
        ImGui::BeginTooltip();
        look::text(fmt::format("{}\n{} × {}, {}", texture.options().name, desc.size.width, desc.size.height,
                               format_info(desc.format).name));
        ImGui::Image(app_.gui().texture_id(texture), {preview.x, preview.y});
        ImGui::EndTooltip();
    }
    return true;
}

void ParameterPanel::show_targets() {
    constexpr int to_a_row = 3;
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float width = std::floor((ImGui::GetContentRegionAvail().x + gap) / to_a_row - gap);
    int shown = 0;
    for (int i = 0; i < std::ssize(hints_); ++i) {
        const EffectParameter parameter = effect_->effect().parameter(i);
        if (!is_script_target(parameter) || format_info(parameter.texture().desc().format).depth) {
            continue;
        }
        if (shown == 0) {
            look::heading("TARGETS");
        } else if (shown % to_a_row != 0) {
            ImGui::SameLine();
        }
        ++shown;
        if (!show_thumbnail(parameter.texture(), {width, width * 0.7F})) {
            ImGui::Dummy({width, width * 0.7F});
        }
    }
}

std::optional<std::string> ParameterPanel::texture_at(Vec2 point) const {
    for (const auto& [area, path] : texture_rows_) {
        if (shown_in_frame_ == ImGui::GetFrameCount() && area.contains(point)) {
            return path;
        }
    }
    return std::nullopt;
}

} // namespace southpaw::tool
