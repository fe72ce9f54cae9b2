#include "app/settings/monitor_choice.hpp"

#include <southpaw/app/settings.hpp>
#include <southpaw/core/log.hpp>

#include <fmt/core.h>

namespace southpaw {

std::vector<std::string> fit_to_monitors(GraphicsSettings& settings, std::span<const Monitor> monitors) {
    std::vector<std::string> changes;
    if (settings.mode == WindowMode::windowed) {
        return changes;
    }
    const Monitor* monitor = app::monitor_or_primary(monitors, settings.monitor);
    if (monitor == nullptr) {
        settings.mode = WindowMode::windowed;
        return {"there is no monitor to fill, so this is a window"};
    }
    if (!settings.monitor.empty() && settings.monitor != monitor->name) {
        changes.push_back(printable(fmt::format("the monitor '{}' is not connected, so '{}' is used",
                                                settings.monitor, monitor->name)));
        settings.monitor = monitor->name;
    }

    DisplayMode& mode = settings.display_mode;
    if (settings.mode != WindowMode::exclusive || mode.size.empty()) {
        return changes;
    }
    const std::vector<int> rates = app::refresh_rates(*monitor, mode.size);
    if (rates.empty()) {
        changes.push_back(fmt::format("the monitor has no mode of {}x{}, so this is a window",
                                      mode.size.width, mode.size.height));
        settings.mode = WindowMode::windowed;
        mode = {};
    } else if (mode.refresh_hz != 0 && std::ranges::count(rates, mode.refresh_hz) == 0) {
        const int nearest =
            std::ranges::min(rates, {}, [&](int rate) { return std::abs(rate - mode.refresh_hz); });
        changes.push_back(fmt::format("the monitor cannot show {}x{} at {} Hz, so it runs at {} Hz",
                                      mode.size.width, mode.size.height, mode.refresh_hz, nearest));
        mode.refresh_hz = nearest;
    }
    return changes;
}

} // namespace southpaw
