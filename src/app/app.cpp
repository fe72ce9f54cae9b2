#include "core/misuse.hpp"

#include <southpaw/app/app.hpp>
#include <southpaw/assets/image_file.hpp>
#include <southpaw/core/environment.hpp>

#include <charconv>
#include <utility>

namespace southpaw {

namespace {

constexpr double headless_step = 1.0 / 60;

/// As a window would show it: without alpha.
void save_as_seen(const Texture& picture, const std::filesystem::path& file) {
    Image image = picture.read();
    for (Rgba8& pixel : image.pixels()) {
        pixel.a = 255;
    }
    image.set_alpha_mode(AlphaMode::opaque);
    save_png(image, file);
}

} // namespace

App::App(const AppDesc& desc)
    : desc_(desc), capture_(capture_from_environment()),
      window_(open_window(desc, desc.headless || capture_)), device_(desc.device),
      frame_(device_, window_ ? Clock() : Clock(headless_step)) {
    if (window_) {
        swap_chain_.emplace(device_, window_->native(), SwapChainDesc{.vsync = desc.vsync});
    }
}

App::~App() {
    // A program that breaks out of its loop is captured too, but not one that an error has stopped.
    if (in_frame_ && capture_ && std::uncaught_exceptions() == 0) {
        try {
            quit();
            end_frame();
        } catch (const std::exception& error) {
            device_.log().error(error.what());
        }
    }
}

std::optional<App::Capture> App::capture_from_environment() {
    const std::optional<std::string> file = environment_variable("SOUTHPAW_CAPTURE");
    if (!file) {
        return std::nullopt;
    }
    Capture capture{to_path(*file)};
    if (const std::optional<std::string> text = environment_variable("SOUTHPAW_FRAMES")) {
        const char* end = text->data() + text->size();
        const std::from_chars_result result = std::from_chars(text->data(), end, capture.frames);
        if (result.ec != std::errc() || result.ptr != end || capture.frames == 0) {
            misuse("SOUTHPAW_FRAMES is '{}'; it must be a whole number from 1", printable(*text));
        }
    }
    return capture;
}

std::optional<Window> App::open_window(const AppDesc& desc, bool headless) {
    if (headless) {
        return std::nullopt;
    }
    return std::optional<Window>(std::in_place, WindowDesc{desc.title, desc.size, desc.resizable});
}

std::filesystem::path App::locate(const std::filesystem::path& file) {
    return find_file({}, to_utf8(file)).value_or(file);
}

Frame* App::next_frame() {
    if (in_frame_) {
        end_frame();
    }
    if (window_ && !quitting_) {
        window_->poll(frame_.input_);
        quitting_ = window_->close_requested();
    }
    if (quitting_) {
        return nullptr;
    }
    frame_.begin(window_ ? window_->size() : desc_.size, desc_.samples);
    in_frame_ = true;
    return &frame_;
}

void App::end_frame() {
    in_frame_ = false;
    quitting_ |= capture_ && frame_.number() + 1 == capture_->frames;
    if (swap_chain_) {
        swap_chain_->present(frame_.target().texture());
    } else if (capture_ && quitting_) {
        save_as_seen(frame_.target().texture(), capture_->file);
    } else {
        device_.end_frame();
    }
}

} // namespace southpaw
