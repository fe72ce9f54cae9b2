#pragma once

#include <southpaw/app/input.hpp>
#include <southpaw/gpu/swap_chain.hpp>

#include <string>

namespace southpaw {

struct WindowDesc {
    std::string title = "Southpaw";
    Size size{1280, 720};
    bool resizable = true;
};

/// A window with its keyboard and mouse. It belongs to the main thread.
class Window {
public:
    /// Throws DeviceError if there is no display.
    explicit Window(const WindowDesc& desc);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    static bool has_display();

    /// Takes the events since the last call into `input`. While the window is minimised, it sleeps.
    void poll(Input& input);
    bool close_requested() const;

    /// Of its content, in pixels.
    Size size() const;
    void set_size(Size size);
    void set_title(const std::string& title);

    /// Full screen is at the desktop's own size unless `mode` is another of the primary monitor's.
    void set_full_screen(bool full_screen, std::optional<Size> mode = std::nullopt);
    bool is_full_screen() const;

    NativeWindow native() const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace southpaw
