#include "app/window_events.hpp"

#include "app/units.hpp"

#include <southpaw/core/file.hpp>

#include <utf8.h>

namespace southpaw::app {

static_assert(static_cast<int>(Key::digit9) == GLFW_KEY_9 &&
                  static_cast<int>(Key::right_bracket) == GLFW_KEY_RIGHT_BRACKET &&
                  static_cast<int>(Key::end) == GLFW_KEY_END &&
                  static_cast<int>(Key::pause) == GLFW_KEY_PAUSE &&
                  static_cast<int>(Key::f12) == GLFW_KEY_F12 &&
                  static_cast<int>(Key::pad_equal) == GLFW_KEY_KP_EQUAL &&
                  static_cast<int>(Key::menu) == GLFW_KEY_MENU,
              "Key has GLFW's numbers");

namespace {

glm::dvec2 cursor_position(GLFWwindow* window) {
    glm::dvec2 position(0, 0);
    glfwGetCursorPos(window, &position.x, &position.y);
    return position;
}

} // namespace

WindowEvents::WindowEvents(GLFWwindow* window, std::optional<float> scale) : window_(window), scale_(scale) {
    glfwSetWindowUserPointer(window, this);
    glfwSetKeyCallback(
        window, [](GLFWwindow* from, int key, int /*scancode*/, int action, int /*modifiers*/) {
            if (key != GLFW_KEY_UNKNOWN) {
                of(from).gathered_.emplace_back(KeyEvent{static_cast<Key>(key), action != GLFW_RELEASE});
            }
        });
    glfwSetCharCallback(window, [](GLFWwindow* from, unsigned code_point) {
        TextEvent event;
        utf8::unchecked::append(code_point, std::back_inserter(event.text));
        of(from).gathered_.emplace_back(std::move(event));
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int /*modifiers*/) {
        of(from).gathered_.emplace_back(
            MouseButtonEvent{static_cast<MouseButton>(button), action != GLFW_RELEASE});
    });
    glfwSetScrollCallback(window, [](GLFWwindow* from, double x, double y) {
        of(from).gathered_.emplace_back(WheelEvent{Vec2(x, y)});
    });
    glfwSetDropCallback(window, [](GLFWwindow* from, int count, const char** paths) {
        for (const char* path : std::span(paths, count)) {
            of(from).gathered_.emplace_back(DropEvent{to_path(path)});
        }
    });
    glfwSetCursorPosCallback(window,
                             [](GLFWwindow* from, double x, double y) { of(from).on_cursor({x, y}); });
    glfwSetCursorEnterCallback(
        window, [](GLFWwindow* from, int in) { of(from).on_cursor_crossing(in == GLFW_TRUE); });
    glfwSetWindowFocusCallback(window,
                               [](GLFWwindow* from, int has) { of(from).on_focus(has == GLFW_TRUE); });
    glfwSetWindowRefreshCallback(window, [](GLFWwindow* from) { of(from).damaged_ = true; });
    glfwSetFramebufferSizeCallback(
        window, [](GLFWwindow* from, int width, int height) { of(from).on_size({width, height}); });
    glfwSetWindowIconifyCallback(window,
                                 [](GLFWwindow* from, int is) { of(from).iconified_ = is == GLFW_TRUE; });
    glfwGetFramebufferSize(window, &pixel_size_.width, &pixel_size_.height);
    shown_size_ = pixel_size_;
}

WindowEvents& WindowEvents::of(GLFWwindow* window) {
    return *static_cast<WindowEvents*>(glfwGetWindowUserPointer(window));
}

std::span<const InputEvent> WindowEvents::poll() {
    glfwPollEvents();
    gamepads_.update(GamepadReader::read(), focused_, gathered_);
    delivered_.clear();
    std::swap(delivered_, gathered_);
    return delivered_;
}

float WindowEvents::scale() const {
    float desktop = 1;
    glfwGetWindowContentScale(window_, &desktop, nullptr);
    return scale_.value_or(usable_scale(desktop));
}

void WindowEvents::set_captured(bool captured) {
    if (captured == captured_at_.has_value()) {
        return;
    }
    if (captured) {
        captured_at_ = cursor_position(window_);
        gathered_.emplace_back(PointerEvent{});
    } else {
        captured_at_.reset();
        on_cursor(cursor_position(window_));
    }
}

void WindowEvents::on_cursor(glm::dvec2 pixel) {
    if (!captured_at_) {
        gathered_.emplace_back(PointerEvent{Vec2(pixel) / scale()});
        return;
    }
    gathered_.emplace_back(MotionEvent{Vec2(pixel - *std::exchange(captured_at_, pixel))});
}

void WindowEvents::on_cursor_crossing(bool entered) {
    bool dragging = false;
    for (int button = 0; button <= GLFW_MOUSE_BUTTON_LAST; ++button) {
        dragging |= glfwGetMouseButton(window_, button) == GLFW_PRESS;
    }
    if (!entered && !dragging) {
        gathered_.emplace_back(PointerEvent{});
    }
}

void WindowEvents::on_size(Size pixels) {
    pixel_size_ = pixels;
    shown_size_ = pixels.empty() ? shown_size_ : pixels;
    damaged_ = true;
}

void WindowEvents::on_focus(bool focused) {
    focused_ = focused;
    gathered_.emplace_back(FocusEvent{focused});
}

} // namespace southpaw::app
