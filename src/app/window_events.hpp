#pragma once

#include "app/gamepad_reader.hpp"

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
    bool has_focus() const { return focused_; }
    bool take_damage() { return std::exchange(damaged_, false); }

private:
    static WindowEvents& of(GLFWwindow* window);
    void on_cursor(glm::dvec2 pixel);
    void on_cursor_crossing(bool entered);
    void on_focus(bool focused);

    GLFWwindow* window_;
    std::optional<float> scale_;
    std::vector<InputEvent> gathered_;
    std::vector<InputEvent> delivered_;
    GamepadReader gamepads_;
    std::optional<glm::dvec2> captured_at_; ///< A float would coarsen as the unbounded position grows.
    bool focused_ = true;
    bool damaged_ = true;
};

} // namespace southpaw::app
