#pragma once

#include "viewer/overlays.hpp"
#include "viewer/side_panel.hpp"
#include "viewer/steering.hpp"

namespace southpaw::tool {

/// `southpaw view FILE`: the picture, the panel and the keys.
class Viewer {
public:
    /// The app has ImGui, has begun no frame, and logs to the inbox. Throws if the file cannot be shown.
    Viewer(App& app, WarningInbox& inbox, const PictureArguments& arguments);

    void run(Frame& frame);
    Document& document() { return document_; }

private:
    bool shows_panel(const Frame& frame) const;
    RectF picture_area(const Frame& frame) const;
    void obey_keys(const Frame& frame);
    void open_dropped(const Frame& frame);
    void open_neighbour(int step);
    void save_screenshot();
    void follow_files(float delta);
    void follow_title();

    App& app_;
    Document document_;
    ViewOptions options_;
    SidePanel panel_;
    StatusBar status_;
    Steering steering_;
    std::optional<bool> wants_panel_; ///< Until the user says, it shows if there is room.
    bool popup_was_open_ = false;
    float seconds_since_look_ = 0;
    std::filesystem::path stepped_to_; ///< So that a file that fails does not bar the way to the next.
    std::string title_;
};

} // namespace southpaw::tool
