#pragma once

#include "viewer/document.hpp"
#include "viewer/parameter_hints.hpp"

#include <southpaw/app/app.hpp>

namespace southpaw::tool {

/// The controls for an effect's parameters, and pictures of its script's targets.
class ParameterPanel {
public:
    ParameterPanel(App& app, Document& document) : app_(app), document_(document) {}

    /// Into the present ImGui window. The document must have an effect.
    void show();
    /// The texture parameter whose row was at that point when the panel was last shown, in this frame.
    std::optional<std::string> texture_at(Vec2 point) const;

private:
    void show_part(const EffectParameter& part, const std::string& path, const ParameterHints& hints);
    void show_group(const EffectParameter& group, const std::string& path, const ParameterHints& hints);
    void show_numbers(const EffectParameter& part, const std::string& path, const ParameterHints& hints);
    void show_texture(const EffectParameter& part, const std::string& path, const ParameterHints& hints);
    void show_label(const EffectParameter& part, const std::string& path, const ParameterHints& hints);
    void show_targets();
    void show_buttons();
    /// False, and nothing is shown, if ImGui cannot draw it.
    bool show_thumbnail(const Texture& texture, Vec2 size);
    const Setting* setting_of(const std::string& path) const;

    App& app_;
    Document& document_;
    std::shared_ptr<AppliedEffect> effect_; ///< The document may reload it in the middle of the rows.
    std::vector<ParameterHints> hints_;     ///< One for each of its parameters.
    bool shows_hidden_ = false;
    int shown_in_frame_ = -1;
    std::vector<std::pair<RectF, std::string>> texture_rows_;
};

} // namespace southpaw::tool
