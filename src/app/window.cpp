#include "app/native_window.hpp"
#include "app/units.hpp"
#include "app/window_events.hpp"
#include "core/held_interrupts.hpp"

#include <southpaw/app/window.hpp>
#include <southpaw/core/log.hpp>

namespace southpaw {

namespace {

/// Why GLFW's last call to fail did so, if one has since this was last asked.
std::optional<std::string> take_glfw_error() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    return cause != nullptr ? std::optional<std::string>(cause) : std::nullopt;
}

[[noreturn]] void glfw_failed(std::string_view action,
                              const std::optional<std::string>& cause = take_glfw_error()) {
    throw DeviceError(fmt::format("cannot {}: {}", action, cause.value_or("GLFW gives no reason")));
}

Size window_pixels(Size units, float scale) {
    app::check_window_size(units);
    const Size pixels = app::to_pixels(units, scale);
    return {std::clamp(pixels.width, 1, max_image_side), std::clamp(pixels.height, 1, max_image_side)};
}

GLFWwindow* create_window(const WindowDesc& desc) {
    app::check_scale(desc.scale.value_or(1));
    const std::vector<Monitor> monitors = list_monitors();
    const Size pixels =
        window_pixels(desc.size, desc.scale.value_or(monitors.empty() ? 1 : monitors[0].scale));
    if (!app::start_glfw()) {
        glfw_failed("open a window (SOUTHPAW_CAPTURE=out.png runs without one)");
    }
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_RESIZABLE, desc.resizable ? GLFW_TRUE : GLFW_FALSE);
    GLFWwindow* window = glfwCreateWindow(pixels.width, pixels.height, desc.title.c_str(), nullptr, nullptr);
    if (window == nullptr) {
        glfw_failed("open a window");
    }
    return window;
}

/// In the order of list_monitors.
std::span<GLFWmonitor*> monitor_handles() {
    int count = 0;
    GLFWmonitor** handles = glfwGetMonitors(&count);
    return {handles, static_cast<std::size_t>(count)};
}

/// The one that the window fills, or that its centre is on, or else the primary one.
std::size_t monitor_under(GLFWwindow* window, std::span<const Monitor> monitors) {
    Rect area;
    glfwGetWindowPos(window, &area.x, &area.y);
    glfwGetWindowSize(window, &area.width, &area.height);
    for (std::size_t i = 0; i < monitors.size(); ++i) {
        int left = 0;
        int top = 0;
        glfwGetMonitorPos(monitor_handles()[i], &left, &top);
        const int x = area.x + area.width / 2 - left;
        const int y = area.y + area.height / 2 - top;
        if (x >= 0 && y >= 0 && x < monitors[i].current.size.width && y < monitors[i].current.size.height) {
            return i;
        }
    }
    return 0;
}

std::size_t choose_monitor(GLFWwindow* window, const Placement& placement) {
    const std::vector<Monitor> monitors = list_monitors();
    const std::size_t index =
        placement.monitor.empty()
            ? monitor_under(window, monitors)
            : std::ranges::find(monitors, placement.monitor, &Monitor::name) - monitors.begin();
    if (index == monitors.size()) {
        throw DeviceError(fmt::format("there is no monitor '{}'", printable(placement.monitor)));
    }
    const DisplayMode wanted = placement.display_mode;
    const auto serves = [&](const DisplayMode& mode) {
        return mode.size == wanted.size && (wanted.refresh_hz == 0 || mode.refresh_hz == wanted.refresh_hz);
    };
    if (placement.mode == WindowMode::exclusive && !wanted.size.empty() &&
        std::ranges::none_of(monitors[index].modes, serves)) {
        throw DeviceError(fmt::format(
            "the monitor '{}' has no mode of {}x{}{}", printable(monitors[index].name), wanted.size.width,
            wanted.size.height, wanted.refresh_hz == 0 ? "" : fmt::format(" at {} Hz", wanted.refresh_hz)));
    }
    return index;
}

} // namespace

struct Window::Impl {
    explicit Impl(const WindowDesc& desc)
        : handle(create_window(desc), glfwDestroyWindow), events(handle.get(), desc.scale) {}
    // Destroying a window may call back.
    ~Impl() { handle.reset(); }
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;

    bool is_full_screen() const { return glfwGetWindowMonitor(handle.get()) != nullptr; }

    /// X11 would leave the monitor in the window's mode if a signal ended the process.
    std::optional<HeldInterrupts> while_mode_is_changed;
    std::unique_ptr<GLFWwindow, decltype(&glfwDestroyWindow)> handle;
    app::WindowEvents events;
    Placement placement;
    Rect windowed; ///< In pixels: where to go back to from full screen.
    /// The desktop changes sizes in its own time. Until it has, this is what the window is about to be.
    bool windowed_is_pending = false;
    double pending_since = 0;

    void expect_size(Size pixels) {
        windowed.width = pixels.width;
        windowed.height = pixels.height;
        windowed_is_pending = true;
        pending_since = glfwGetTime();
    }

    void leave_full_screen() {
        glfwSetWindowMonitor(handle.get(), nullptr, windowed.x, windowed.y, windowed.width, windowed.height,
                             GLFW_DONT_CARE);
        expect_size({windowed.width, windowed.height});
        placement.mode = WindowMode::windowed;
        while_mode_is_changed.reset();
    }
};

Window::Window(const WindowDesc& desc) : impl_(std::make_unique<Impl>(desc)) {}

Window::~Window() = default;

bool Window::has_display() {
    return app::start_glfw();
}

std::span<const InputEvent> Window::poll() {
    const std::span<const InputEvent> events = impl_->events.poll();
    if (impl_->placement.mode != WindowMode::windowed && !impl_->is_full_screen()) {
        // The monitor has gone, and perhaps the window's old place with it. GLFW has found it a new one.
        glfwGetWindowPos(impl_->handle.get(), &impl_->windowed.x, &impl_->windowed.y);
        impl_->leave_full_screen();
    } else if (impl_->while_mode_is_changed && HeldInterrupts::is_waiting()) {
        impl_->leave_full_screen();
    }
    if (impl_->placement.mode == WindowMode::borderless) {
        app::let_others_cover(impl_->handle.get());
    }
    if (impl_->windowed_is_pending) {
        constexpr double patience = 1; // The desktop may have other ideas.
        impl_->windowed_is_pending = pixel_size() != Size{impl_->windowed.width, impl_->windowed.height} &&
                                     glfwGetTime() - impl_->pending_since < patience;
    }
    return events;
}

void Window::wait(double seconds) {
    if (!(seconds >= 0 && seconds <= 1e6)) {
        misuse("a wait of {} s is not from 0 to a million", seconds);
    }
    if (seconds > 0 && app::start_glfw()) {
        glfwWaitEventsTimeout(seconds);
    }
}

bool Window::close_requested() const {
    return glfwWindowShouldClose(impl_->handle.get()) == GLFW_TRUE;
}

bool Window::has_focus() const {
    return impl_->events.has_focus();
}

bool Window::is_minimized() const {
    return impl_->events.is_iconified() || pixel_size().empty();
}

bool Window::take_damage() {
    return impl_->events.take_damage();
}

Size Window::pixel_size() const {
    return impl_->events.pixel_size();
}

float Window::scale() const {
    return impl_->events.scale();
}

Size Window::windowed_size() const {
    const bool is_remembered = impl_->is_full_screen() || impl_->windowed_is_pending;
    return app::to_units(is_remembered ? Size{impl_->windowed.width, impl_->windowed.height}
                                       : impl_->events.shown_size(),
                         scale());
}

void Window::set_windowed_size(Size size) {
    const Size pixels = window_pixels(size, scale());
    impl_->expect_size(pixels);
    if (!impl_->is_full_screen()) {
        glfwSetWindowSize(impl_->handle.get(), pixels.width, pixels.height);
    }
}

void Window::set_title(const std::string& title) {
    glfwSetWindowTitle(impl_->handle.get(), title.c_str());
}

Placement Window::placement() const {
    Placement placement = impl_->placement;
    placement.mode = impl_->is_full_screen() ? placement.mode : WindowMode::windowed;
    return placement;
}

void Window::place(const Placement& placement) {
    GLFWwindow* window = impl_->handle.get();
    const bool full_screen = placement.mode != WindowMode::windowed;
    GLFWmonitor* monitor = full_screen ? monitor_handles()[choose_monitor(window, placement)] : nullptr;

    Rect& windowed = impl_->windowed;
    // Leaving full screen is also the one way to give a monitor its own mode back, and to learn what that is.
    const bool must_leave = !full_screen || monitor != glfwGetWindowMonitor(window) ||
                            impl_->placement.mode == WindowMode::exclusive;
    if (!impl_->is_full_screen()) {
        if (!impl_->windowed_is_pending) {
            windowed.width = impl_->events.shown_size().width;
            windowed.height = impl_->events.shown_size().height;
        }
        glfwGetWindowPos(window, &windowed.x, &windowed.y);
    } else if (must_leave) {
        impl_->leave_full_screen();
    }
    impl_->placement = placement;
    if (!full_screen) {
        return;
    }
    const GLFWvidmode* desktop = glfwGetVideoMode(monitor);
    if (desktop == nullptr) {
        glfw_failed("go to full screen");
    }
    const bool exclusive = placement.mode == WindowMode::exclusive;
    const DisplayMode mode = exclusive && !placement.display_mode.size.empty()
                                 ? placement.display_mode
                                 : DisplayMode{{desktop->width, desktop->height}, desktop->refreshRate};
    if (mode.size != Size{desktop->width, desktop->height} || mode.refresh_hz != desktop->refreshRate) {
        impl_->while_mode_is_changed.emplace();
    }
    glfwSetWindowAttrib(window, GLFW_AUTO_ICONIFY, exclusive ? GLFW_TRUE : GLFW_FALSE);
    take_glfw_error();
    glfwSetWindowMonitor(window, monitor, 0, 0, mode.size.width, mode.size.height,
                         mode.refresh_hz != 0 ? mode.refresh_hz : GLFW_DONT_CARE);
    if (const std::optional<std::string> cause = take_glfw_error()) { // A listed mode may still be refused.
        impl_->leave_full_screen();
        glfw_failed("go to full screen", cause);
    }
}

void Window::set_cursor(Cursor cursor) {
    constexpr std::array modes{GLFW_CURSOR_NORMAL, GLFW_CURSOR_HIDDEN, GLFW_CURSOR_DISABLED};
    GLFWwindow* window = impl_->handle.get();
    if (glfwRawMouseMotionSupported() == GLFW_TRUE) {
        glfwSetInputMode(window, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE); // It holds only while captured.
    }
    glfwSetInputMode(window, GLFW_CURSOR, modes.at(static_cast<std::size_t>(cursor)));
    impl_->events.set_captured(cursor == Cursor::captured);
}

std::string Window::clipboard() const {
    const char* text = glfwGetClipboardString(impl_->handle.get());
    return text != nullptr ? text : "";
}

void Window::set_clipboard(const std::string& text) {
    glfwSetClipboardString(impl_->handle.get(), text.c_str());
}

NativeWindow Window::native() const {
    return app::native_window(impl_->handle.get());
}

} // namespace southpaw
