#include "viewer/side_panel.hpp"

#include "file_kind.hpp"
#include "subject/built_in_meshes.hpp"
#include "viewer/content_panel.hpp"
#include "viewer/look.hpp"
#include "window_setup.hpp"

#include <fmt/core.h>

namespace southpaw::tool {

namespace {

std::string short_name(const std::filesystem::path& file) {
    return to_utf8(file.filename());
}

void show_keys() {
    constexpr std::array<std::pair<const char*, const char*>, 10> keys{
        {{"Drag, wheel", "Turn, zoom"},
         {"Right drag", "Pan"},
         {"Home", "Reset the view"},
         {"Space", "Pause or play"},
         {"Page Up, Page Down", "Other files of the folder"},
         {"H", "Hide the panel"},
         {"F5", "Reload"},
         {"F12", "Save a screenshot"},
         {"F1, F2", "Full screen, display mode"},
         {"Esc", "Quit"}}};
    ImGui::Dummy({0, 6});
    ImGui::PushStyleColor(ImGuiCol_Text, look::dim);
    const bool is_open =
        ImGui::TreeNodeEx("KEYS", ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth);
    ImGui::PopStyleColor();
    for (const auto& [key, action] :
         is_open ? std::span(keys).first(keys.size()) : std::span(keys).first(0)) {
        look::fact(key, action);
    }
}

} // namespace

void SidePanel::show(float height) {
    const Subject subject = document_.subject(); // A copy, as any control may change the document.
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({width, height});
    ImGui::Begin("Panel", nullptr, look::fixed_window);
    show_content(subject);
    show_effect(subject);
    if (document_.subject().effect) {
        parameters_.show();
    }
    show_view(subject);
    show_keys();
    ImGui::End();
}

/// The entries of an open list for the files beside `current`.
void SidePanel::list_files(const std::filesystem::path& current, bool effects) {
    if (ImGui::IsWindowAppearing()) {
        listed_ = files_beside(current, effects);
    }
    if (!listed_.empty()) {
        ImGui::Separator();
    }
    for (int i = 0; i < std::ssize(listed_); ++i) {
        if (look::option(i, short_name(listed_[i]), listed_[i].filename() == current.filename())) {
            document_.open(listed_[i]);
        }
    }
}

void SidePanel::show_content(const Subject& subject) {
    look::heading("CONTENT");
    const std::filesystem::path file = to_path(subject.content_name);
    look::label(subject.content->has_surface() ? "Mesh" : "File");
    if (!ImGui::BeginCombo("##content", short_name(file).c_str(), ImGuiComboFlags_HeightLarge)) {
        look::tooltip(subject.content_name + "\nDrop a model, image, font or scene on the window to open it");
    } else {
        for (int i = 0; i < std::ssize(built_in_meshes); ++i) {
            if (const std::string name(built_in_meshes[i]);
                look::option(-1 - i, name, name == subject.content_name)) {
                document_.show(name);
            }
        }
        list_files(subject.effect && subject.is_built_in() ? subject.effect->file() : file, false);
        ImGui::EndCombo();
    }
    show_content_rows(*subject.content);
}

void SidePanel::show_effect(const Subject& subject) {
    look::heading("EFFECT");
    const std::filesystem::path file = subject.main_file();
    look::label("File");
    if (!ImGui::BeginCombo("##effect", subject.effect ? short_name(file).c_str() : "none",
                           ImGuiComboFlags_HeightLarge)) {
        look::tooltip((subject.effect ? to_utf8(file) + "\n" : "") +
                      "Drop an effect on the window to apply it");
    } else {
        if (look::option(-1, "none", !subject.effect)) {
            document_.close_effect();
        }
        list_files(file, true);
        ImGui::EndCombo();
    }
    if (!subject.effect || subject.effect != document_.subject().effect) {
        return;
    }
    show_techniques(subject.effect->effect());
    if (bool post = subject.prefers_post; subject.content->has_surface() && !document_.needs_picture()) {
        look::label("Post effect");
        if (ImGui::Checkbox("##post", &post)) {
            document_.set_post(post);
        }
        look::tooltip("Runs it over the finished picture, in place of shading the mesh");
    }
}

void SidePanel::show_techniques(const Effect& effect) {
    const std::vector<hlsl::Technique>& all = effect.data().techniques;
    const auto name = [&](const hlsl::Technique& technique) {
        return technique.name.empty() ? fmt::format("Technique {}", &technique - all.data()) : technique.name;
    };
    look::label("Technique");
    if (!ImGui::BeginCombo("##technique", name(effect.technique()).c_str(), ImGuiComboFlags_HeightLarge)) {
        return;
    }
    for (int i = 0; i < std::ssize(all); ++i) {
        if (look::option(i, name(all[i]), &all[i] == &effect.technique(), all[i].refusal.empty())) {
            document_.set_technique(i);
        }
        if (!all[i].refusal.empty()) {
            look::tooltip(all[i].refusal);
        }
    }
    ImGui::EndCombo();
}

void SidePanel::show_view(const Subject& subject) {
    look::heading("VIEW");
    std::optional<Color>& background = options_.shot.background;
    const bool is_hovered = look::label("Background", background.has_value());
    if (is_hovered && background) {
        look::tooltip("Click to reset");
        background = ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? std::nullopt : background;
    }
    const Color shown = background.value_or(subject.content->natural_background());
    if (std::array<double, 3> color{shown.r, shown.g, shown.b}; look::edit_color(color)) {
        background =
            Color{static_cast<float>(color[0]), static_cast<float>(color[1]), static_cast<float>(color[2])};
    }

    const AdapterInfo& adapter = app_.device().adapter();
    const int fitted = adapter.fit_samples(options_.samples, {Format::rgba8, Format::depth24_stencil8});
    look::label("Samples");
    if (ImGui::BeginCombo("##samples", std::to_string(fitted).c_str())) {
        for (const int samples : sample_counts(adapter)) {
            if (look::option(samples, std::to_string(samples), samples == fitted)) {
                options_.samples = samples;
            }
        }
        ImGui::EndCombo();
    }
}

} // namespace southpaw::tool
