#pragma once

#include "viewer/parameter_panel.hpp"

namespace southpaw::tool {

/// The choices that are not the document's.
struct ViewOptions {
    Shot shot;
    int samples = 1;
    bool playing = true;
};

/// All the controls to the left of the picture.
class SidePanel {
public:
    static constexpr float width = 360;

    SidePanel(App& app, Document& document, ViewOptions& options)
        : app_(app), document_(document), options_(options), parameters_(app, document) {}

    void show(float height);
    const ParameterPanel& parameters() const { return parameters_; }

private:
    void show_content(const Subject& subject);
    void show_effect(const Subject& subject);
    void show_techniques(const Effect& effect);
    void show_view(const Subject& subject);
    void list_files(const std::filesystem::path& current, bool effects);

    App& app_;
    Document& document_;
    ViewOptions& options_;
    ParameterPanel parameters_;
    std::vector<std::filesystem::path> listed_; ///< In the list that is open.
};

} // namespace southpaw::tool
