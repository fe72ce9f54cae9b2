#include "app/settings/modal.hpp"
#include "app/settings/monitor_choice.hpp"
#include "app/units.hpp"

#include <southpaw/app/settings_dialog.hpp>
#include <southpaw/core/names.hpp>
#include <southpaw/gpu/render_target.hpp>

#include <ranges>
#include <utility>

namespace southpaw {

namespace {

/// A drop-down list. It returns whether the value has changed.
template <class T, class Name>
bool choose_from(const char* label, T& value, const std::vector<T>& options, const Name& name_of) {
    const T before = value;
    if (ImGui::BeginCombo(label, std::string(name_of(value)).c_str())) {
        for (const T& option : options) {
            // By its place, as the list is made anew in each frame and a click spans several.
            ImGui::PushID(static_cast<int>(&option - options.data()));
            if (ImGui::Selectable(std::string(name_of(option)).c_str(), option == before)) {
                value = option;
            }
            if (option == before) {
                ImGui::SetItemDefaultFocus();
            }
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    return value != before;
}

template <class T>
void add_once(std::vector<T>& options, const T& option) {
    if (std::ranges::find(options, option) == options.end()) {
        options.push_back(option);
    }
}

std::string size_label(Size size) {
    return size.empty() ? "Desktop's" : fmt::format("{} x {}", size.width, size.height);
}

} // namespace

SettingsDialog::SettingsDialog(GraphicsSettings settings, SettingsChoices choices)
    : settings_(std::move(settings)), choices_(std::move(choices)) {
    std::erase_if(choices_.adapters, [](const AdapterInfo& adapter) { return !adapter.refusal.empty(); });
    fit_to_monitors(settings_, choices_.monitors);
}

SettingsDialog::Result SettingsDialog::show() {
    Result result = Result::open;
    if (!app::begin_modal("Graphics")) {
        return result;
    }
    ImGui::PushItemWidth(18 * ImGui::GetFontSize());
    choose_adapter();
    choose_display();
    choose_samples();
    ImGui::Checkbox("Vsync", &settings_.vsync);
    ImGui::PopItemWidth();

    ImGui::Separator();
    const bool keys_are_free = std::exchange(keys_were_free_, ImGui::IsWindowFocused());
    const bool entered = app::handle_enter();
    if (app::modal_button("OK") || (keys_are_free && entered)) {
        result = Result::accepted;
    }
    ImGui::SameLine();
    if (app::modal_button("Cancel") || (keys_are_free && app::escape_pressed())) {
        result = Result::cancelled;
    }
    if (result != Result::open) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    return result;
}

void SettingsDialog::choose_adapter() {
    std::vector<std::string> names{""};
    for (const AdapterInfo& adapter : choices_.adapters) {
        add_once(names, adapter.name);
    }
    choose_from("Adapter", settings_.adapter, names,
                [](const std::string& name) { return name.empty() ? "Automatic" : name; });
}

void SettingsDialog::choose_display() {
    const Monitor* monitor = app::monitor_or_primary(choices_.monitors, settings_.monitor);
    std::vector modes{WindowMode::windowed, WindowMode::borderless, WindowMode::exclusive};
    modes.resize(monitor != nullptr ? modes.size() : 1);
    choose_from("Display", settings_.mode, modes, [](WindowMode mode) {
        return std::array{"Window", "Borderless full screen", "Exclusive full screen"}.at(
            static_cast<int>(mode));
    });
    if (settings_.mode == WindowMode::windowed) {
        choose_window_size(monitor);
        return;
    }

    std::vector<std::string> names(choices_.monitors.size());
    std::ranges::transform(choices_.monitors, names.begin(), &Monitor::name);
    settings_.monitor = monitor->name;
    choose_from("Monitor", settings_.monitor, names, std::identity());
    if (settings_.mode == WindowMode::exclusive) {
        choose_display_mode(*app::monitor_or_primary(choices_.monitors, settings_.monitor));
    }
}

void SettingsDialog::choose_window_size(const Monitor* monitor) {
    if (!choices_.window_size) {
        return;
    }
    std::vector<Size> sizes{{640, 480},  {800, 600},   {1024, 768},  {1280, 720},
                            {1600, 900}, {1920, 1080}, {2560, 1440}, {3840, 2160}};
    if (monitor != nullptr) {
        const Size room = app::to_units(monitor->current.size, monitor->scale);
        std::erase_if(sizes, [&](Size size) { return size.width > room.width || size.height > room.height; });
    }
    add_once(sizes, settings_.window_size);
    std::ranges::sort(sizes, {}, [](Size size) { return std::pair(size.width, size.height); });
    choose_from("Size", settings_.window_size, sizes, size_label);
}

void SettingsDialog::choose_display_mode(const Monitor& monitor) {
    DisplayMode& mode = settings_.display_mode;
    std::vector<Size> sizes{Size{}};
    for (const DisplayMode& offered : std::views::reverse(monitor.modes)) {
        add_once(sizes, offered.size);
    }
    if (std::ranges::count(sizes, mode.size) == 0) { // It was another monitor's.
        mode.size = {};
    }
    choose_from("Resolution", mode.size, sizes, size_label);

    std::vector<int> rates = app::refresh_rates(monitor, mode.size);
    rates.insert(rates.begin(), 0);
    rates.erase(std::ranges::unique(rates).begin(), rates.end());
    if (std::ranges::count(rates, mode.refresh_hz) == 0) {
        mode.refresh_hz = 0;
    }
    choose_from("Refresh rate", mode.refresh_hz, rates, [&](int rate) {
        return rate != 0 ? fmt::format("{} Hz", rate) : mode.size.empty() ? "Desktop's" : "Highest";
    });
}

void SettingsDialog::choose_samples() {
    const auto adapter = std::ranges::find_if(choices_.adapters, [&](const AdapterInfo& candidate) {
        return lower_case(candidate.name).find(lower_case(settings_.adapter)) != std::string::npos;
    });
    std::vector counts{1};
    if (adapter != choices_.adapters.end()) {
        const auto fit = [&](int wanted) {
            const RenderTargetDesc frame;
            return adapter->fit_samples(wanted, {frame.format, frame.depth_format});
        };
        for (int wanted = 2; wanted <= 64; wanted *= 2) {
            add_once(counts, fit(wanted));
        }
        settings_.samples = fit(settings_.samples);
    }
    choose_from("Antialiasing", settings_.samples, counts,
                [](int count) { return count > 1 ? fmt::format("{}x MSAA", count) : "Off"; });
}

} // namespace southpaw
