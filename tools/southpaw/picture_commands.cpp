#include "commands.hpp"
#include "subject.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace southpaw::tool {

namespace {

AppDesc app_desc(const PictureArguments& arguments, const Subject& subject) {
    return {.title = arguments.file.empty() ? "Southpaw"
                                            : to_utf8(to_path(arguments.file).filename()) + " - Southpaw",
            .size = arguments.size.value_or(subject.natural_size()),
            .samples = arguments.samples,
            .device = {.backend = arguments.backend.empty() ? Backend::automatic
                                                            : backend_from_name(arguments.backend),
                       .adapter = arguments.adapter}};
}

void draw(Frame& frame, Subject& subject, const PictureArguments& arguments, const Orbit& orbit) {
    if (frame.number() == 0 && frame.target().samples() != arguments.samples) {
        Log().warning(fmt::format("the adapter cannot take {} samples, and takes {}", arguments.samples,
                                  frame.target().samples()));
    }
    const Color background = arguments.background.value_or(subject.natural_background());
    frame.clear(subject.alpha_mode() == AlphaMode::premultiplied ? background.premultiplied() : background);
    subject.draw(frame, arguments.time + frame.time(), orbit);
}

void steer(Orbit& orbit, const Mouse& mouse) {
    constexpr float radians_per_pixel = 0.008F;
    if (mouse.held(MouseButton::left)) {
        orbit.yaw += mouse.motion.x * radians_per_pixel;
        orbit.pitch += mouse.motion.y * radians_per_pixel;
    }
    orbit.zoom = std::clamp(orbit.zoom * std::pow(1.1F, mouse.wheel.y), 0.1F, 20.0F);
}

/// The primary monitor's next size after `size`, and after the largest the smallest.
std::optional<Size> next_mode(Size size) {
    const std::vector<Monitor> monitors = list_monitors();
    if (monitors.empty() || monitors[0].modes.empty()) {
        return std::nullopt;
    }
    const std::vector<DisplayMode>& modes = monitors[0].modes;
    const auto order = [](Size s) { return std::pair(s.width * s.height, s.width); };
    const auto larger =
        std::ranges::find_if(modes, [&](const DisplayMode& mode) { return order(mode.size) > order(size); });
    return larger != modes.end() ? larger->size : modes.front().size;
}

void obey_keys(const Keyboard& keys, App& app) {
    if (keys.pressed(Key::escape)) {
        app.quit();
    }
    GraphicsSettings settings = app.settings();
    const bool windowed = settings.mode == WindowMode::windowed;
    if (keys.pressed(Key::f1)) {
        settings.mode = windowed ? WindowMode::borderless : WindowMode::windowed;
        app.apply_settings(settings);
    }
    if (const auto mode = keys.pressed(Key::f2) ? next_mode(app.window()->pixel_size()) : std::nullopt) {
        if (windowed) {
            settings.window_size = *mode;
        } else {
            settings.mode = WindowMode::exclusive;
            settings.display_mode = {*mode};
        }
        app.apply_settings(settings);
    }
}

} // namespace

int run(const RenderCommand& command) {
    const std::filesystem::path output = to_path(command.output);
    if (command.picture.file.empty()) {
        throw WrongCall("render needs a FILE");
    }
    check_png_output(command.picture.file, command.output);
    const std::unique_ptr<Subject> subject = load_subject(command.picture);
    AppDesc desc = app_desc(command.picture, *subject);
    desc.headless = true;
    App app(desc);
    subject->upload(app.device());

    Frame& frame = *app.next_frame();
    draw(frame, *subject, command.picture, {});
    Image picture = frame.target().texture().read();
    picture.set_alpha_mode(subject->alpha_mode());
    save_png(picture, output);
    return 0;
}

int run(const ViewCommand& command) {
    const std::unique_ptr<Subject> subject = load_subject(command.picture);
    App app(app_desc(command.picture, *subject));
    subject->upload(app.device());

    Orbit orbit;
    while (Frame* frame = app.next_frame()) {
        obey_keys(frame->keys(), app);
        steer(orbit, frame->mouse());
        draw(*frame, *subject, command.picture, orbit);
    }
    return 0;
}

} // namespace southpaw::tool
