#include "chart.hpp"

#include <southpaw/core/log.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace southpaw::bench {

namespace {

constexpr int chart_width = 820;
constexpr int row_height = 18;
constexpr int frame_column = 130;
constexpr int cpu_column = 480;
constexpr double longest_bar = 270;

std::string text_at(int x, int y, std::string_view text, std::string_view attributes = {}) {
    std::string escaped;
    for (const char letter : printable(text)) {
        escaped += letter == '&'   ? "&amp;"
                   : letter == '<' ? "&lt;"
                   : letter == '>' ? "&gt;"
                                   : std::string(1, letter);
    }
    return fmt::format("<text x='{}' y='{}' {}>{}</text>\n", x, y, attributes, escaped);
}

std::string bar_at(int x, int y, double ms, double longest_ms, std::string_view engine) {
    const std::string_view color = engine == "southpaw"      ? "#e8730c"
                                   : engine == "bare-vulkan" ? "#c9ced6"
                                                             : "#5b7aa6";
    const int width = std::max(static_cast<int>(longest_bar * ms / longest_ms), 1);
    return fmt::format("<rect x='{}' y='{}' width='{}' height='13' fill='{}'/>\n", x, y - 11, width, color) +
           text_at(x + width + 5, y, fmt::format("{:.{}f}", ms, ms < 1 ? 2 : 1));
}

} // namespace

std::string draw_chart(std::span<const Bar> bars, std::string_view adapter) {
    constexpr std::string_view bold = "font-weight='bold'";
    int y = 22;
    std::string body =
        text_at(frame_column, y, "Frame time, ms", bold) + text_at(cpu_column, y, "CPU time, ms", bold);
    while (!bars.empty()) {
        const auto end =
            std::ranges::find_if(bars, [&](const Bar& bar) { return bar.scene != bars[0].scene; });
        std::vector group(bars.begin(), end);
        bars = bars.subspan(group.size());
        std::ranges::sort(group, {}, &Bar::ms);
        const double longest = std::max(group.back().ms, std::ranges::max(group, {}, &Bar::cpu_ms).cpu_ms);
        y += row_height + 6;
        body += text_at(10, y, group[0].scene, bold);
        for (const Bar& bar : group) {
            y += row_height;
            body += text_at(frame_column - 8, y, bar.engine, "text-anchor='end'") +
                    bar_at(frame_column, y, bar.ms, longest, bar.engine) +
                    bar_at(cpu_column, y, bar.cpu_ms, longest, bar.engine);
        }
    }
    y += row_height + 10;
    body += text_at(10, y, fmt::format("Shorter is better. Measured on {}.", adapter), "fill='#666'");
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{}' height='{}' font-family='sans-serif' "
        "font-size='13' fill='#222'>\n<rect width='100%' height='100%' fill='white'/>\n{}</svg>\n",
        chart_width, y + 12, body);
}

} // namespace southpaw::bench
