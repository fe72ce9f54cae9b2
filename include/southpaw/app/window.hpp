#pragma once

#include <southpaw/app/input.hpp>
#include <southpaw/app/monitor.hpp>
#include <southpaw/gpu/swap_chain.hpp>

#include <string>

namespace southpaw {

enum class WindowMode : std::uint8_t {
    windowed,
    borderless, ///< Covers a monitor, in the desktop's own mode.
    exclusive,  ///< Sets a monitor's mode. Without the focus, it is minimised and the desktop's mode is back.
};

enum class Cursor : std::uint8_t {
    normal,
    hidden,
    captured, ///< Hidden, and held in the window while that has the focus. Motion is raw and has no bounds.
};

/// Where a window is shown.
struct Placement {
    WindowMode mode = WindowMode::windowed;
    std::string monitor;      ///< For full screen. Empty is the one that the window is on.
    DisplayMode display_mode; ///< For exclusive. No size is the desktop's, and no rate the size's highest.

    bool operator==(const Placement&) const = default;
};

struct WindowDesc {
    std::string title = "Southpaw";
    Size size{1280, 720}; ///< In window units.
    bool resizable = true;
    std::optional<float> scale; ///< Pixels to a window unit, from 0.25 to 8, in place of the desktop's.
};

/// A window with its keyboard, mouse and gamepads. It belongs to the main thread.
class Window {
public:
    /// Throws DeviceError if there is no display.
    explicit Window(const WindowDesc& desc);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Whether a window could be opened.
    static bool has_display();

    /// The events since the last call, good until the next.
    std::span<const InputEvent> poll();
    /// Sleeps until there is some news of a window, or for that long.
    /// Throws UsageError unless that is from 0 to a million.
    static void wait(double seconds);

    bool close_requested() const;
    bool has_focus() const;
    /// Also when it has no area.
    bool is_minimized() const;
    /// Whether it has been uncovered or resized since the last call, and so must be drawn.
    bool take_damage();

    /// Of its content, as of the last poll. It may follow a change only some frames later.
    Size pixel_size() const;
    /// Pixels to a window unit.
    float scale() const;
    /// In window units: the size that it has, or in full screen the one that it will go back to.
    Size windowed_size() const;
    /// A side of 0 becomes as short as the desktop allows.
    void set_windowed_size(Size size);
    void set_title(const std::string& title);

    /// Throws DeviceError, and changes nothing, if there is no such monitor or mode. If the system refuses
    /// the mode, it throws too, and the window is windowed.
    void place(const Placement& placement);
    /// It is windowed again if its monitor has been unplugged.
    Placement placement() const;

    void set_cursor(Cursor cursor);
    /// Empty if it holds no text.
    std::string clipboard() const;
    void set_clipboard(const std::string& text);

    /// For a SwapChain, which must not outlive the window.
    NativeWindow native() const;

private:
    struct Impl;

    std::unique_ptr<Impl> impl_;
};

} // namespace southpaw
