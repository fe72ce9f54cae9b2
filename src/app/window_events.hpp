#pragma once

#include "app/gamepad_reader.hpp"

#include <southpaw/core/rect.hpp>

#include <span>
#include <utility>

namespace southpaw::app {

/// Turns GLFW's callbacks for one window into events. They come whenever any window is polled or changed, so
/// they gather here until this one is polled.
class WindowEvents {
public:
    WindowEvents(GLFWwindow* window, std::optional<float> scale);
    WindowEvents(const WindowEvents&) = delete;
    WindowEvents& operator=(const WindowEvents&) = delete;

    std::span<const InputEvent> poll();
    void set_captured(bool captured);

    /// Pixels to a window unit. GLFW's own coordinates are pixels, on X11 and on Windows.
    float scale() const;
    /// These are as of the last poll. To ask the display in each frame would take several round trips.
    Size pixel_size() const { return pixel_size_; }
    bool is_iconified() const { return iconified_; }
    /// The last that had an area: on Windows, a minimised window has none.
    Size shown_size() const { return shown_size_; }
    bool has_focus() const { return focused_; }
    bool take_damage() { return std::exchange(damaged_, false); }

private:
    static WindowEvents& of(GLFWwindow* window);
    void on_cursor(glm::dvec2 pixel);
    void on_cursor_crossing(bool entered);
    void on_focus(bool focused);
    void on_size(Size pixels);

    GLFWwindow* window_;
    std::optional<float> scale_;
    std::vector<InputEvent> gathered_;
    std::vector<InputEvent> delivered_;
    GamepadReader gamepads_;
    std::optional<glm::dvec2> captured_at_; ///< A float would coarsen as the unbounded position grows.
    Size pixel_size_;
    Size shown_size_;
    bool iconified_ = false;
    bool focused_ = true;
    bool damaged_ = true;
};

} // namespace southpaw::app
