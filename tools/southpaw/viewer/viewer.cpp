#include "viewer/viewer.hpp"

#include "file_kind.hpp"
#include "viewer/look.hpp"
#include "window_setup.hpp"

#include <southpaw/assets/image_file.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace southpaw::tool {

Viewer::Viewer(App& app, WarningInbox& inbox, const PictureArguments& arguments)
    : app_(app), document_(app.device(), inbox, arguments),
      options_{{.time = arguments.time, .background = arguments.background}, arguments.samples},
      panel_(app, document_, options_) {
    look::install();
}

void Viewer::run(Frame& frame) {
    // An author's editor has the focus for most of the time, and needs the machine more.
    app_.set_max_fps(frame.input().focused ? 240 : 30);
    options_.shot.time += options_.playing ? frame.delta() : 0;
    follow_files(frame.delta());
    obey_keys(frame);

    const RectF area = picture_area(frame);
    if (shows_panel(frame)) {
        panel_.show(static_cast<float>(frame.size().height));
        status_.show(frame, document_, options_, area);
    }
    open_dropped(frame);
    steering_.update(frame, area, document_.subject());
    steering_.aim(options_.shot);

    const auto pixels = [&](float units) {
        return std::max(static_cast<int>(std::lround(units * frame.scale())), 1);
    };
    document_.draw({.pixels = {pixels(area.width), pixels(area.height)}, .samples = options_.samples},
                   options_.shot);
    Canvas& canvas = frame.canvas();
    canvas.set_target(frame.target()); // In pixels, so that the picture is not filtered.
    canvas.set_blend(Blend::replace);
    canvas.sprite(document_.picture(), {std::round(area.x * frame.scale()), 0});

    show_errors(app_, document_, area);
    follow_title();
    popup_was_open_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

bool Viewer::shows_panel(const Frame& frame) const {
    return wants_panel_.value_or(static_cast<float>(frame.size().width) > 2 * SidePanel::width + 100);
}

RectF Viewer::picture_area(const Frame& frame) const {
    const Vec2 taken = shows_panel(frame) ? Vec2(SidePanel::width, StatusBar::height) : Vec2(0);
    const Vec2 size = glm::max(Vec2(frame.size().width, frame.size().height) - taken, Vec2(1));
    return {taken.x, 0, size.x, size.y};
}

void Viewer::obey_keys(const Frame& frame) {
    const Keyboard& keys = frame.keys();
    if (popup_was_open_ && keys.pressed(Key::escape)) {
        ImGui::SetWindowFocus(nullptr); // It closes the list or the picker.
    } else {
        obey_window_keys(keys, app_);
    }
    if (keys.pressed(Key::h)) {
        wants_panel_ = !shows_panel(frame);
    }
    if (keys.pressed(Key::space)) {
        options_.playing = !options_.playing;
    }
    if (keys.pressed(Key::home)) {
        steering_.reset();
    }
    if (keys.repeated(Key::page_down) || keys.repeated(Key::page_up)) {
        open_neighbour(keys.repeated(Key::page_down) ? 1 : -1);
    }
    if (keys.pressed(Key::f5)) {
        document_.reload();
    }
    if (keys.pressed(Key::f12) && frame.number() > 0) {
        save_screenshot();
    }
}

void Viewer::open_dropped(const Frame& frame) {
    for (const std::filesystem::path& file : frame.input().dropped_files) {
        const std::optional<std::string> texture = panel_.parameters().texture_at(frame.mouse().position);
        if (texture && document_.subject().effect && kind_by_ending(file) == FileKind::image) {
            document_.set({*texture, to_utf8(file)});
        } else {
            document_.open(file);
        }
        stepped_to_.clear();
    }
}

void Viewer::open_neighbour(int step) {
    const Subject& subject = document_.subject();
    const std::filesystem::path current =
        document_.errors().empty() || stepped_to_.empty() ? subject.main_file() : stepped_to_;
    const std::vector<std::filesystem::path> files = files_beside(current, subject.effect != nullptr);
    if (files.empty()) {
        return;
    }
    const auto found = std::ranges::find(files, current.filename(), &std::filesystem::path::filename);
    stepped_to_ = files[(found - files.begin() + step + std::ssize(files)) % std::ssize(files)];
    document_.open(stepped_to_);
}

/// Into the working folder, under the first name that is free.
void Viewer::save_screenshot() {
    const std::string stem = to_utf8(document_.subject().main_file().stem());
    std::filesystem::path file;
    std::error_code ignored;
    for (int number = 1; file.empty() || exists(symlink_status(file, ignored)); ++number) {
        file = to_path(fmt::format("{}-{:03}.png", stem, number));
    }
    try {
        save_png(document_.picture().read(), file);
        app_.notify("Saved " + to_utf8(absolute(file, ignored)));
    } catch (const Error& error) {
        report(error);
        app_.notify(error.what());
    }
}

void Viewer::follow_files(float delta) {
    constexpr float seconds_between_looks = 0.08F;
    seconds_since_look_ += delta;
    if (seconds_since_look_ < seconds_between_looks) {
        return;
    }
    seconds_since_look_ = 0;
    if (document_.reload_changed()) {
        status_.flash("Reloaded");
    }
}

void Viewer::follow_title() {
    const std::string title = to_utf8(document_.subject().main_file().filename()) + " - Southpaw";
    if (Window* window = app_.window(); window != nullptr && std::exchange(title_, title) != title) {
        window->set_title(title);
    }
}

} // namespace southpaw::tool
