#include "app/native_window.hpp"
#include "core/misuse.hpp"

#include <southpaw/app/window.hpp>

#include <algorithm>
#include <utility>

namespace southpaw {

static_assert(static_cast<int>(Key::digit9) == GLFW_KEY_9 &&
                  static_cast<int>(Key::right_bracket) == GLFW_KEY_RIGHT_BRACKET &&
                  static_cast<int>(Key::end) == GLFW_KEY_END &&
                  static_cast<int>(Key::pause) == GLFW_KEY_PAUSE &&
                  static_cast<int>(Key::f12) == GLFW_KEY_F12 &&
                  static_cast<int>(Key::pad_equal) == GLFW_KEY_KP_EQUAL &&
                  static_cast<int>(Key::menu) == GLFW_KEY_MENU,
              "Key has GLFW's numbers");

struct Window::State {
    std::unique_ptr<GLFWwindow, decltype(&glfwDestroyWindow)> handle{nullptr, glfwDestroyWindow};
    /// GLFW calls back whenever any window is polled, or changed, so events gather here until this one is
    /// polled.
    Input gathered;
    bool has_seen_cursor = false;
    Rect windowed; ///< Where to go back to from full screen.

    static State& of(GLFWwindow* window) { return *static_cast<State*>(glfwGetWindowUserPointer(window)); }

    static void on_key(GLFWwindow* window, int key, int /*scancode*/, int action, int /*modifiers*/) {
        if (key != GLFW_KEY_UNKNOWN) {
            of(window).gathered.keys.set(static_cast<Key>(key), action != GLFW_RELEASE);
        }
    }

    static void on_button(GLFWwindow* window, int button, int action, int /*modifiers*/) {
        of(window).gathered.mouse.set(static_cast<MouseButton>(button), action != GLFW_RELEASE);
    }

    static void on_wheel(GLFWwindow* window, double x, double y) {
        of(window).gathered.mouse.wheel += Vec2(x, y);
    }

    static void on_cursor(GLFWwindow* window, double x, double y) {
        State& state = of(window);
        Mouse& mouse = state.gathered.mouse;
        if (std::exchange(state.has_seen_cursor, true)) {
            mouse.motion += Vec2(x, y) - mouse.position;
        }
        mouse.position = {x, y};
    }
};

namespace {

[[noreturn]] void fail(std::string_view action) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    throw DeviceError(
        fmt::format("cannot {}: {}", action, cause != nullptr ? cause : "GLFW gives no reason"));
}

void check_size(Size size) {
    if (size.empty() || std::max(size.width, size.height) > max_image_side) {
        misuse("a window cannot be {}x{}; each side must be 1 to {}", size.width, size.height,
               max_image_side);
    }
}

} // namespace

Window::Window(const WindowDesc& desc) : state_(std::make_unique<State>()) {
    check_size(desc.size);
    if (!app::start_glfw()) {
        fail("open a window (SOUTHPAW_CAPTURE=out.png runs without one)");
    }
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_RESIZABLE, desc.resizable ? GLFW_TRUE : GLFW_FALSE);
    GLFWwindow* window =
        glfwCreateWindow(desc.size.width, desc.size.height, desc.title.c_str(), nullptr, nullptr);
    if (window == nullptr) {
        fail("open a window");
    }
    state_->handle.reset(window);
    glfwSetWindowUserPointer(window, state_.get());
    glfwSetKeyCallback(window, State::on_key);
    glfwSetMouseButtonCallback(window, State::on_button);
    glfwSetScrollCallback(window, State::on_wheel);
    glfwSetCursorPosCallback(window, State::on_cursor);
}

Window::~Window() = default;

bool Window::has_display() {
    return app::start_glfw();
}

void Window::poll(Input& input) {
    glfwPollEvents();
    while (!close_requested() &&
           (glfwGetWindowAttrib(state_->handle.get(), GLFW_ICONIFIED) == GLFW_TRUE || size().empty())) {
        glfwWaitEvents();
    }
    input = state_->gathered;
    state_->gathered.begin_frame();
}

bool Window::close_requested() const {
    return glfwWindowShouldClose(state_->handle.get()) == GLFW_TRUE;
}

Size Window::size() const {
    Size size;
    glfwGetFramebufferSize(state_->handle.get(), &size.width, &size.height);
    return size;
}

void Window::set_size(Size size) {
    check_size(size);
    glfwSetWindowSize(state_->handle.get(), size.width, size.height);
}

void Window::set_title(const std::string& title) {
    glfwSetWindowTitle(state_->handle.get(), title.c_str());
}

bool Window::is_full_screen() const {
    return glfwGetWindowMonitor(state_->handle.get()) != nullptr;
}

void Window::set_full_screen(bool full_screen, std::optional<Size> mode) {
    GLFWwindow* window = state_->handle.get();
    Rect& windowed = state_->windowed;
    if (is_full_screen()) {
        // This also gives the monitor back its own mode.
        glfwSetWindowMonitor(window, nullptr, windowed.x, windowed.y, windowed.width, windowed.height,
                             GLFW_DONT_CARE);
    } else {
        glfwGetWindowPos(window, &windowed.x, &windowed.y);
        glfwGetWindowSize(window, &windowed.width, &windowed.height);
    }
    if (full_screen) {
        GLFWmonitor* monitor = glfwGetPrimaryMonitor();
        const GLFWvidmode* desktop = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
        if (desktop == nullptr) {
            fail("go to full screen");
        }
        const Size size = mode.value_or(Size{desktop->width, desktop->height});
        check_size(size);
        glfwSetWindowMonitor(window, monitor, 0, 0, size.width, size.height, desktop->refreshRate);
    }
}

NativeWindow Window::native() const {
    return app::native_window(state_->handle.get());
}

} // namespace southpaw
