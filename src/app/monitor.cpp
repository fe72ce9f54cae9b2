#include "app/glfw.hpp"
#include "app/units.hpp"

#include <southpaw/app/monitor.hpp>

#include <algorithm>
#include <span>
#include <tuple>

namespace southpaw {

namespace {

DisplayMode mode_of(const GLFWvidmode& mode) {
    return {{mode.width, mode.height}, mode.refreshRate};
}

Monitor describe(GLFWmonitor* handle) {
    Monitor monitor{.name = glfwGetMonitorName(handle)};
    glfwGetMonitorContentScale(handle, &monitor.scale, nullptr);
    monitor.scale = app::usable_scale(monitor.scale);
    if (const GLFWvidmode* current = glfwGetVideoMode(handle)) {
        monitor.current = mode_of(*current);
    }
    // GLFW lists each mode once for every colour depth.
    int count = 0;
    const GLFWvidmode* modes = glfwGetVideoModes(handle, &count);
    std::ranges::transform(std::span(modes, count), std::back_inserter(monitor.modes), mode_of);
    std::ranges::sort(monitor.modes, {}, [](const DisplayMode& mode) {
        return std::tuple(mode.size.width * mode.size.height, mode.size.width, mode.refresh_hz);
    });
    monitor.modes.erase(std::ranges::unique(monitor.modes).begin(), monitor.modes.end());
    return monitor;
}

} // namespace

std::vector<Monitor> list_monitors() {
    std::vector<Monitor> monitors;
    if (app::start_glfw()) {
        int count = 0;
        GLFWmonitor** handles = glfwGetMonitors(&count);
        for (GLFWmonitor* handle : std::span(handles, count)) {
            Monitor monitor = describe(handle);
            const std::string model = monitor.name;
            for (int twin = 2; std::ranges::count(monitors, monitor.name, &Monitor::name) > 0; ++twin) {
                monitor.name = fmt::format("{} ({})", model, twin);
            }
            monitors.push_back(std::move(monitor));
        }
    }
    return monitors;
}

} // namespace southpaw
