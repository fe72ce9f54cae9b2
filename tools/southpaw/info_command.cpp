#include "commands.hpp"
#include "json.hpp"
#include "window_setup.hpp"

#include <southpaw/app/monitor.hpp>
#include <southpaw/gpu/adapter.hpp>

#include <fmt/format.h>

namespace southpaw::tool {

namespace {

Json formats_by_use(const AdapterInfo& adapter) {
    constexpr std::array uses{
        std::pair("texture", &FormatSupport::texture),   std::pair("filter", &FormatSupport::filter),
        std::pair("target", &FormatSupport::target),     std::pair("blend", &FormatSupport::blend),
        std::pair("writable", &FormatSupport::writable), std::pair("vertex", &FormatSupport::vertex)};
    Json json;
    for (const auto& [use, supported] : uses) {
        json[use] = Json::array();
        for (int i = 0; i < format_count; ++i) {
            if (adapter.formats[i].*supported) {
                json[use].push_back(format_info(static_cast<Format>(i)).name);
            }
        }
    }
    return json;
}

Json describe(const AdapterInfo& adapter) {
    constexpr std::array kinds{"discrete", "integrated", "other", "software"};
    const Limits& limits = adapter.limits;
    return {{"name", adapter.name},
            {"backend", backend_name(adapter.backend)},
            {"kind", kinds[static_cast<int>(adapter.kind)]},
            {"driver", adapter.driver},
            {"api_version", adapter.api_version},
            {"usable", adapter.refusal.empty()},
            {"refusal", adapter.refusal},
            {"memory_bytes", adapter.memory_bytes},
            {"sample_counts", sample_counts(adapter)},
            {"limits",
             {{"texture_side", limits.texture_side},
              {"volume_side", limits.volume_side},
              {"texture_layers", limits.texture_layers},
              {"color_targets", limits.color_targets},
              {"anisotropy", limits.anisotropy},
              {"vertex_attributes", limits.vertex_attributes},
              {"constant_buffer_bytes", limits.constant_buffer_bytes},
              {"shader_buffer_bytes", limits.shader_buffer_bytes}}},
            {"formats", formats_by_use(adapter)}};
}

Json describe(const DisplayMode& mode) {
    return {{"width", mode.size.width}, {"height", mode.size.height}, {"refresh_hz", mode.refresh_hz}};
}

Json describe(const Monitor& monitor) {
    Json modes = Json::array();
    for (const DisplayMode& mode : monitor.modes) {
        modes.push_back(describe(mode));
    }
    return {{"name", monitor.name}, {"current", describe(monitor.current)}, {"modes", modes}};
}

/// A value on one line, for people.
std::string plain(const Json& value) {
    if (value.contains("refresh_hz")) {
        return fmt::format("{}x{}@{}", plain(value["width"]), plain(value["height"]),
                           plain(value["refresh_hz"]));
    }
    if (!value.is_array()) {
        return value.is_string() ? printable(value.get<std::string>()) : value.dump();
    }
    std::vector<std::string> items;
    std::ranges::transform(value, std::back_inserter(items), plain);
    return fmt::format("{}", fmt::join(items, " "));
}

void print_facts(const Json& facts, int indent) {
    for (const auto& [key, value] : facts.items()) {
        if (key == "limits" || key == "formats") {
            fmt::print("{:{}}{}:\n", "", indent, key);
            print_facts(value, indent + 2);
        } else if (key != "name" && !plain(value).empty()) {
            fmt::print("{:{}}{}: {}\n", "", indent, key, plain(value));
        }
    }
}

void print_section(std::string_view kind, const Json& items) {
    for (const Json& item : items) {
        fmt::print("{} {}\n", kind, plain(item["name"]));
        print_facts(item, 2);
    }
    if (items.empty()) {
        fmt::print("{}: none\n", kind);
    }
}

} // namespace

int run(const InfoCommand& command) {
    Json info{{"adapters", Json::array()}, {"monitors", Json::array()}};
    for (const AdapterInfo& adapter : list_adapters()) {
        info["adapters"].push_back(describe(adapter));
    }
    if (info["adapters"].empty()) {
        throw DeviceError("no usable adapter: the drivers found none");
    }
    for (const Monitor& monitor : list_monitors()) {
        info["monitors"].push_back(describe(monitor));
    }
    if (command.json) {
        print_json(info);
    } else {
        print_section("Adapter", info["adapters"]);
        print_section("Monitor", info["monitors"]);
    }
    return 0;
}

} // namespace southpaw::tool
